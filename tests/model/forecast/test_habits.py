from model.forecast.habits import Usual, by_category, usual
from model.forecast.hybrid import HYBRID
from tests.model.forecast.ledgers import daily, days, evening, monthly, on, varied

LEDGER = daily("01-01", "06-30") + monthly(10, range(1, 7))


def categories(expenses, today):
    history, situation = evening(expenses, on(today))
    projection = HYBRID.project(HYBRID.fit(history), situation)
    return by_category(usual(history), situation, projection), projection.total


def test_nothing_is_usual_without_a_history():
    assert usual(evening([], on("06-05"))[0]) == Usual()


def test_the_usual_month_includes_its_payments():
    habits = usual(evening(LEDGER, on("06-05"))[0])
    assert habits.cumulative[8:10] == (27000, 150000)
    assert habits.totals == (213000, 204000, 213000, 210000, 213000)


def test_no_everyday_spending_is_put_under_the_rent():
    expected = {"food": 90000, "home": 120000}
    assert categories(LEDGER, "06-05")[0] == categories(LEDGER, "06-15")[0] == expected


def test_a_newcomers_rent_gets_no_share_either():
    parts, _ = categories(daily("06-01", "06-30") + monthly(1, [6]), "06-10")
    assert parts == {"food": 90000, "home": 120000}


def test_categories_add_up_to_the_total():
    parts, total = categories(LEDGER + varied(days("01-01", "06-30")), "06-07")
    assert sum(parts.values()) == total and len(parts) == 3
