"""An expense with all that the ledger keeps about it."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from model.expense import Expense, Role
from model.money import Money

# How the origin begins of an expense that a bill posted by itself, or at a tap on Paid.
POSTED, CONFIRMED = "bill.", "paid."


class Entry(NamedTuple):
    day: date
    amount: int  # minor units of the ledger's currency
    category: str
    note: str
    origin: str  # where it came from; unique, and kept after a deletion
    role: Role = ""
    original: Money | None = None  # as paid, if that was in another currency
    rate: Decimal | None = None
    rate_day: date | None = None
    author_id: int | None = None
    author: str = ""
    outside: bool = False  # of the budget and the fit
    deleted: bool = False
    bill_id: int | None = None  # with `due`, the instalment that it paid
    due: date | None = None
    import_id: int | None = None
    twin: str | None = None  # the origin of an imported row that was left out as its double
    heir: str | None = None  # the origin of the entry that it was deleted in favour of
    id: int = 0

    @property
    def expense(self) -> Expense:
        return Expense(self.day, self.amount, self.category, self.note, self.role)

    @property
    def stands_in(self) -> bool:
        """It was made from a bill, and gives way to the payment itself, typed or imported."""
        return self.origin.startswith((POSTED, CONFIRMED))

    @property
    def counts(self) -> bool:
        return not (self.outside or self.deleted)


def to_row(e: Entry) -> tuple[object, ...]:
    """As the driver takes it, in the table's order after `id`: large imports need the speed."""
    return (
        e.day.isoformat(),
        e.amount,
        e.category,
        e.note,
        e.role,
        e.origin,
        e.original and e.original.minor,
        e.original and e.original.currency,
        None if e.rate is None else f"{e.rate:f}",
        e.rate_day and e.rate_day.isoformat(),
        e.author_id,
        e.author,
        int(e.outside),
        int(e.deleted),
        e.bill_id,
        e.due and e.due.isoformat(),
        e.import_id,
        e.twin,
        e.heir,
    )


def from_row(row: Sequence[Any]) -> Entry:
    row_id, day, amount, category, note, role, origin, paid, paid_in, rate, *rest = row
    original, rate = paid_in and Money(paid, paid_in), rate and Decimal(rate)
    return Entry._make((day, amount, category, note, origin, role, original, rate, *rest, row_id))
