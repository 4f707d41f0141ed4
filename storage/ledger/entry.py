"""An expense with all that the ledger keeps about it."""

from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import Row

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


def to_columns(entry: Entry) -> dict[str, Any]:
    columns = entry._asdict()
    del columns["id"], columns["original"]
    columns["original_amount"] = entry.original and entry.original.minor
    columns["original_currency"] = entry.original and entry.original.currency
    columns["rate"] = None if entry.rate is None else f"{entry.rate:f}"
    return columns


def from_row(row: Row[Any]) -> Entry:
    columns = row._asdict()
    amount, currency = columns.pop("original_amount"), columns.pop("original_currency")
    columns["rate"] = columns["rate"] and Decimal(columns["rate"])
    return Entry(**columns, original=currency and Money(amount, currency))
