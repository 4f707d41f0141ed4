"""Updates that Telegram has been told we have, until they are handled."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update
from sqlmodel import col

from storage.database import Database
from storage.service.tables import InboxRow

SET_ASIDE_DAYS = 30

_ID, _ASIDE = col(InboxRow.id), col(InboxRow.set_aside)
_ADD = insert(InboxRow)
_EXPIRE = delete(InboxRow).where(_ASIDE < bindparam("before"))
_REMOVE = delete(InboxRow).where(_ID == bindparam("which"), _ASIDE.is_(None))


class Waiting(NamedTuple):
    id: int
    body: str


class Inbox:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, updates: list[tuple[int, str]]) -> range:
        """Store (chat, body) pairs, and give their ids."""
        self._db.execute(_ADD, [{"chat": chat, "body": body} for chat, body in updates])
        (last,) = self._db.raw.execute("SELECT last_insert_rowid()").fetchone()
        return range(last - len(updates) + 1, last + 1)

    def waiting(self) -> list[Waiting]:
        rows = select(_ID, col(InboxRow.body)).where(_ASIDE.is_(None)).order_by(_ID)
        return [Waiting(*row) for row in self._db.execute(rows)]

    def remove(self, ids: Iterable[int]) -> None:
        if rows := [{"which": which} for which in ids]:
            self._db.execute(_REMOVE, rows)

    def set_aside(self, which: int, now: int) -> None:
        """Keep an update that cannot be handled for the host to look at, for a while."""
        self._db.execute(update(InboxRow).where(_ID == which).values(set_aside=now))

    def expire(self, now: int) -> None:
        self._db.execute(_EXPIRE, {"before": now - SET_ASIDE_DAYS * 86400})

    def remove_before(self, chat: int, which: int) -> None:
        self._db.execute(delete(InboxRow).where(col(InboxRow.chat) == chat, _ID < which))
