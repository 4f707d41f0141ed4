"""The totals behind a report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter
from statistics import fmean

from bot.features.forecast.current import history
from bot.turn import Turn
from model.forecast.logbook import closed_periods
from model.period import Period, Span
from storage.ledger.entry import Entry

USUAL_MONTHS = 12
LARGEST = 3


@dataclass(frozen=True, slots=True)
class Totals:
    by_category: Counter[str]
    by_author: Counter[tuple[int | None, str]]
    largest: Sequence[Entry]
    outside: int


def totals(turn: Turn, span: Span) -> Totals:
    entries = list(turn.ledger.expenses.within(span))
    counted = [entry for entry in entries if not entry.outside]
    by_category: Counter[str] = Counter()
    by_author: Counter[tuple[int | None, str]] = Counter()
    for entry in counted:
        by_category[entry.category] += entry.amount
        by_author[entry.author_id if entry.author else None, entry.author] += entry.amount
    largest = nlargest(LARGEST, counted, key=attrgetter("amount"))
    return Totals(by_category, by_author, largest, sum(e.amount for e in entries if e.outside))


def usual_by_category(turn: Turn, period: Period) -> Mapping[str, int]:
    """The mean of the whole periods before, each cut at the point that this one has reached."""
    past = [closed.period for closed in closed_periods(history(turn, period), USUAL_MONTHS)]
    reached = turn.today - period.start if turn.today in period else None
    sums: list[Counter[str]] = [Counter() for _earlier in past]
    for earlier, by_category in zip(past, sums, strict=True):
        for expense in turn.ledger.expenses.counted(earlier):
            if reached is None or expense.day - earlier.start <= reached:
                by_category[expense.category] += expense.amount
    return {name: round(fmean(s[name] for s in sums)) for name in set[str]().union(*sums)}


def by_period(turn: Turn, last: Period, count: int) -> dict[Period, int]:
    """Oldest first, leaving out those before the first expense."""
    periods = [last]
    first_day = turn.ledger.expenses.first_day() or last.start
    while len(periods) < count and periods[0].start > first_day:
        periods.insert(0, periods[0].previous)
    return {p: sum(e.amount for e in turn.ledger.expenses.counted(p)) for p in periods}
