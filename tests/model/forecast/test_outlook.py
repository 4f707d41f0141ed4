import pytest

from model.forecast.interface import Due, Projection
from model.forecast.outlook import chance_over, day_over, path
from tests.model.forecast.ledgers import evening, on

RENT = Due("rent", "rent", "home", 500, on("04-25"), "bill")
PROJECTION = Projection(300, 200, (RENT,), ((0.1, 900), (0.5, 1000), (0.9, 1400)))
_, SITUATION = evening([], on("04-10"))


@pytest.mark.parametrize(("budget", "chance"), [(299, 1), (900, 0.9), (1000, 0.5), (1200, 0.3)])
def test_the_chance_of_going_over_is_read_from_the_quantiles(budget, chance):
    assert chance_over(PROJECTION, budget) == pytest.approx(chance)


def test_a_model_without_quantiles_gives_no_chance():
    assert chance_over(Projection(300, 200), 400) is None


def test_the_path_runs_from_what_is_spent_to_the_range():
    points = path(PROJECTION, SITUATION)
    assert points[0] == (on("04-10"), 300, 300, 300)
    assert points[-1] == (on("04-30"), 1000, 900, 1400)
    assert all(low <= total <= high for _, total, low, high in points)


@pytest.mark.parametrize(("budget", "day"), [(345, on("04-15")), (600, on("04-25")), (1000, None)])
def test_the_day_over_budget_follows_the_bills(budget, day):
    assert day_over(PROJECTION, SITUATION, budget) == day
