import subprocess
import sys
from datetime import date

import pytest

from model.expense import Expense
from model.forecast.hybrid import HYBRID, Fit, coefficients
from model.forecast.hybrid.prior import PRIOR
from model.forecast.replay import replay
from model.period import Period, Span
from storage.codec import decode, encode
from tests.model.forecast.ledgers import (
    announced,
    daily,
    days,
    evening,
    gap,
    monthly,
    on,
    projected,
    varied,
)

STEADY = daily("01-01", "09-30")
VARIED = varied(days("01-01", "09-30"))


def test_with_no_expense_nothing_is_projected():
    projection = projected([], on("03-10"))
    assert (projection.total, projection.range, projection.days_logged) == (0, (0, 0), 0)


def test_a_newcomers_rent_is_not_multiplied():
    expenses = monthly(1, [4]) + daily("04-01", "04-30")
    assert projected(expenses[:1], on("04-01")).total == 120000
    projection = projected(expenses, on("04-03"))
    assert projection.total == 210000
    assert projection.weights == {"regression": 0, "running_mean": 1}


@pytest.mark.parametrize("month", [2, 3, 4])
def test_rent_just_paid_is_not_expected_again_in_the_first_months(month):
    today = date(2026, month, 2)
    expected = 120000 + 3000 * Period.around(today).length
    assert projected(STEADY + monthly(1, range(1, 5)), today).total == pytest.approx(
        expected, rel=0.02
    )


def test_a_late_start_is_projected_from_its_own_days():
    projection = projected(daily("04-20", "04-30"), on("04-25"))
    assert (projection.since, projection.days_logged) == (on("04-20"), 6)
    assert projection.total == 11 * 3000


def test_a_part_of_a_month_trains_nothing_but_sets_the_next_months_pace():
    projection = projected(daily("03-20", "03-31"), on("04-01"))
    assert (projection.periods_seen, projection.since) == (0, None)
    assert projection.total == pytest.approx(29 * 3000, rel=0.1)


def test_a_lump_makes_a_late_start_whole_without_raising_its_pace():
    expenses = [Expense(on("04-19"), 200000, role="lump"), *daily("04-20", "04-30")]
    projection = projected(expenses, on("04-25"), gaps=[gap("04-01", "04-19", "lump")])
    assert (projection.since, projection.days_logged, projection.everyday) == (None, 25, 15000)


@pytest.mark.parametrize("payday", [1, 15, 31])
@pytest.mark.parametrize("today", ["03-02", "04-16", "05-31", "08-28"])
def test_steady_spending_is_projected_exactly(payday, today):
    expected = 3000 * Period.around(on(today), payday).length
    assert projected(STEADY[3:], on(today), payday=payday).total == expected


def test_the_shape_of_the_month_is_learned():
    weekends_away = [
        Expense(date(2026, month, 24), 2500 + 10 * n, "fun")
        for month in range(1, 9)
        for n in range(40)
    ]
    before, after = (projected(STEADY + weekends_away, on(day)) for day in ("08-23", "08-24"))
    assert before.total == pytest.approx(after.total, rel=0.03)


def test_a_faster_month_raises_the_estimate():
    faster = STEADY + daily("09-01", "09-30")
    assert 1.05 < projected(faster, on("09-15")).everyday / (15 * 3000) < 2


def test_someone_who_seldom_spends_makes_up_for_a_faster_month():
    cash = [Expense(day, 9000 + 70 * day.day, "cash") for day in list(days("01-01", "09-15"))[::6]]
    extra = [Expense(on(day), 9500, "cash") for day in ("09-03", "09-12")]
    assert projected(cash + extra, on("09-15")).everyday < projected(cash, on("09-15")).everyday


def test_a_sparse_ledger_that_turns_daily_is_not_expected_to_stop():
    sparse = [Expense(day, 3000 + day.day, "food") for day in list(days("01-01", "08-31"))[::6]]
    turned = projected(sparse + daily("09-01", "09-30"), on("09-15"))
    assert turned.everyday > projected(sparse, on("09-01")).everyday / 2


def test_a_one_off_says_nothing_about_the_pace():
    sofa = Expense(on("09-10"), 90000, "home")
    assert projected([*STEADY, sofa], on("09-15")).everyday == 15 * 3000


def test_purchases_that_are_half_paid_back_are_projected_net():
    shared = daily("01-01", "09-30", 6000) + daily("01-01", "09-30", -3000)
    assert projected(shared, on("09-15")).total == 30 * 3000


def test_the_running_mean_gains_weight_with_days_and_loses_it_with_history():
    def weight(today):
        return projected(STEADY, on(today)).weights["running_mean"]

    assert weight("09-20") < weight("02-20") > weight("02-05") > 0


def test_the_last_evening_is_the_total():
    projection = projected(VARIED, on("08-31"))
    assert projection.range == (projection.spent, projection.spent) and not projection.everyday


def test_a_lapse_is_not_thrift():
    lapsed = daily("01-01", "09-05")
    projection = projected(lapsed, on("09-25"))
    assert (projection.silent_since, projection.days_logged) == (on("09-06"), 5)
    assert projection.everyday == 5 * 3000
    assert projection.range[1] >= 30 * 3000


def test_each_answer_to_a_lapse_is_honoured():
    lapsed = daily("01-01", "09-05") + daily("09-21", "09-30")

    def answered(answer, *lump):
        return projected([*lapsed, *lump], on("09-25"), gaps=[gap("09-06", "09-20", answer)])

    assert answered("usual").total == 30 * 3000
    assert answered("nothing").everyday < 5 * 3000
    assert answered("lump", Expense(on("09-20"), 70000, role="lump")).total == 70000 + 15 * 3000


def test_a_plan_replaces_the_usual_one_off_instead_of_adding_to_it():
    without = projected(VARIED, on("09-02"))
    large = projected(VARIED, on("09-02"), unpaid=[announced("dentist", 40000, "09-20")])
    small = projected(VARIED, on("09-02"), unpaid=[announced("stamp", 100, "09-20")])
    assert (large.spent, large.committed) == (without.spent, 40000)
    assert without.total <= large.total < without.total + 30000
    assert without.total <= small.total <= without.total + 100


def test_paying_a_plan_moves_nothing():
    unpaid = projected(VARIED, on("09-20"), unpaid=[announced("dentist", 40000, "09-20")])
    paid = projected([*VARIED, Expense(on("09-20"), 40000, "home", "dentist", "plan")], on("09-20"))
    assert paid.quantiles == unpaid.quantiles


def test_coefficients_are_refitted_on_the_ledgers_own_periods():
    def in_force(expenses, today):
        history, situation = evening(expenses, on(today))
        return coefficients(HYBRID.fit(history), situation)

    rising = [e._replace(amount=e.amount * e.day.month) for e in STEADY]
    assert in_force(rising, "01-10") == {}
    assert in_force(rising, "02-10") == PRIOR.coefficients._asdict()
    assert in_force(rising, "09-10")["pace"] > PRIOR.coefficients.pace + 0.1


def test_the_range_holds_about_four_months_in_five():
    held = []
    for seed in range(3):
        expenses = varied(Span(date(2024, 1, 1), date(2026, 1, 1)), seed)
        said = dict(replay(HYBRID, expenses))
        for day, projection in said.items():
            low, high = projection.range
            held.append(low <= said[Period.around(day).last].spent <= high)
    assert 0.72 < sum(held) / len(held) < 0.9


def test_a_fit_is_small_and_survives_json():
    history, situation = evening(VARIED + monthly(28, range(1, 9)), on("09-10"))
    fit = HYBRID.fit(history)
    stored = encode(fit)
    assert len(stored) < 4000
    assert decode(Fit, stored) == fit
    assert HYBRID.project(decode(Fit, stored), situation) == HYBRID.project(fit, situation)


def test_a_first_month_needs_neither_statsmodels_nor_scipy():
    program = """
import sys
from datetime import date
from model.expense import Expense
from model.forecast.habits import usual
from model.forecast.hybrid import HYBRID
from model.forecast.replay import replay
assert list(replay(HYBRID, [Expense(date(2026, 1, 9), 450)]))
assert not {"statsmodels", "scipy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
