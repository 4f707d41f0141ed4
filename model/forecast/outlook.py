"""What any model's projection says about a budget and about the days ahead."""

from datetime import date
from itertools import pairwise
from math import sqrt

from model.forecast.interface import Projection, Situation
from model.period import DAY, Span


def chance_over(projection: Projection, budget: int) -> float | None:
    """The probability of ending above the budget, or None if the model has no distribution."""
    if not projection.quantiles:
        return None
    if projection.spent > budget:
        return 1.0
    lowest, highest = projection.quantiles[0], projection.quantiles[-1]
    if budget < lowest[1]:
        return 1 - lowest[0]
    for (p_below, below), (p_above, above) in pairwise(projection.quantiles):
        if below <= budget < above:
            return 1 - p_below - (p_above - p_below) * (budget - below) / (above - below)
    return 1 - highest[0] if highest[1] > projection.spent else 0.0


def path(projection: Projection, situation: Situation) -> list[tuple[date, int, int, int]]:
    """(day, expected running total, low, high) for today and each remaining day.

    Payments fall on their days, overdue ones tomorrow. The range widens as a random walk does.
    """
    today, period = situation.today, situation.spending.period
    low, high = projection.range or (projection.total, projection.total)
    days_left = (period.last - today).days
    if days_left <= 0:
        return [(today, projection.total, low, high)]
    points = [(today, projection.spent, projection.spent, projection.spent)]
    for day in Span(today + DAY, period.end):
        share = (day - today).days / days_left
        paid = sum(due.amount for due in projection.due if min(due.day, period.last) <= day)
        expected = projection.spent + paid + round(share * projection.everyday)
        below = expected - round(share * (projection.total - low))
        above = expected + round(sqrt(share) * (high - projection.total))
        points.append((day, expected, max(below, min(points[-1][2], low)), above))
    return points


def day_over(projection: Projection, situation: Situation, budget: int) -> date | None:
    """The first day on which the expected running total is above the budget."""
    return next((day for day, total, _, _ in path(projection, situation) if total > budget), None)
