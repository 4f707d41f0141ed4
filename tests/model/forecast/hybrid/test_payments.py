from dataclasses import replace

import pytest

from model.expense import Expense
from model.forecast.hybrid import HYBRID
from model.forecast.replay import replay
from tests.model.forecast.ledgers import announced, daily, evening, gap, monthly, on, projected

FOOD = daily("01-01", "09-30")
LEDGER = FOOD + monthly(10, range(1, 6))  # June's rent is still to come
JUNE = 30 * 3000 + 120000


def due(projection):
    return [(due.name, due.amount, due.day, due.source) for due in projection.due]


def test_a_found_payment_is_expected_on_its_day():
    projection = projected(LEDGER, on("06-05"))
    assert due(projection) == [("rent", 120000, on("06-10"), "found")]
    assert projection.total == JUNE
    assert projection.range[0] >= projection.spent + 120000


@pytest.mark.parametrize(
    "payment",
    [
        Expense(on("06-10"), 120000, "home", "rent"),
        Expense(on("06-02"), 120000, "home", "Rent June"),
        Expense(on("06-24"), 135000, "home", "rent"),
        Expense(on("06-11"), 125000, "other", "rent"),
        Expense(on("06-10"), 120000, "bank", "ACME LETTINGS"),
        Expense(on("06-10"), 119000, "home"),
    ],
)
def test_a_payment_once_made_is_not_expected_again(payment):
    projection = projected([*LEDGER, payment], payment.day)
    assert projection.due == ()
    assert projection.total == 30 * 3000 + payment.amount


def test_another_purchase_of_about_that_size_does_not_pay_it():
    sofa = Expense(on("06-09"), 110000, "home", "sofa")
    assert projected([*LEDGER, sofa], on("06-09")).committed == 120000


def test_one_expense_pays_one_of_two_alike():
    twins = monthly(10, range(1, 7), 5000, "fun", "chess") + monthly(
        10, range(1, 6), 5000, "fun", "go"
    )
    assert projected(FOOD + twins, on("06-10")).committed == 5000


def test_a_payment_made_early_in_the_period_before_is_not_expected():
    early = [*FOOD, *monthly(1, range(1, 6)), Expense(on("05-30"), 120000, "home", "rent")]
    assert projected(early, on("06-01")).total == 30 * 3000


def test_a_payment_made_late_in_the_period_after_leaves_that_periods_own_due():
    late = [*FOOD, *monthly(28, range(1, 5)), Expense(on("06-02"), 120000, "home", "rent")]
    assert due(projected(late, on("06-03"))) == [("rent", 120000, on("06-28"), "found")]


def test_a_large_overdue_payment_stays_and_is_asked_about_until_dismissed():
    (waiting,), (overdue,) = (projected(LEDGER, on(day)).due for day in ("06-11", "06-25"))
    assert not waiting.ask and overdue == replace(waiting, ask=True)
    assert projected(LEDGER, on("06-25"), dismissed=[overdue.key]).total == 30 * 3000


def test_the_bottom_of_the_range_leaves_an_overdue_payment_out():
    projection = projected(LEDGER, on("06-25"))
    assert projection.range[0] <= projection.total - 120000


def test_a_small_overdue_payment_is_forgotten():
    ledger = FOOD + monthly(10, range(1, 6), 999, "fun", "music")
    assert [projected(ledger, on(day)).committed for day in ("06-09", "06-20")] == [999, 0]


def test_a_lump_covers_the_payments_of_its_days():
    ledger = [e for e in LEDGER if e.day < on("06-05")] + [
        Expense(on("06-20"), 170000, role="lump")
    ]
    assert projected(ledger, on("06-20"), gaps=[gap("06-05", "06-20", "lump")]).due == ()


def test_a_weekly_payment_is_due_on_each_of_its_days():
    fridays = [Expense(e.day, 25000, "home", "rent") for e in FOOD if e.day.weekday() == 4]
    projection = projected(FOOD + fridays, on("07-10"))
    assert [due.day for due in projection.due] == [on("07-17"), on("07-24"), on("07-31")]
    assert projection.total == 31 * 3000 + 5 * 25000


@pytest.mark.parametrize("months", [range(1, 6), [5]])
def test_an_announced_bill_is_counted_once(months):
    ledger = daily(f"0{months[0]}-01", "06-30") + monthly(10, months)
    rent = announced("rent", 120000, "06-10", "month")
    projection = projected(ledger, on("06-05"), bills=[rent.bill], unpaid=[rent])
    assert due(projection) == [("rent", 120000, on("06-10"), "bill")]
    assert projection.total == JUNE


def test_a_skipped_bill_is_not_found_instead():
    rent = announced("rent", 120000, "06-10", "month")
    assert projected(LEDGER, on("06-12"), bills=[rent.bill]).total == 30 * 3000


@pytest.mark.parametrize("unit", ["month", "once"])
def test_an_announcement_newer_than_the_fit_takes_the_found_payments_place(unit):
    rent = announced("flat rent", 125000, "06-12", unit)
    assert projected(LEDGER, on("06-05"), unpaid=[rent]).total == 30 * 3000 + 125000


def test_a_deleted_bill_is_gone_but_a_replay_finds_its_payments():
    ledger = FOOD + [e._replace(role="bill") for e in monthly(10, range(1, 7))]
    history, situation = evening(ledger, on("06-05"))
    assert HYBRID.project(HYBRID.fit(history), situation).total == 30 * 3000
    replayed = dict(replay(HYBRID, ledger))
    assert replayed[on("06-05")].total == replayed[on("06-10")].total == JUNE
