"""What the bot has asked and not yet been told. A button names a question by its id."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlmodel import col

from storage.codec import decode, encode
from storage.database import Database
from storage.ledger.documents import D, Document
from storage.ledger.tables import QuestionRow

_ID, _USER = col(QuestionRow.id), col(QuestionRow.user)
_UNTIL, _UPLOAD = col(QuestionRow.listens_until), col(QuestionRow.upload)
_LISTENING = select(_USER, _ID, col(QuestionRow.kind), _UNTIL).where(_UNTIL.is_not(None))
_EXPIRE = delete(QuestionRow).where(col(QuestionRow.expires) <= bindparam("now"))


class Listening(NamedTuple):
    question_id: int
    kind: str
    until: int


class Questions:
    def __init__(self, database: Database) -> None:
        self._db = database

    def ask(
        self, question: Document, source: str, user: int, expires: int, upload: bytes | None = None
    ) -> int:
        row = {"kind": question.KEY, "body": encode(question), "source": source, "user": user}
        row |= {"expires": expires, "upload": upload}
        return self._db.execute(insert(QuestionRow), row).lastrowid

    def find(self, question_id: int, kind: type[D], now: int) -> tuple[D, int] | None:
        """The question and whom it was put to, while it is open."""
        row = self._db.execute(
            select(col(QuestionRow.body), _USER).where(
                _ID == question_id,
                col(QuestionRow.kind) == kind.KEY,
                col(QuestionRow.expires) > now,
            )
        ).first()
        return (decode(kind, row.body), row.user) if row else None

    def of_kind(self, kind: type[D], now: int) -> dict[int, D]:
        """The open ones by id, oldest first."""
        alike = (col(QuestionRow.kind) == kind.KEY) & (col(QuestionRow.expires) > now)
        rows = self._db.execute(select(_ID, col(QuestionRow.body)).where(alike).order_by(_ID))
        return {row.id: decode(kind, row.body) for row in rows}

    def kind_of(self, question_id: int) -> str | None:
        return self._db.execute(select(col(QuestionRow.kind)).where(_ID == question_id)).scalar()

    def asked_of(self, question_id: int) -> int | None:
        return self._db.execute(select(_USER).where(_ID == question_id)).scalar()

    def upload(self) -> bytes:
        """The file of the newest question that has one."""
        content = select(_UPLOAD).where(_UPLOAD.is_not(None)).order_by(_ID.desc()).limit(1)
        return self._db.execute(content).scalar() or b""

    def revise(self, question_id: int, question: Document) -> None:
        self._db.execute(
            update(QuestionRow).where(_ID == question_id).values(body=encode(question))
        )

    def close(self, question_id: int) -> None:
        self._close(_ID == question_id)

    def close_uploads(self) -> None:
        self._close(_UPLOAD.is_not(None))

    def close_from(self, source: str) -> None:
        """Close those that a message raised; with an empty `source`, all."""
        self._close(col(QuestionRow.source).startswith(source, autoescape=True))

    def expire(self, now: int) -> None:
        self._db.execute(_EXPIRE, {"now": now})
        self._db.cache.pop("listening", None)

    def listening(self) -> dict[int, Listening]:
        """By user: the one question that their next message may answer."""
        return self._db.cached(
            "listening",
            lambda: {row.user: Listening._make(row[1:]) for row in self._db.execute(_LISTENING)},
        )

    def listen(self, question_id: int, user: int, until: int) -> None:
        self.stop_listening(user)
        self._db.execute(update(QuestionRow).where(_ID == question_id).values(listens_until=until))
        self._db.cache.pop("listening", None)

    def stop_listening(self, user: int) -> None:
        if self.listening().pop(user, None):
            self._db.execute(update(QuestionRow).where(_USER == user).values(listens_until=None))

    def _close(self, which: ColumnElement[bool]) -> None:
        self._db.execute(delete(QuestionRow).where(which))
        self._db.cache.pop("listening", None)
