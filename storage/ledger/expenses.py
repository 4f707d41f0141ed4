"""A ledger's expenses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, delete, func, insert, or_, select, update
from sqlalchemy.dialects import sqlite
from sqlmodel import col

from model.expense import Expense
from model.forecast.spending import Spending
from model.period import Period, Span
from storage.database import Database
from storage.ledger.documents import Documents
from storage.ledger.entry import Entry, from_row, to_row
from storage.ledger.fits import outdate
from storage.ledger.tables import ExpenseRow, LedgerTable

ALWAYS = Span(date.min, date.max)

_table = LedgerTable.metadata.tables[str(ExpenseRow.__tablename__)]
_ID, _DAY, _ORIGIN = col(ExpenseRow.id), col(ExpenseRow.day), col(ExpenseRow.origin)
_LIVE = col(ExpenseRow.deleted).is_(False)
_WITHIN = (_DAY >= bindparam("start")) & (_DAY < bindparam("end"))
_INSERT, _UPDATE = (
    str(statement.compile(dialect=sqlite.dialect(), column_keys=_table.c.keys()[1:]))
    for statement in (insert(_table), update(_table).where(_ID == bindparam("which")))
)
_ANY = select(_ID).where(_LIVE).limit(1)
_COUNTED = (
    select(*(_table.c[name] for name in Expense._fields))
    .where(_LIVE, _WITHIN, col(ExpenseRow.outside).is_(False))
    .order_by(_DAY, _ID)
)
_heir = _table.alias()
_ORPHANS = (
    select(_table)
    .outerjoin(_heir, _heir.c.origin == _table.c.heir)
    .where(_table.c.heir.is_not(None))
    .where(
        _heir.c.id.is_(None)
        | (
            _table.c.due.is_not(None)
            & (_heir.c.deleted | _heir.c.due.is_distinct_from(_table.c.due))
        )
    )
)


@dataclass(frozen=True, slots=True)
class Search:
    span: Span = ALWAYS
    category: str | None = None
    word: str = ""
    deleted: bool = False


class Expenses:
    def __init__(self, database: Database, documents: Documents) -> None:
        self._db = database
        self._documents = documents

    def add(self, entry: Entry) -> Entry:
        row_id = self._db.raw.execute(_INSERT, to_row(entry)).lastrowid or 0
        outdate(self._documents, entry.day)
        self._db.cache["any expense"] = True
        spending: Spending | None = self._db.cache.get("spending")
        if spending and entry.counts and entry.day in spending.period:
            spending.add(entry.expense)
        return entry._replace(id=row_id)

    def add_all(self, entries: Iterable[Entry]) -> None:
        self._db.raw.executemany(_INSERT, map(to_row, entries))
        self._changed(date.min)

    def save(self, entry: Entry) -> None:
        before = self.get(entry.id)
        self._db.raw.execute(_UPDATE, (*to_row(entry), entry.id))
        self._changed(min(entry.day, before.day if before else entry.day))

    def save_all(self, entries: Iterable[Entry]) -> None:
        self._db.raw.executemany(_UPDATE, ((*to_row(entry), entry.id) for entry in entries))
        self._changed(date.min)

    def remove(self, entry: Entry) -> None:
        """Leave no trace, for an entry that another replaces. A user's deletion is a flag."""
        self._db.execute(delete(_table).where(_ID == entry.id))
        self._changed(entry.day)

    def remove_import(self, import_id: int) -> None:
        self._db.execute(delete(_table).where(col(ExpenseRow.import_id) == import_id))
        self._changed(date.min)

    def recategorise(self, old: str, new: str) -> None:
        self._db.execute(update(_table).where(col(ExpenseRow.category) == old).values(category=new))
        self._changed(date.min)

    def exist(self) -> bool:
        return self._db.cached("any expense", lambda: self._db.execute(_ANY).first() is not None)

    def get(self, entry_id: int) -> Entry | None:
        return next(self._entries(select(_table).where(_ID == entry_id)), None)

    def from_source(self, prefix: str) -> list[Entry]:
        """Those whose origin begins so, deleted ones too, in the order of their arrival."""
        return list(self._entries(select(_table).where(_begins(prefix)).order_by(_ID)))

    def origins(self, prefix: str) -> set[str]:
        return set(self._db.execute(select(_ORIGIN).where(_begins(prefix))).scalars())

    def latest_by(self, author_id: int) -> Entry | None:
        # `NOT deleted` keeps SQLite on the author's index.
        live = col(ExpenseRow.deleted).is_not(True)
        theirs = select(_table).where(col(ExpenseRow.author_id) == author_id, live)
        return next(self._entries(theirs.order_by(_ID.desc()).limit(1)), None)

    def paying(self, due_within: Span) -> list[Entry]:
        """Those that paid an instalment due in these days, deleted ones too."""
        due = col(ExpenseRow.due)
        return list(
            self._entries(select(_table).where(due.between(due_within.start, due_within.last)))
        )

    def orphans(self) -> list[Entry]:
        """Those whose heir is gone, or no longer pays their instalment."""
        return list(self._entries(_ORPHANS))

    def within(self, span: Span = ALWAYS) -> Iterator[Entry]:
        """Oldest first."""
        live = select(_table).where(_LIVE, _DAY >= span.start, _DAY < span.end)
        return self._entries(live.order_by(_DAY, _ID))

    def page(self, search: Search, skip: int, size: int) -> list[Entry]:
        """Newest first."""
        found = select(_table).where(*_matching(search)).order_by(_DAY.desc(), _ID.desc())
        return list(self._entries(found.offset(skip).limit(size)))

    def tally(self, search: Search) -> tuple[int, int]:
        """How many there are, and their sum."""
        total = func.coalesce(func.sum(ExpenseRow.amount), 0)
        count, amount = self._db.execute(
            select(func.count(), total).where(*_matching(search))
        ).one()
        return count, amount

    def first_day(self) -> date | None:
        return self._db.execute(select(_DAY).where(_LIVE).order_by(_DAY).limit(1)).scalar()

    def counted(self, span: Span = ALWAYS) -> list[Expense]:
        """What budgets and fits see, oldest first."""
        rows = self._db.execute(_COUNTED, {"start": span.start, "end": span.end})
        return list(map(Expense._make, rows.all()))

    def spending(self, period: Period) -> Spending:
        """Kept up to date as expenses are added, so that a reply need not read the period again."""
        spending: Spending | None = self._db.cache.get("spending")
        if spending is None or spending.period != period:
            spending = self._db.cache["spending"] = Spending(period, self.counted(period))
        return spending

    def _entries(self, query: Select[Any]) -> Iterator[Entry]:
        return map(from_row, self._db.execute(query))

    def _changed(self, day: date) -> None:
        self._db.cache.pop("spending", None)
        self._db.cache.pop("any expense", None)
        outdate(self._documents, day)


def _begins(prefix: str) -> ColumnElement[bool]:
    return _ORIGIN.between(prefix, prefix + "\U0010ffff")  # unlike LIKE, a range uses the index


def _matching(search: Search) -> Iterator[ColumnElement[bool]]:
    yield col(ExpenseRow.deleted).is_(search.deleted)
    if search.deleted:
        yield _table.c.heir.is_(None)
    yield _DAY.between(search.span.start, search.span.last)
    if search.word or search.category is not None:
        in_note = func.instr(func.casefold(ExpenseRow.note), search.word.casefold()) > 0
        yield or_(col(ExpenseRow.category) == search.category, *[in_note] * bool(search.word))
