"""What every model is given and what it answers. Amounts are minor units."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Generic, Literal, TypeVar

from model.bills import Bill, Instalment
from model.expense import Expense
from model.forecast.spending import Spending
from model.period import Period, Span

FitT = TypeVar("FitT")


@dataclass(frozen=True, slots=True)
class Gap:
    """Unlogged days that the user has accounted for."""

    span: Span
    answer: Literal["usual", "lump", "nothing"]


@dataclass(frozen=True, slots=True)
class History:
    """All that a fit for `period` may see."""

    period: Period
    expenses: Sequence[Expense]  # dated before the period, oldest first
    bills: Sequence[Bill] = ()  # the repeating ones
    gaps: Sequence[Gap] = ()
    decimals: int = 2  # of the ledger's currency
    bills_known: bool = True  # a replay has the bills' payments but not the bills themselves


@dataclass(frozen=True, slots=True)
class Situation:
    """The running period on the evening of `today`."""

    spending: Spending
    today: date
    unpaid: Sequence[Instalment] = ()  # of announced bills and plans, overdue ones included
    gaps: Sequence[Gap] = ()
    dismissed: frozenset[str] = frozenset()  # keys of found payments: "not this month"


@dataclass(frozen=True, slots=True)
class Due:
    """A payment that the projection still expects."""

    key: str  # the same for this payment in every projection of the period
    name: str  # the note, or the category where there is none
    category: str
    amount: int
    day: date
    source: Literal["bill", "plan", "found"]
    ask: bool = False  # found, large and overdue: worth one "Paid, or not this month?"

    @classmethod
    def of(cls, instalment: Instalment) -> "Due":
        bill, day = instalment.bill, instalment.day
        key = f"{bill.role}:{bill.id}:{day}"
        return cls(key, bill.name, bill.category, bill.amount, day, bill.role)


@dataclass(frozen=True, slots=True)
class Projection:
    """`total` = `spent` + `committed` + `everyday`; it is the median outcome."""

    spent: int
    everyday: int  # the estimated rest
    due: tuple[Due, ...] = ()
    # The outcome's distribution as (probability, total), rising; empty if the model has none.
    quantiles: tuple[tuple[float, int], ...] = ()
    since: date | None = None  # logging began on this day, too late for a whole period
    days_logged: int = 0  # days of this period, up to today, that count as known
    days_unknown: int = 0  # of a silence that nobody has accounted for; nothing stands for them
    periods_seen: int = 0  # whole past periods behind the fit
    silent_since: date | None = None  # the first day of an unusual silence that reaches today
    weights: Mapping[str, float] = field(default_factory=dict)  # "regression", "running_mean"

    @property
    def committed(self) -> int:
        return sum(due.amount for due in self.due)

    @property
    def total(self) -> int:
        return self.spent + self.committed + self.everyday

    @property
    def range(self) -> tuple[int, int] | None:
        """The totals between which the period ends four times in five."""
        levels = dict(self.quantiles)
        return (levels[0.1], levels[0.9]) if levels else None


@dataclass(frozen=True, slots=True)
class Model(Generic[FitT]):
    """`fit` is heavy and runs once a period; `project` is light and runs for every message.

    A fit is a frozen dataclass of plain values, stored as JSON beside `version`.
    """

    name: str
    version: int
    fit_type: type[FitT]
    fit: Callable[[History], FitT]
    project: Callable[[FitT, Situation], Projection]
