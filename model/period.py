"""A period is the stretch of local dates that one budget covers."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """The dates from `start` up to, and not including, `end`."""

    start: date
    end: date

    def __contains__(self, day: date) -> bool:
        return self.start <= day < self.end

    def __iter__(self) -> Iterator[date]:
        return (self.start + offset * DAY for offset in range(self.length))

    @property
    def length(self) -> int:
        return (self.end - self.start).days

    @property
    def last(self) -> date:
        return self.end - DAY


@dataclass(frozen=True, slots=True, order=True)
class Period(Span):
    """A month that begins on `payday`, or on the last day of a month too short to have it."""

    payday: int = 1

    @classmethod
    def around(cls, day: date, payday: int = 1) -> "Period":
        month = day.year * 12 + day.month - 1
        if day < _opening(month, payday):
            month -= 1
        return cls(_opening(month, payday), _opening(month + 1, payday), payday)

    @property
    def previous(self) -> "Period":
        return Period.around(self.start - DAY, self.payday)

    @property
    def next(self) -> "Period":
        return Period.around(self.end, self.payday)

    def number(self, day: date) -> int:
        """Which day of the period this is, from 1."""
        return (day - self.start).days + 1


def _opening(months_since_year_0: int, payday: int) -> date:
    year, month = divmod(months_since_year_0, 12)
    return date(year, month + 1, min(payday, monthrange(year, month + 1)[1]))
