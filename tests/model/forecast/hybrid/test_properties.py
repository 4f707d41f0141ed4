from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.expense import Expense
from model.forecast.hybrid import HYBRID
from model.forecast.outlook import chance_over
from model.forecast.replay import replay
from model.period import DAY, Period, Span
from tests.model.forecast.ledgers import monthly, projected, varied

START = date(2025, 11, 1)
paydays = st.sampled_from([1, 1, 15, 29, 31])
todays = st.dates(START, date(2026, 6, 30))
seeds = st.integers(0, 1000)
oddities = st.builds(
    Expense,
    todays,
    st.integers(-(10**13), 10**13) | st.integers(-50, 500),
    st.sampled_from(["", "food", "home"]),
    st.sampled_from(["", "rent", "42"]),
    st.sampled_from(["", "", "", "bill", "plan", "lump"]),
)


@st.composite
def ledgers(draw):
    """Everyday spending from any day on, with a rent and a few odd entries; or those alone."""
    odd = draw(st.lists(oddities, max_size=12))
    if draw(st.booleans()):
        return odd
    everyday = varied(Span(draw(todays), date(2026, 7, 1)), draw(seeds))
    return everyday + monthly(draw(st.integers(1, 28)), range(1, 7)) + odd[:2]


@given(ledgers(), todays, paydays)
def test_nothing_is_projected_below_what_is_spent(expenses, today, payday):
    projection = projected(expenses, today, payday=payday)
    totals = [total for _, total in projection.quantiles]
    assert projection.everyday >= 0
    assert projection.spent <= totals[0] and totals == sorted(totals)
    assert dict(projection.quantiles)[0.5] == projection.total
    assert sum(projection.weights.values()) == pytest.approx(1)


@given(seeds, todays, paydays, st.sampled_from([7, 1000, 10**8]))
def test_scaling_every_amount_scales_the_projection(seed, today, payday, factor):
    expenses = varied(Span(START, today + DAY), seed) + monthly(27, range(1, 7))
    scaled = [expense._replace(amount=expense.amount * factor) for expense in expenses]
    small, large = (projected(e, today, payday=payday) for e in (expenses, scaled))
    assert [total / factor for _, total in large.quantiles] == pytest.approx(
        [total for _, total in small.quantiles], rel=1e-3, abs=3
    )


@given(ledgers(), todays, st.randoms(use_true_random=True))
def test_the_order_within_a_day_changes_nothing(expenses, today, random):
    shuffled = random.sample(expenses, len(expenses))
    assert projected(shuffled, today) == projected(expenses, today)


@given(seeds, todays, paydays, st.integers(10**7, 10**13), st.sampled_from([1, -1]))
def test_a_huge_purchase_or_refund_counts_once(seed, today, payday, amount, sign):
    expenses = varied(Span(START - 60 * DAY, today + DAY), seed)
    without = projected(expenses, today, payday=payday)
    with_it = projected([*expenses, Expense(today, sign * amount, "car")], today, payday=payday)
    assert with_it.spent == without.spent + sign * amount
    assert with_it.everyday == pytest.approx(without.everyday, rel=0.15)


@settings(max_examples=30)
@given(seeds, st.integers(1, 150), st.integers(10**7, 10**13))
def test_a_huge_purchase_in_the_past_is_not_expected_again(seed, days_ago, amount):
    today = date(2026, 6, 1)
    expenses = varied(Span(START, today + DAY), seed)
    with_it = projected([*expenses, Expense(today - days_ago * DAY, amount, "car")], today)
    assert with_it.total < 1.4 * projected(expenses, today).total


@given(todays, paydays, st.integers(1, 10**13))
def test_a_first_expense_is_not_multiplied(today, payday, amount):
    assert projected([Expense(today, amount)], today, payday=payday).total == amount


@given(todays, paydays, st.integers(1, 10**11), st.integers(2, 20))
def test_a_start_on_any_day_projects_the_days_from_then(first, payday, amount, days):
    period = Period.around(first, payday)
    today = first + days * DAY
    expenses = [Expense(day, amount) for day in Span(first, today + DAY)]
    if today in period and period.number(first) > 3:
        projection = projected(expenses, today, payday=payday)
        assert (projection.since, projection.total) == (first, amount * (period.end - first).days)


@given(seeds, todays, st.integers(14, 90))
def test_a_lapse_of_weeks_does_not_lower_what_is_expected(seed, last, length):
    expenses, today = varied(Span(START - 90 * DAY, last + DAY), seed), last + length * DAY
    projection = projected(expenses, today)
    assert projection.silent_since == last + DAY
    assert projection.everyday >= 2000 * (Period.around(today).last - today).days


@settings(max_examples=15)
@given(seeds, st.integers(1, 90))
def test_later_expenses_do_not_change_earlier_projections(seed, days):
    expenses, cut = varied(Span(START, START + 100 * DAY), seed), START + days * DAY
    early = list(replay(HYBRID, [expense for expense in expenses if expense.day <= cut]))
    assert early == list(replay(HYBRID, expenses))[: days + 1]


@given(ledgers(), todays, st.integers(0, 400000), st.integers(0, 400000))
def test_a_larger_budget_is_no_likelier_to_be_passed(expenses, today, budget, more):
    projection = projected(expenses, today)
    assert 0 <= chance_over(projection, budget + more) <= chance_over(projection, budget) <= 1
