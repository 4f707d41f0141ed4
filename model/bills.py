"""Payments that the user has announced: a bill repeats, a plan is due once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from typing import Literal
from unicodedata import east_asian_width

from dateutil.relativedelta import relativedelta

from model.expense import Expense, payee
from model.period import Span

Unit = Literal["once", "week", "month", "year"]

DUE_DAY_SLACK = 5  # days early or late that a payment is still this bill's
NAMED_SLACK = 14  # days, for one that has its name: late for a bill, either way for a plan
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


@dataclass(frozen=True, slots=True)
class Instalment:
    """One due date of a bill."""

    bill: Bill
    day: date

    def is_paid_by(self, expense: Expense) -> bool:
        """By its name and size, or by its very amount unless it is filed as something else."""
        bill, late = self.bill, (expense.day - self.day).days
        if not bill.amount <= 2 * expense.amount <= 4 * bill.amount:
            return False
        unlike = expense.note and expense.category not in ("", bill.category)
        if expense.amount == bill.amount and abs(late) <= DUE_DAY_SLACK and not unlike:
            return True
        earliest = NAMED_SLACK if bill.role == "plan" else DUE_DAY_SLACK
        latest = DUE_DAY_SLACK if bill.schedule.unit == "week" else NAMED_SLACK
        return -earliest <= late <= latest and _is_named(bill, expense)


def _is_named(bill: Bill, expense: Expense) -> bool:
    """With other words beside the name it must be nearer in size: gym shoes are not the gym."""
    name, note = payee(bill.name), payee(expense.note)
    if name == note:
        return True
    small, large = sorted((bill.amount, expense.amount))
    return 3 * large <= 4 * small and (_holds(note, name) or _holds(name, note))


def _holds(text: str, part: str) -> bool:
    unspaced = part and all(east_asian_width(letter) == "W" for letter in part)
    return part in text if unspaced else bool(part) and set(part.split()) <= set(text.split())


def settled_by(expense: Expense, unpaid: Iterable[Instalment]) -> Instalment | None:
    """The instalment that this expense pays: one that was due before one to come, nearest first."""
    paid = (due for due in unpaid if due.is_paid_by(expense))
    return min(
        paid, key=lambda due: (due.day > expense.day, abs(due.day - expense.day)), default=None
    )
