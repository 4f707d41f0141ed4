import pytest

from model.expense import Expense
from model.forecast.habits import usual
from model.forecast.recurring import Recurring
from tests.model.forecast.ledgers import daily, days, evening, monthly, on, varied


def found(expenses, today="09-01", first="01-01"):
    history, _ = evening(daily(first, today) + expenses, on(today))
    return usual(history).recurring


def test_three_payments_under_one_note_repeat():
    rent = Recurring("rent", "home", 120000, 5, next=on("09-05"))
    assert found(monthly(5, [6, 7, 8])) == (rent,)
    assert found(monthly(5, [7, 8])) == ()


def test_two_large_payments_are_enough_in_a_history_of_two_months():
    assert len(found(monthly(5, [7, 8]), first="07-01")) == 1


def test_under_a_note_the_amount_and_the_day_may_vary():
    paid = [("05-03", 7000), ("06-08", 5500), ("07-04", 9000), ("08-05", 6400)]
    (power,) = found([Expense(on(day), amount, "home", "power") for day, amount in paid])
    assert (power.name, power.amount) == ("power", 6400)


def test_without_a_note_an_exact_amount_is_found_among_others():
    expenses = varied(days("01-01", "08-31")) + monthly(17, range(4, 9), 2599, "food", "")
    assert [(r.name, r.amount, r.day) for r in found(expenses)] == [("food", 2599, 17)]


def test_different_notes_are_different_things():
    notes = {6: "lamp", 7: "rug", 8: "chair"}
    assert found([e for m, note in notes.items() for e in monthly(5, [m], note=note)]) == ()


def test_a_new_price_is_taken_once_it_is_paid_twice():
    assert found(monthly(5, range(1, 7)) + monthly(5, [7, 8], 130000))[0].amount == 130000


def test_the_last_day_of_the_month_stays_the_last():
    paid = [Expense(on(day), 9000, "home", "loan") for day in ("01-31", "02-28", "03-31")]
    assert found(paid, today="04-01")[0].next == on("04-30")


@pytest.mark.parametrize(("months", "goes_on"), [(range(1, 8), True), (range(1, 7), False)])
def test_a_series_outlives_one_miss_but_not_two(months, goes_on):
    assert bool(found(monthly(5, months))) == goes_on


def test_a_quarterly_payment_waits_for_its_month():
    (water,) = found(monthly(12, [1, 4, 7], note="water"))
    assert (water.unit, water.every, water.next) == ("month", 3, on("10-12"))


@pytest.mark.parametrize("seed", range(5))
def test_random_spending_does_not_repeat(seed):
    assert found(varied(days("01-01", "08-31"), seed)) == ()
