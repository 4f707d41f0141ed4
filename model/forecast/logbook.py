"""Which days are known. A day with no entry is a zero only while its owner keeps logging."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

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


class Closed(NamedTuple):
    period: Period
    expenses: Sequence[Expense]  # sorted

    @property
    def total(self) -> int:
        return sum(expense.amount for expense in self.expenses)


def logbook(history: History) -> Logbook:
    days = _active_days(history.expenses)
    if not days:
        return Logbook()
    return Logbook(days[0], days[-1], _lapse(days))


def whole_periods(history: History, last: int | None = None) -> list[Spending]:
    """The past periods with no unknown day, oldest first, each lump spread over its gap."""
    return [Spending(*closed) for closed in closed_periods(history, last)]


def closed_periods(history: History, last: int | None = None) -> list[Closed]:
    """`whole_periods` as plain lists; only the `last` so many are worked out."""
    days = _active_days(history.expenses)
    holes = list(_holes(days, history.period))
    whole: list[Closed] = []
    period = history.period.previous
    while days and period.end > days[0] and len(whole) != last:
        expenses = dated(history.expenses, period)
        lumps = [expense for expense in expenses if expense.role == "lump"]
        gaps = [*history.gaps, *(_gap_of(lump, days, period) for lump in lumps)]
        if _is_whole(period, holes, gaps, bool(lumps)):
            ordinary = [expense for expense in expenses if expense.role != "lump"]
            shares = [share for lump in lumps for share in spread(lump, gaps, period)]
            whole.append(Closed(period, sorted(ordinary + shares)))
        period = period.previous
    return whole[::-1]


def dated(expenses: Sequence[Expense], span: Span) -> Sequence[Expense]:
    """Those of a span, from expenses that come oldest first."""
    start = bisect_left(expenses, span.start, key=attrgetter("day"))
    return expenses[start : bisect_left(expenses, span.end, start, key=attrgetter("day"))]


def spread(lump: Expense, gaps: Iterable[Gap], period: Period) -> list[Expense]:
    """A lump as equal shares on the days of its gap that lie in its own period."""
    spans = [gap.span for gap in gaps if gap.answer == "lump" and lump.day in gap.span]
    days = list(_overlap(spans[0], period)) if spans else []
    if not days:
        return [lump]
    share, odd = divmod(lump.amount, len(days))
    return [lump._replace(day=day, amount=share + (n < odd)) for n, day in enumerate(days)]


def _gap_of(lump: Expense, days: Sequence[date], period: Period) -> Gap:
    """An export holds lumps but no gaps: a lump stands for the silence that it ends."""
    before = bisect_left(days, lump.day)
    return Gap(Span(days[before - 1] + DAY if before else period.start, lump.day + DAY), "lump")


def _active_days(expenses: Iterable[Expense]) -> list[date]:
    """A bill may have posted itself, so it shows nothing about its owner."""
    return sorted({expense.day for expense in expenses if expense.role != "bill"})


def _lapse(days: Sequence[date]) -> int:
    gaps = sorted((b - a).days for a, b in pairwise(days[-RECENT_GAPS:]))
    usual = gaps[int(0.9 * (len(gaps) - 1))] if gaps else 1
    return max(SHORTEST_LAPSE, LAPSE_IN_USUAL_GAPS * usual)


def _holes(days: Sequence[date], running: Period) -> Iterator[Span]:
    """The days before logging began, and every unusual silence."""
    if not days:
        return
    first = Period.around(days[0], running.payday)
    late = first.number(days[0]) > WHOLE_IF_BEGUN_BY
    yield Span(date.min, days[0] if late else first.start)
    for before, after in pairwise([*days, running.start]):
        if (after - before).days > SHORTEST_LAPSE:
            known = max(bisect_left(days, after), RECENT_GAPS)
            if (after - before).days > _lapse(days[:known]):
                yield Span(before + DAY, after)


def _is_whole(period: Period, holes: Sequence[Span], gaps: Sequence[Gap], has_lump: bool) -> bool:
    near = (hole for hole in holes if hole.end > period.start and hole.start < period.end)
    unknown = {day for hole in near for day in _overlap(hole, period)}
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
