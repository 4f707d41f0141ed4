"""Announced bills and plans, and which of their instalments are still open."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from sqlalchemy import Executable, Row, bindparam, delete, func, insert, select, union, update
from sqlmodel import col

from model.bills import Bill, Instalment, Schedule
from model.period import Span
from storage.database import Database
from storage.ledger.documents import Documents
from storage.ledger.entry import POSTED
from storage.ledger.fits import outdate
from storage.ledger.tables import BillRow, ExpenseRow, SkipRow

_DUE, _SKIPPED = col(ExpenseRow.due), col(SkipRow.due)
# Deleting an expense that a bill posted skips that instalment; deleting another reopens it.
_CLOSES = col(ExpenseRow.deleted).is_not(True) | col(ExpenseRow.origin).startswith(POSTED)
_CLOSED: Executable = union(
    select(col(ExpenseRow.bill_id), _DUE).where(
        _DUE.between(bindparam("start"), bindparam("last")), _CLOSES
    ),
    select(col(SkipRow.bill_id), _SKIPPED).where(
        _SKIPPED.between(bindparam("start"), bindparam("last"))
    ),
)
_STANDING = select(BillRow).where(col(BillRow.dropped).is_(False)).order_by(col(BillRow.id))


@dataclass(frozen=True, slots=True)
class Standing:
    """A bill or plan with the ledger's notes on it."""

    bill: Bill
    origin: str
    author_id: int
    after_expense: int
    handled_until: date


class Bills:
    def __init__(self, database: Database, documents: Documents) -> None:
        self._db = database
        self._documents = documents

    def standing(self) -> dict[int, Standing]:
        return self._db.cached(
            "bills", lambda: {row.id: _standing(row) for row in self._db.execute(_STANDING)}
        )

    def repeating(self) -> list[Bill]:
        return [s.bill for s in self.standing().values() if s.bill.role == "bill"]

    def plans(self) -> list[Bill]:
        return [s.bill for s in self.standing().values() if s.bill.role == "plan"]

    def unpaid(self, span: Span, bills: Iterable[Bill] | None = None) -> list[Instalment]:
        """Of these bills, or of all; soonest first."""
        if bills is None:
            bills = [standing.bill for standing in self.standing().values()]
        due = [Instalment(bill, day) for bill in bills for day in bill.schedule.within(span)]
        if not due:
            return []
        closed = set(self._db.execute(_CLOSED, {"start": span.start, "last": span.last}))
        return sorted((d for d in due if (d.bill.id, d.day) not in closed), key=lambda d: d.day)

    def open_in(self, period: Span) -> list[Instalment]:
        """Those of a period, after the plans that are still unpaid from before it."""
        overdue = self.unpaid(Span(date.min, period.start), self.plans())
        return [*overdue, *self.unpaid(period)]

    def add(self, bill: Bill, origin: str, author_id: int) -> Bill:
        newest = select(func.coalesce(func.max(ExpenseRow.id), 0)).scalar_subquery()
        row = insert(BillRow).values(
            **_columns(bill),
            origin=origin,
            author_id=author_id,
            after_expense=newest,
            handled_until=bill.schedule.first,
            dropped=False,
        )
        bill_id = self._db.execute(row).lastrowid
        self._changed(bill)
        return self.standing()[bill_id].bill

    def save(self, bill: Bill) -> None:
        self._update(bill, **_columns(bill))
        self._changed(bill)

    def drop(self, bill: Bill) -> None:
        """Its origin is set free, so that editing a message back brings its plan back."""
        self._update(bill, dropped=True, origin=f"dropped:{bill.id}")
        self._changed(bill)

    def restore(self, bill_id: int, origin: str) -> Bill | None:
        """Unless another has taken its origin meanwhile."""
        row = update(BillRow).prefix_with("OR IGNORE").where(col(BillRow.id) == bill_id)
        if not self._db.execute(row.values(dropped=False, origin=origin)).rowcount:
            return None
        self._db.cache.pop("bills", None)
        self._changed(bill := self.standing()[bill_id].bill)
        return bill

    def mark_handled(self, bill: Bill, until: date) -> None:
        self._update(bill, handled_until=until)

    def skip(self, instalment: Instalment) -> None:
        self._db.execute(insert(SkipRow).values(bill_id=instalment.bill.id, due=instalment.day))

    def unskip(self, bill_id: int, day: date) -> bool:
        this = (col(SkipRow.bill_id) == bill_id) & (_SKIPPED == day)
        return bool(self._db.execute(delete(SkipRow).where(this)).rowcount)

    def _update(self, bill: Bill, **values: object) -> None:
        self._db.execute(update(BillRow).where(col(BillRow.id) == bill.id).values(**values))
        self._db.cache.pop("bills", None)

    def _changed(self, bill: Bill) -> None:
        self._db.cache.pop("bills", None)
        if bill.role == "bill":
            outdate(self._documents)


def _columns(bill: Bill) -> dict[str, Any]:
    columns = asdict(bill)
    del columns["id"]
    schedule: dict[str, Any] = columns.pop("schedule")
    return columns | schedule


def _standing(row: Row[Any]) -> Standing:
    schedule = Schedule(row.first, row.unit, row.every, row.until, row.monthday)
    bill = Bill(row.id, row.name, row.amount, row.category, schedule, row.posts_itself)
    return Standing(bill, row.origin, row.author_id, row.after_expense, row.handled_until)
