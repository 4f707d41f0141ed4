"""When each ledger next needs looking at. Only a hint: the ledger itself knows what is due."""

from collections.abc import Mapping
from typing import Literal, get_args

from sqlalchemy import bindparam, delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col

from storage.database import Database
from storage.service.tables import ChatRow

Note = Literal["due", "seen", "mail", "secret_from"]
AT_ONCE = 0  # a due time that has always come

_ID, _DUE, _SECRET = col(ChatRow.id), col(ChatRow.due), col(ChatRow.secret_from)
_DUE_NOW = select(_ID).where(_DUE <= bindparam("now")).order_by(_DUE)
_NEW = insert(ChatRow)
_SET = {
    name: _NEW.on_conflict_do_update(index_elements=["id"], set_={name: _NEW.excluded[name]})
    for name in get_args(Note)
}


class Agenda:
    def __init__(self, database: Database) -> None:
        self._db = database

    def due(self, now: int) -> list[int]:
        return list(self._db.execute(_DUE_NOW, {"now": now}).scalars())

    def chats(self) -> set[int]:
        return set(self._db.execute(select(_ID)).scalars())

    def seen_since(self, instant: int) -> list[int]:
        return list(self._db.execute(select(_ID).where(col(ChatRow.seen) >= instant)).scalars())

    def with_mail(self) -> list[int]:
        return list(self._db.execute(select(_ID).where(col(ChatRow.mail).is_(True))).scalars())

    def secrets(self) -> dict[int, int | None]:
        """By chat: the user whose next message is a password."""
        return dict(self._db.execute(select(_ID, _SECRET).where(_SECRET.is_not(None))).all())

    def note(self, name: Note, by_chat: Mapping[int, int | None]) -> None:
        if by_chat:
            self._db.execute(_SET[name], [{"id": c, name: value} for c, value in by_chat.items()])

    def remove(self, chat: int) -> None:
        self._db.execute(delete(ChatRow).where(_ID == chat))
