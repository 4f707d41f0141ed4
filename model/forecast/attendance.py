"""Which days of the running period its expenses can speak for."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from model.forecast.interface import Situation
from model.forecast.logbook import WHOLE_IF_BEGUN_BY, Logbook
from model.period import DAY

# "before" is before logging began, "silent" an unusual silence; the last two are answers to one.
Mark = Literal["logged", "before", "silent", "usual", "lump"]


class Attendance(NamedTuple):
    marks: Sequence[Mark]  # one a day, up to today
    since: date | None  # logging began on this day, too late for a whole period
    silent_since: date | None  # the first day of an unusual silence that reaches today

    @property
    def days_logged(self) -> int:
        return self.marks.count("logged") + self.marks.count("lump")


def attendance(logbook: Logbook, situation: Situation) -> Attendance:
    """Days are counted from the period's first, as 0; earlier ones are negative."""
    spending = situation.spending
    start = spending.period.start
    days = (situation.today - start).days + 1
    entries, lumps = spending.entries[:days], set()
    for expense in spending.announced:
        day = (expense.day - start).days
        if expense.role == "bill" and day < days:  # it may have posted itself
            entries[day] -= 1
        elif expense.role == "lump":
            lumps.add(day)

    marks: list[Mark] = ["logged"] * days
    last = (logbook.last - start).days if logbook.last else None

    def mark(first: int, end: int, how: Mark) -> None:
        first = max(first, 0)
        marks[first:end] = [how] * (end - first)

    for day in [day for day, count in enumerate(entries) if count]:
        if day in lumps:
            mark(0 if last is None else last + 1, day + 1, "lump")
        elif last is None and day >= WHOLE_IF_BEGUN_BY:
            mark(0, day, "before")
        elif last is not None and day - last > logbook.lapse:
            mark(last + 1, day, "silent")
        last = day

    # An answer is a sign of life too: a new silence is counted from its end.
    answered = [((g.span.start - start).days, (g.span.end - start).days, g) for g in situation.gaps]
    if last is not None:
        last = max([last, *(min(end, days) - 1 for _, end, _ in answered)])
    silent_since = None
    if last is None:
        mark(0, days, "before")
    elif days - last > logbook.lapse:
        mark(last + 1, days, "silent")
        silent_since = start + (last + 1) * DAY

    for first, end, gap in answered:
        if gap.answer == "lump":  # its expense has marked its days, unless it was deleted
            continue
        for day in range(max(first, 0), min(end, days)):
            if not entries[day] and marks[day] != "lump":
                marks[day] = "usual" if gap.answer == "usual" else "logged"

    late = marks.count("before")
    return Attendance(marks, start + late * DAY if 0 < late < days else None, silent_since)
