"""Which days are known. A day with no entry is a zero only while its owner keeps logging."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from model.expense import Expense
from model.forecast.interface import Gap, History
from model.forecast.spending import Spending
from model.period import DAY, Period, Span

WHOLE_IF_BEGUN_BY = 3  # day of the first period
SHORTEST_LAPSE = 7  # days without an entry
LAPSE_IN_USUAL_GAPS = 4
RECENT_GAPS = 100


@dataclass(frozen=True, slots=True)
class Logbook:
    """How someone logged before a period."""

    began: date | None = None
    last: date | None = None
    lapse: int = SHORTEST_LAPSE  # this many silent days are unusual for them


def logbook(history: History) -> Logbook:
    days = _active_days(history.expenses)
    if not days:
        return Logbook()
    return Logbook(days[0], days[-1], _lapse(days))


def whole_periods(history: History) -> list[Spending]:
    """The past periods with no unknown day, oldest first, each lump spread over its gap."""
    if not history.expenses:
        return []
    by_day: defaultdict[date, list[Expense]] = defaultdict(list)
    for expense in history.expenses:
        by_day[expense.day].append(expense)
    holes = list(_holes(history))
    whole = []
    period = Period.around(min(by_day), history.period.payday)
    while period < history.period:
        expenses = [expense for day in period for expense in by_day.get(day, ())]
        lumps = [expense for expense in expenses if expense.role == "lump"]
        if _is_whole(period, holes, history.gaps, bool(lumps)):
            ordinary = [expense for expense in expenses if expense.role != "lump"]
            shares = [share for lump in lumps for share in spread(lump, history.gaps, period)]
            whole.append(Spending(period, ordinary + shares))
        period = period.next
    return whole


def spread(lump: Expense, gaps: Iterable[Gap], period: Period) -> list[Expense]:
    """A lump as equal shares on the days of its gap that lie in its own period."""
    spans = [gap.span for gap in gaps if gap.answer == "lump" and gap.span.start <= lump.day]
    days = [day for day in max(spans) if day in period] if spans else []
    if not days:
        return [lump]
    share, odd = divmod(lump.amount, len(days))
    return [lump._replace(day=day, amount=share + (n < odd)) for n, day in enumerate(days)]


def _active_days(expenses: Iterable[Expense]) -> list[date]:
    """A bill may have posted itself, so it shows nothing about its owner."""
    return sorted({expense.day for expense in expenses if expense.role != "bill"})


def _lapse(days: Sequence[date]) -> int:
    gaps = sorted((b - a).days for a, b in pairwise(days[-RECENT_GAPS:]))
    usual = gaps[int(0.9 * (len(gaps) - 1))] if gaps else 1
    return max(SHORTEST_LAPSE, LAPSE_IN_USUAL_GAPS * usual)


def _holes(history: History) -> Iterator[Span]:
    """The days before logging began, and every unusual silence."""
    days = _active_days(history.expenses) or [history.period.start]
    first = Period.around(days[0], history.period.payday)
    late = first.number(days[0]) > WHOLE_IF_BEGUN_BY
    yield Span(date.min, days[0] if late else first.start)
    for before, after in pairwise([*days, history.period.start]):
        if (after - before).days > SHORTEST_LAPSE:
            known = max(bisect_left(days, after), RECENT_GAPS)
            if (after - before).days > _lapse(days[:known]):
                yield Span(before + DAY, after)


def _is_whole(period: Period, holes: Sequence[Span], gaps: Sequence[Gap], has_lump: bool) -> bool:
    unknown = {day for hole in holes for day in _overlap(hole, period)}
    for gap in gaps:
        days = set(_overlap(gap.span, period))
        if gap.answer == "usual" and days:
            return False
        if gap.answer == "nothing" or has_lump:
            unknown -= days
    return len(unknown) < WHOLE_IF_BEGUN_BY


def _overlap(a: Span, b: Span) -> Span:
    start = max(a.start, b.start)
    return Span(start, max(start, min(a.end, b.end)))
