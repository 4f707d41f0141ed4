import runpy
from datetime import date
from random import Random

import pytest
from pydantic import TypeAdapter
from pytest import approx

from model.bills import Bill, Instalment, Schedule
from model.expense import Expense
from model.forecast.classic import CLASSIC, ClassicFit, Equation
from model.forecast.interface import Gap, History, Situation
from model.forecast.logbook import Logbook
from model.forecast.replay import replay
from model.forecast.spending import Spending
from model.period import Period, Span

APRIL = Period.around(date(2026, 4, 1))


def april(day, amount, role=""):
    return Expense(date(2026, 4, day), amount, role=role)


def fit(*entries, period=APRIL):
    pairs = (entry.split() for entry in entries)
    return CLASSIC.fit(History(period, [Expense(date.fromisoformat(d), int(n)) for d, n in pairs]))


def project(fit, day, *expenses, unpaid=(), gaps=(), period=APRIL):
    situation = Situation(Spending(period, expenses), date(2026, 4, day), unpaid, gaps)
    return CLASSIC.project(fit, situation)


def gap(first, last, answer):
    return Gap(Span(date(2026, 4, first), date(2026, 4, last + 1)), answer)


def due(amount, unit):
    day = date(2026, 4, 28)
    return Instalment(Bill(1, "dentist", amount, "", Schedule(day, unit)), day)


@pytest.fixture
def falling():
    """Total = 900 − 2 × day 1."""
    return fit("2026-02-01 10000", "2026-02-28 60000", "2026-03-01 20000", "2026-03-28 30000")


def test_the_published_prediction():
    published = Equation(461_574.3, (5.455, -0.893, 1.049))
    fitted = ClassicFit(Logbook(date(2020, 1, 1)), 55, (published,) * 3, (0,) * 3)
    assert project(fitted, 3, april(2, 100_38), april(3, 336_00)).total == 4878_57


def test_the_regression_answers_through_day_23_and_the_running_mean_after(falling):
    assert falling.equation(2) == Equation(approx(900_00), approx((-2, 0)))
    assert falling.equation(24) is None
    before, after = (project(falling, day, april(1, 120_00)) for day in (23, 24))
    assert (before.total, before.weights) == (660_00, {"regression": 1, "running_mean": 0})
    assert (after.total, after.weights) == (150_00, {"regression": 0, "running_mean": 1})


def test_the_projection_is_raw_even_below_what_is_spent(falling):
    projection = project(falling, 1, april(1, 400_00))
    assert (projection.total, projection.everyday, projection.range) == (100_00, -300_00, None)


def test_one_past_month_gives_only_the_running_mean():
    projection = project(fit("2026-03-01 500"), 10, april(1, 100_00))
    assert (projection.total, projection.periods_seen) == (300_00, 1)


def test_a_newcomers_pace_counts_from_the_first_entry():
    projection = project(fit(), 20, april(16, 50_00))
    assert (projection.since, projection.days_logged) == (date(2026, 4, 16), 5)
    assert projection.total == 150_00


def test_a_long_silence_is_reported_and_still_counts_as_zeros():
    projection = project(fit(), 20, april(1, 20_00), april(2, 20_00))
    assert (projection.silent_since, projection.total) == (date(2026, 4, 3), 60_00)


def test_a_posted_bill_does_not_end_a_silence():
    projection = project(fit(), 20, april(1, 20_00), april(19, 900_00, "bill"))
    assert projection.silent_since == date(2026, 4, 2)


@pytest.mark.parametrize(("answer", "known", "total"), [("nothing", 20, 30), ("usual", 2, 300)])
def test_an_answer_ends_a_silence_and_says_what_its_days_were(answer, known, total):
    projection = project(fit(), 20, april(1, 10), april(2, 10), gaps=[gap(3, 20, answer)])
    assert (projection.silent_since, projection.days_logged) == (None, known)
    assert projection.total == total


def test_the_regression_takes_a_usual_day_at_its_past_mean(falling):
    assert project(falling, 2, april(2, 100), gaps=[gap(1, 1, "usual")]).total == 600_00


def test_a_lump_is_spread_over_its_days(falling):
    assert project(falling, 4, april(4, 400_00, "lump"), gaps=[gap(1, 4, "lump")]).total == 700_00


def test_a_lump_for_the_days_before_a_late_start_makes_the_period_whole():
    projection = project(
        fit(), 16, april(15, 150, "lump"), april(16, 10), gaps=[gap(1, 15, "lump")]
    )
    assert (projection.since, projection.days_logged, projection.total) == (None, 16, 300)


def test_days_count_from_payday():
    period = Period.around(date(2026, 4, 1), payday=10)
    fitted = fit("2026-01-10 100", "2026-02-10 200", "2026-03-09 100", period=period)
    first = Expense(period.start, 240)
    assert project(fitted, 1, first, period=period).total == 2 * 240 - 100
    assert project(fitted, 2, first, period=period).total == 310


@pytest.mark.parametrize("day", [10, 25])
def test_a_plan_adds_its_amount_once_before_and_after_it_is_paid(falling, day):
    plain = project(falling, day, april(1, 120_00))
    announced = project(falling, day, april(1, 120_00), unpaid=[due(80_00, "once")])
    paid = project(falling, day, april(1, 120_00), april(1, 80_00, "plan"))
    assert announced.total == paid.total == plain.total + 80_00


def test_an_unpaid_bill_is_a_part_of_the_estimate(falling):
    projection = project(falling, 10, april(1, 120_00), unpaid=[due(300_00, "month")])
    assert (projection.total, projection.committed) == (660_00, 300_00)


def test_a_fit_survives_being_stored_as_json():
    random = Random(0)
    days = Span(date(2021, 1, 1), APRIL.start)
    fitted = CLASSIC.fit(History(APRIL, [Expense(day, random.randrange(9999)) for day in days]))
    stored = TypeAdapter(CLASSIC.fit_type)
    assert stored.validate_json(stored.dump_json(fitted)) == fitted
    assert fitted.periods_seen == 55


@pytest.mark.parametrize("group", ["people", "bank-accounts", "groceries", "offices"])
def test_whole_months_agree_with_an_independent_implementation(shared, group):
    reference = runpy.run_path(str(shared / "forecast" / "score.py"))
    rows = reference["read_rows"](min((shared / "forecast" / "histories" / group).glob("*.csv")))
    expenses = [Expense(date.fromisoformat(day), round(100 * float(n))) for day, n, _ in rows]
    said = {day: projection.total / 100 for day, projection in replay(CLASSIC, expenses)}
    months = reference["whole_months"](rows)
    expected = {
        month.first.replace(day=day): total
        for n, month in enumerate(months[:-1])
        for day, total in enumerate(reference["classic"](months[:n], month), start=1)
    }
    assert len(expected) > 250
    assert {day: said[day] for day in expected} == approx(expected, abs=0.0051)
