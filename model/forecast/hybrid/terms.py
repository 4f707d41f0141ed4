"""What the past says about the rest of a period, before any coefficient is applied.

Every array has a column for each day and a row for each period but the first, the running one
last. A row is worked out from the periods before it alone, so the closed periods' rows are
projections that could have been made, and their misses are honest ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from model.forecast.logbook import Closed
from model.period import Period

Floats = NDArray[np.float64]

COLUMNS = 31
SEAM = 27  # days up to this one line up from a period's start, later ones from its end
HALF_LIFE = 4  # periods, for what is usual
PACE_HALF_LIFE = 1  # for the recent pace
SPREAD_HALF_LIFE = 12  # for rare things
CAP_QUANTILE = 0.97  # of single expenses
ONE_OFF_IN_CAPS = 10  # a purchase this large says nothing about a pace
MIDDLE = 0.4, 0.6  # the quantiles between which a median is smoothed
CHEAP = 0.05, 0.25
MOST_RHYTHM = 0.95  # no day is ruled out
# How many times a size is expected in the days left. At ln 2, it is as likely to come as not.
EVEN_ODDS, SELDOM = log(2), 0.25


@dataclass(frozen=True, eq=False)
class Terms:
    cap: float  # no purchase counts for more in a pace
    uplift: Floats  # one column: scales what a pace counts to `level`
    present: NDArray[np.bool_]  # which columns are days of the row's period
    same_days: Floats  # the median of what followed this day, capped
    any_days: Floats  # the same of any such days, from how often each size of expense comes
    unseen: Floats  # grows with how uneven the days are, and fades as periods are seen
    usual_so_far: Floats  # capped
    carried: Floats  # one column: the last periods' spending as a pace counts it, fading,
    usually_carried: Floats  # and what it would have been at the usual pace
    low: Floats  # what followed this day in a cheap period
    scatter: Floats  # the standard deviation of the days left, were expenses independent
    activity: Floats  # one column: the share of days on which something is spent
    level: Floats  # one column: capped spending a day
    so_far: Floats  # of the closed periods' rows only: spending up to each day, as in a pace,
    remainder: Floats  # and all that followed it

    @property
    def days_left(self) -> Floats:
        return after(self.present.astype(float))

    @property
    def periods_seen(self) -> Floats:
        return np.arange(1.0, len(self.present) + 1)[:, None]


def measure(past: Sequence[Closed], running: Period) -> Terms:
    periods = [closed.period for closed in past] + [running]
    present = np.array([_present(period.length) for period in periods])
    lengths = present[:-1].sum(axis=1)
    rows, columns, amounts = _flatten(past, present)
    purchases = amounts[amounts > 0]
    cap = float(np.quantile(purchases, CAP_QUANTILE, method="lower")) if purchases.size else 0.0

    def by_day(values: Floats) -> Floats:
        cells = np.bincount(rows * COLUMNS + columns, values, len(past) * COLUMNS)
        return cells.reshape(-1, COLUMNS).astype(float)

    capped, whole = by_day(amounts.clip(-cap, cap)), by_day(amounts)
    means = capped.sum(axis=1) / lengths
    filler = ~present[:-1] * means[:, None]  # the days that a short period lacks
    days = present[1:]

    def remainders(daily: Floats) -> Floats:
        return after((daily + filler)[None] * days[:, None])

    weights, long_weights = recency(len(past), HALF_LIFE), recency(len(past), SPREAD_HALF_LIFE)
    level = (weights @ means).clip(0)[:, None]
    shape = _rhythm(capped + filler, weights)
    rhythm = shape * days
    periods_left = after(rhythm) / (weights @ lengths)[:, None]
    variance = _capped_sum(amounts.clip(0), long_weights[:, rows], periods_left, SELDOM, power=2)
    activity = (weights @ ((capped > 0).sum(axis=1) / lengths))[:, None]

    # A pace follows how often money goes more than how much: one purchase is at most a day's worth.
    pace_cap = min(cap, level[-1, 0] / activity[-1, 0]) if activity[-1, 0] else 0.0
    counted = by_day(amounts.clip(0, pace_cap) * (amounts < ONE_OFF_IN_CAPS * pace_cap))
    counted_level = (weights @ (counted.sum(axis=1) / lengths))[:, None]
    uplift = np.divide(level, counted_level, out=np.ones_like(level), where=counted_level > 0)
    fading = _fading(len(past), PACE_HALF_LIFE)
    ahead = uplift * (fading @ counted.sum(axis=1))[:, None] - level * (fading @ lengths)[:, None]
    usually_carried = level * (weights @ lengths)[:, None]
    return Terms(
        cap=float(pace_cap),
        uplift=uplift,
        present=days,
        same_days=middle(remainders(capped), weights, *MIDDLE),
        any_days=_capped_sum(amounts.clip(-cap), weights[:, rows], periods_left, EVEN_ODDS),
        unseen=_unevenness(capped + filler, shape, weights) * activity * after(rhythm),
        usual_so_far=level * rhythm.cumsum(axis=1),
        carried=usually_carried + ahead,
        usually_carried=usually_carried,
        low=middle(remainders(whole), long_weights, *CHEAP),
        scatter=np.sqrt(variance),
        activity=activity,
        level=level,
        so_far=uplift[:-1] * counted[1:].cumsum(axis=1),
        remainder=after(whole[1:]),
    )


def after(daily: Floats) -> Floats:
    """The sum of the days after each day."""
    sums = np.zeros_like(daily)
    sums[..., :-1] = daily[..., :0:-1].cumsum(axis=-1)[..., ::-1]
    return sums


def recency(periods: int, half_life: float) -> Floats:
    """Row n weighs periods 0 to n, and sums to 1."""
    weights = _fading(periods, half_life)
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def middle(values: Floats, weights: Floats, first: float, last: float) -> Floats:
    """The mean between two weighted quantiles, across the periods in row × period × day.

    It is as robust as one quantile, and does not jump from one period's value to another's.
    """
    order = values.argsort(axis=1)
    shares = np.take_along_axis(weights[:, :, None], order, axis=1)
    reached = shares.cumsum(axis=1)
    inside = reached.clip(first, last) - (reached - shares).clip(first, last)
    total: Floats = (inside * np.take_along_axis(values, order, axis=1)).sum(axis=1)
    return total / (last - first)


def _fading(periods: int, half_life: float) -> Floats:
    age = np.arange(1, periods + 1)[:, None] - np.arange(periods)
    return np.tril(0.5 ** (age / half_life))


def _present(length: int) -> list[bool]:
    return [not SEAM <= column < SEAM + COLUMNS - length for column in range(COLUMNS)]


def _flatten(
    past: Sequence[Closed], present: NDArray[np.bool_]
) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """Every expense's period, column and amount."""
    rows = np.repeat(np.arange(len(past)), [len(closed.expenses) for closed in past])
    days = np.array([(e.day - c.period.start).days for c in past for e in c.expenses], np.intp)
    amounts = np.array([e.amount for closed in past for e in closed.expenses], float)
    return rows, np.argsort(~present, axis=1, kind="stable")[rows, days], amounts


def _rhythm(daily: Floats, weights: Floats) -> Floats:
    """Each day's spending as a multiple of the mean day's.

    Differences between days are believed as far as they exceed the noise between periods.
    """
    means = daily.clip(0).mean(axis=1, keepdims=True)
    shapes = np.divide(daily.clip(0), means, out=np.ones_like(daily), where=means > 0)
    usual = weights @ shapes
    overlap = (weights**2).sum(axis=1)  # 1 / the effective number of periods
    scatter = (weights @ shapes**2 - usual**2).mean(axis=1)
    noise = scatter * overlap / np.maximum(1 - overlap, 1e-9)
    belief = (1 - noise / np.maximum(usual.var(axis=1), 1e-9)).clip(0, MOST_RHYTHM)
    belief[0] = 0  # one period shows no noise
    rhythm: Floats = 1 + belief[:, None] * (usual - 1)
    return rhythm


def _unevenness(daily: Floats, rhythm: Floats, weights: Floats) -> Floats:
    """The mean excess of a day over its rhythm, fading like the standard error of a mean."""
    excess = (daily - daily.mean(axis=1, keepdims=True) * rhythm[:, None]).clip(0).mean(axis=2)
    unevenness: Floats = (weights * excess).sum(axis=1) / np.sqrt(np.arange(len(daily)) + 2)
    return unevenness[:, None]


def _capped_sum(
    amounts: Floats, rates: Floats, periods: Floats, times: float, power: int = 1
) -> Floats:
    """The expected sum of the expenses' powers over a stretch of so many `periods`.

    `rates` says how often each expense comes in a period. Each is capped at the size that the
    stretch is expected to reach so many `times`: at even odds, that brings the mean of many small
    and a few large expenses near their median.
    """
    order = np.argsort(-amounts, kind="stable")
    sizes = np.append(amounts[order], 0)  # a short stretch may bring nothing
    rates = np.pad(rates[:, order], ((0, 0), (0, 1)))
    at_least, sums = rates.cumsum(axis=1), (rates * sizes**power).cumsum(axis=1)
    # A size seen only once may be the rent, already paid again: it never sets the cap.
    seen_twice = rates.max(axis=1, keepdims=True) + 1e-9
    wanted = np.maximum(times / np.maximum(periods, 1e-9), seen_twice)
    ranks = [row.searchsorted(rate) for row, rate in zip(at_least, wanted, strict=True)]
    cap = np.minimum(ranks, len(sizes) - 1)
    smaller = sums[:, -1:] - np.take_along_axis(sums, cap, axis=1)
    capped = np.take_along_axis(at_least, cap, axis=1) * sizes[cap] ** power
    total: Floats = ((smaller + capped) * periods).clip(0)
    return total
