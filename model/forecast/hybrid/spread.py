"""How far a period may end from its projection: the ledger's own misses, pooled with a prior."""

from math import sqrt

import numpy as np

from model.forecast.hybrid.regression import usual
from model.forecast.hybrid.terms import COLUMNS, SPREAD_HALF_LIFE, Floats, Terms, middle, recency

PRIOR_PERIODS = 5  # as many of the ledger's own misses weigh as much as the prior
LARGE_MISSES = 0.5, 0.9  # quantiles


def spread_terms(terms: Terms, misses: Floats) -> tuple[Floats, Floats]:
    """The running period's terms of the distance below and above the estimate, as day × term."""
    own = len(misses) / (len(misses) + PRIOR_PERIODS)
    base, days_left = usual(terms)[-1], terms.days_left[-1]
    large_miss = overrun = np.zeros(COLUMNS)
    if len(misses):
        weights = recency(len(misses), SPREAD_HALF_LIFE)[-1:]
        large_miss = middle(np.abs(misses)[None], weights, *LARGE_MISSES)[0]
        overrun = weights[0] @ misses.clip(0)
    random_walk = terms.level[-1] * np.sqrt(COLUMNS * days_left)
    below = [
        terms.scatter[-1],  # lumpy spending is often less than its usual
        (1 - own) * base * np.sqrt(COLUMNS / days_left.clip(1)),
    ]
    above = [(1 - own) * random_walk, own * large_miss, own * overrun]
    return np.column_stack(below), np.column_stack(above)


def first_terms(
    estimate: float, spent: float, days: int, days_left: int
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The same with no whole period, when only the period's own spending gives a scale."""
    random_walk = estimate * sqrt(COLUMNS / max(days_left, 1))
    return (random_walk,), (estimate, max(spent, 0) * sqrt(days_left / max(days, 1)))
