"""What is usual for one ledger, whichever model projects it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from model.forecast.interface import History, Projection, Situation
from model.forecast.logbook import whole_periods
from model.forecast.recurring import Recurring, find_recurring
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
    past = whole_periods(history)[-PERIODS:]
    return Usual(
        cumulative=_cumulative(past, history.period.length),
        totals=tuple(spending.total for spending in past),
        large=_large(history),
        recurring=tuple(find_recurring(past)),
        shares=_shares(sum((spending.by_category for spending in past), Counter())),
    )


def by_category(usual: Usual, situation: Situation, projection: Projection) -> dict[str, int]:
    """Each category's projection; together they make the total exactly."""
    totals = Counter(situation.spending.by_category)
    for due in projection.due:
        totals[due.category] += due.amount
    shares = usual.shares or _shares(situation.spending.by_category) or {"": 1.0}
    totals.update(_apportion(projection.total - totals.total(), shares))
    return {category: total for category, total in sorted(totals.items()) if total}


def _cumulative(past: Sequence[Spending], length: int) -> tuple[int, ...]:
    if not past:
        return ()
    ends = [*range(1, length), None]  # a longer period's extra days fall on the last
    return tuple(round(median(sum(spending.daily[:end]) for spending in past)) for end in ends)


def _large(history: History) -> int | None:
    amounts = sorted(e.amount for e in history.expenses if e.amount > 0 and e.role != "lump")
    if len(amounts) < EXPENSES_TO_JUDGE_SIZE:
        return None
    return FAR_BEYOND * amounts[len(amounts) * 99 // 100]


def _shares(amounts: Mapping[str, float]) -> dict[str, float]:
    positive = {category: amount for category, amount in sorted(amounts.items()) if amount > 0}
    total = sum(positive.values())
    return {category: amount / total for category, amount in positive.items()}


def _apportion(amount: int, shares: Mapping[str, float]) -> dict[str, int]:
    parts = {category: int(amount * share) for category, share in shares.items()}
    parts[max(shares, key=shares.__getitem__)] += amount - sum(parts.values())
    return parts
