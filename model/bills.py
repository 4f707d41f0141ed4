"""Payments that the user has announced: a bill repeats, a plan is due once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from typing import Literal

from dateutil.relativedelta import relativedelta

from model.expense import Expense, payee
from model.period import Span

Unit = Literal["once", "week", "month", "year"]

DUE_DAY_SLACK = 5  # days early or late that a payment is still this bill's
PLAN_SLACK = 14  # a plan's date is looser than a bill's
_LONGEST_STEP = {"once": 1, "week": 7, "month": 31, "year": 366}  # days


@dataclass(frozen=True, slots=True)
class Schedule:
    first: date
    unit: Unit = "once"
    every: int = 1
    until: date | None = None  # the last day on which it may fall due
    monthday: int | None = None  # set when `first` fell in a month too short for the bill's day

    @property
    def step(self) -> timedelta:
        """The longest that one due date can be from the next."""
        return timedelta(days=_LONGEST_STEP[self.unit] * self.every)

    def within(self, span: Span) -> Iterator[date]:
        if self.unit == "once":
            yield from (day for day in [self.first] if day in span)
            return
        skipped = (span.start - self.first) // self.step
        for n in count(max(0, skipped - 1)):
            day = self.first + self._steps(n * self.every)
            if day >= span.end or (self.until and day > self.until):
                return
            if day >= span.start:
                yield day

    def _steps(self, n: int) -> relativedelta:
        if self.unit == "week":
            return relativedelta(weeks=n)
        return relativedelta(months=n * 12 if self.unit == "year" else n, day=self.monthday)


@dataclass(frozen=True, slots=True)
class Bill:
    id: int
    name: str
    amount: int  # minor units of the ledger's currency
    category: str
    schedule: Schedule
    posts_itself: bool = False

    @property
    def role(self) -> Literal["bill", "plan"]:
        return "plan" if self.schedule.unit == "once" else "bill"

    def describes(self, expense: Expense) -> bool:
        """Whether an expense looks like a payment of this bill, whatever its date."""
        name, note = set(payee(self.name).split()), set(payee(expense.note).split())
        if name and note and (name <= note or note <= name):
            return self.amount <= 2 * expense.amount <= 4 * self.amount
        return expense.amount == self.amount and (not note or expense.category == self.category)


@dataclass(frozen=True, slots=True)
class Instalment:
    """One due date of a bill."""

    bill: Bill
    day: date


def settled_by(expense: Expense, unpaid: Iterable[Instalment]) -> Instalment | None:
    """The nearest unpaid instalment that this expense pays, if there is one."""

    def distance(due: Instalment) -> int:
        return abs((due.day - expense.day).days)

    near = (
        due
        for due in unpaid
        if distance(due) <= (PLAN_SLACK if due.bill.role == "plan" else DUE_DAY_SLACK)
        and due.bill.describes(expense)
    )
    return min(near, key=distance, default=None)
