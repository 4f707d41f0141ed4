"""Messages waiting to be sent, and receipts for the updates that have been handled."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update
from sqlmodel import col

from storage.codec import decode, encode
from storage.database import Database
from storage.ledger.tables import LetterRow, ReceiptRow

_KEY = col(ReceiptRow.key) == bindparam("receipt")
_RECEIPT = select(col(ReceiptRow.editable), col(ReceiptRow.reply_id)).where(_KEY)
_SIGN = insert(ReceiptRow)
_LINK = update(ReceiptRow).where(_KEY)
_POST = insert(LetterRow)
_FIRST = (
    select(col(LetterRow.id), col(LetterRow.body), col(LetterRow.content))
    .order_by(col(LetterRow.id))
    .limit(1)
)
_REMOVE = delete(LetterRow).where(col(LetterRow.id) == bindparam("which"))
_SUPERSEDE = delete(LetterRow).where(col(LetterRow.slot) == bindparam("which"))


@dataclass(frozen=True, slots=True)
class Letter:
    text: str
    buttons: tuple[tuple[tuple[str, str], ...], ...] = ()  # rows of (label, data)
    file_name: str | None = None
    silent: bool = False
    unprompted: bool = False  # replies go ahead of these
    thread: int | None = None
    answers: str | None = None  # a receipt: its reply is edited if there is one, else this is it
    replaces: int | None = None  # the id of a message to edit


class Posted(NamedTuple):
    id: int
    letter: Letter
    content: bytes | None


class Receipt(NamedTuple):
    editable: bool  # editing the message means correcting its expenses
    reply_id: int | None


class Outbox:
    def __init__(self, database: Database) -> None:
        self._db = database

    def receipt(self, key: str) -> Receipt | None:
        row = self._db.execute(_RECEIPT, {"receipt": key}).first()
        return Receipt(*row) if row else None

    def sign(self, key: str, editable: bool) -> None:
        self._db.execute(_SIGN, {"key": key, "editable": editable})

    def post(self, letter: Letter, content: bytes | None = None, slot: str | None = None) -> None:
        """An unsent letter in the same `slot` is out of date, and gives way."""
        if slot:
            self._db.execute(_SUPERSEDE, {"which": slot})
        self._db.execute(_POST, {"body": encode(letter), "content": content, "slot": slot})

    def first(self) -> Posted | None:
        row = self._db.execute(_FIRST).first()
        return Posted(row.id, decode(Letter, row.body), row.content) if row else None

    def sent(self, posted: Posted, message_id: int | None) -> None:
        self._db.execute(_REMOVE, {"which": posted.id})
        if posted.letter.answers and message_id:
            self._db.execute(_LINK, {"receipt": posted.letter.answers, "reply_id": message_id})

    def clear(self) -> None:
        self._db.execute(delete(LetterRow))
