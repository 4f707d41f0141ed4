"""The files that a ledger has taken in."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlmodel import col

from storage.database import Database
from storage.ledger.tables import ImportRow


class Import(NamedTuple):
    id: int
    name: str
    at: int
    rows: int


class Imports:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, name: str, at: int, rows: int) -> int:
        return self._db.execute(insert(ImportRow).values(name=name, at=at, rows=rows)).lastrowid

    def all(self) -> dict[int, Import]:
        """Newest first."""
        rows = self._db.execute(select(ImportRow).order_by(col(ImportRow.id).desc()))
        return {row.id: Import._make(row) for row in rows}

    def remove(self, import_id: int) -> None:
        self._db.execute(delete(ImportRow).where(col(ImportRow.id) == import_id))
