"""When each ledger next needs looking at. Only a hint: the ledger itself knows what is due."""

from collections.abc import Mapping

from sqlalchemy import bindparam, delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col

from storage.database import Database
from storage.service.tables import ChatRow

_ID, _DUE = col(ChatRow.id), col(ChatRow.due)
_DUE_NOW = select(_ID).where(bindparam("now") >= _DUE).order_by(_DUE)
_NEW = insert(ChatRow).values(secret=False)
_SET = {
    name: _NEW.on_conflict_do_update(index_elements=["id"], set_={name: _NEW.excluded[name]})
    for name in ("due", "seen", "secret")
}


class Agenda:
    def __init__(self, database: Database) -> None:
        self._db = database

    def due(self, now: int) -> list[int]:
        return list(self._db.execute(_DUE_NOW, {"now": now}).scalars())

    def seen_since(self, instant: int) -> list[int]:
        return list(self._db.execute(select(_ID).where(col(ChatRow.seen) >= instant)).scalars())

    def expecting_secrets(self) -> set[int]:
        return set(self._db.execute(select(_ID).where(col(ChatRow.secret))).scalars())

    def set_due(self, by_chat: Mapping[int, int | None]) -> None:
        self._set("due", by_chat)

    def set_seen(self, by_chat: Mapping[int, int]) -> None:
        self._set("seen", by_chat)

    def expect_secret(self, chat: int, expected: bool) -> None:
        self._set("secret", {chat: expected})

    def remove(self, chat: int) -> None:
        self._db.execute(delete(ChatRow).where(chat == _ID))

    def _set(self, name: str, by_chat: Mapping[int, object]) -> None:
        if by_chat:
            self._db.execute(_SET[name], [{"id": c, name: value} for c, value in by_chat.items()])
