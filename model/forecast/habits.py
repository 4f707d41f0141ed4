"""What is usual for one ledger, whichever model projects it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import median

from model.forecast.everyday import split
from model.forecast.interface import History, Projection, Situation
from model.forecast.logbook import Closed
from model.forecast.recurring import Recurring
from model.forecast.spending import Spending

PERIODS = 12
EXPENSES_TO_JUDGE_SIZE = 20
FAR_BEYOND = 3  # times the size that 99 in 100 expenses stay within


@dataclass(frozen=True, slots=True)
class Usual:
    cumulative: tuple[int, ...] = ()  # the usual running total, by day of this period
    totals: tuple[int, ...] = ()  # of the last whole periods, oldest first
    large: int | None = None  # far beyond the usual single expense
    recurring: tuple[Recurring, ...] = ()
    shares: Mapping[str, float] = field(default_factory=dict)  # of everyday spending, by category


def usual(history: History) -> Usual:
    past = split(history)
    whole = past.whole[-PERIODS:]
    everyday: Counter[str] = Counter()
    for closed in past.everyday[-PERIODS:]:
        for expense in closed.expenses:
            everyday[expense.category] += expense.amount
    return Usual(
        cumulative=_cumulative(whole, history.period.length),
        totals=tuple(closed.total for closed in whole),
        large=_large(history),
        recurring=tuple(series.recurring(history.period.start) for series in past.series),
        shares=_shares(everyday),
    )


def by_category(usual: Usual, situation: Situation, projection: Projection) -> dict[str, int]:
    """Each category's projection; together they make the total exactly."""
    totals = Counter(situation.spending.by_category)
    for due in projection.due:
        totals[due.category] += due.amount
    shares = usual.shares or _first_shares(situation.spending) or {"": 1.0}
    totals.update(_apportion(projection.total - totals.total(), shares))
    return {category: total for category, total in sorted(totals.items()) if total}


def _cumulative(past: Sequence[Closed], length: int) -> tuple[int, ...]:
    def running_totals(closed: Closed) -> Iterator[int]:
        daily = [0] * length
        for expense in closed.expenses:  # a longer period's extra days fall on the last
            daily[min(closed.period.number(expense.day), length) - 1] += expense.amount
        return accumulate(daily)

    return tuple(round(median(day)) for day in zip(*map(running_totals, past), strict=True))


def _large(history: History) -> int | None:
    amounts = sorted(e.amount for e in history.expenses if e.amount > 0 and e.role != "lump")
    if len(amounts) < EXPENSES_TO_JUDGE_SIZE:
        return None
    return FAR_BEYOND * amounts[len(amounts) * 99 // 100]


def _first_shares(spending: Spending) -> dict[str, float]:
    """With no history, by the count of expenses but the largest, which may be the rent."""
    counted = spending.ordinary[:-1] or spending.ordinary or spending.announced
    return _shares(Counter(expense.category for expense in counted))


def _shares(amounts: Mapping[str, float]) -> dict[str, float]:
    positive = {category: amount for category, amount in sorted(amounts.items()) if amount > 0}
    total = sum(positive.values())
    return {category: amount / total for category, amount in positive.items()}


def _apportion(amount: int, shares: Mapping[str, float]) -> dict[str, int]:
    parts = {category: int(amount * share) for category, share in shares.items()}
    parts[max(shares, key=shares.__getitem__)] += amount - sum(parts.values())
    return parts
