"""Messages waiting to be sent, and receipts for the updates that have been handled."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col

from storage.codec import decode, encode
from storage.database import Database
from storage.ledger.tables import LetterRow, ReceiptRow

_KEY = col(ReceiptRow.key) == bindparam("receipt")
_RECEIPT = select(ReceiptRow).where(_KEY)
_NOT_TYPED = {"digest": None, "typed_on": None, "currency": None}
_SIGN = insert(ReceiptRow).on_conflict_do_update(
    set_={name: insert(ReceiptRow).excluded[name] for name in _NOT_TYPED}, index_elements=["key"]
)
_LINK = update(ReceiptRow).where(_KEY)
_POST = insert(LetterRow)
_FIRST = (
    select(col(LetterRow.id), col(LetterRow.body), col(LetterRow.content))
    .order_by(col(LetterRow.id))
    .limit(1)
)
_ANY = select(col(LetterRow.id)).limit(1)
_REMOVE = delete(LetterRow).where(col(LetterRow.id) == bindparam("which"))
_SUPERSEDE = delete(LetterRow).where(col(LetterRow.slot) == bindparam("which"))


@dataclass(frozen=True, slots=True)
class Letter:
    text: str
    buttons: tuple[tuple[tuple[str, str], ...], ...] = ()  # rows of (label, data)
    file_name: str | None = None
    silent: bool = False
    thread: int | None = None
    answers: str | None = None  # the receipt whose reply this is
    corrects: bool = False  # it takes the place of that receipt's earlier reply
    replaces: int | None = None  # the id of a message to edit


class Posted(NamedTuple):
    id: int
    letter: Letter
    content: bytes | None


class Typed(NamedTuple):
    """A message that was read for expenses, so that editing it corrects them."""

    digest: int  # of its text
    typed_on: date
    currency: str  # of an amount that names none


class Receipt(NamedTuple):
    typed: Typed | None
    reply_id: int | None


class Outbox:
    def __init__(self, database: Database) -> None:
        self._db = database

    def receipt(self, key: str) -> Receipt | None:
        row = self._db.execute(_RECEIPT, {"receipt": key}).first()
        if row is None:
            return None
        typed = Typed(row.digest, row.typed_on, row.currency) if row.currency else None
        return Receipt(typed, row.reply_id)

    def source_of(self, edited: str) -> str:
        """A source ends in its message's date, which an edit need not repeat exactly."""
        message, key = edited.rpartition(".")[0], col(ReceiptRow.key)
        alike = select(key).where(key.between(f"{message}.0", f"{message}.:"), ~key.contains(":"))
        return self._db.execute(alike.order_by(key.desc())).scalar() or edited

    def sign(self, key: str, typed: Typed | None = None) -> None:
        """A receipt that is signed again keeps its reply."""
        self._db.execute(_SIGN, {"key": key, **(typed._asdict() if typed else _NOT_TYPED)})

    def relabel(self, old: str, new: str) -> None:
        """Amounts that were typed without a currency were meant in `new`."""
        receipts = update(ReceiptRow).where(col(ReceiptRow.currency) == old)
        self._db.execute(receipts.values(currency=new))

    def post(self, letter: Letter, content: bytes | None = None, slot: str | None = None) -> None:
        """An unsent letter in the same `slot` is out of date, and gives way."""
        if slot:
            self._db.execute(_SUPERSEDE, {"which": slot})
        self._db.execute(_POST, {"body": encode(letter), "content": content, "slot": slot})
        self._db.cache["mail"] = True

    def has_mail(self) -> bool:
        return self._db.cached("mail", lambda: self._db.execute(_ANY).first() is not None)

    def has_file(self) -> bool:
        return self._db.execute(_ANY.where(col(LetterRow.content).is_not(None))).first() is not None

    def first(self) -> Posted | None:
        """The oldest letter; if it answers an edited message, as an edit of the first reply."""
        row = self._db.execute(_FIRST).first()
        if row is None:
            return None
        letter = decode(Letter, row.body)
        if letter.corrects and letter.answers and (receipt := self.receipt(letter.answers)):
            letter = replace(letter, replaces=receipt.reply_id)
        return Posted(row.id, letter, row.content)

    def sent(self, posted: Posted, message_id: int | None) -> None:
        self._db.execute(_REMOVE, {"which": posted.id})
        self._db.cache.pop("mail", None)
        if posted.letter.answers and message_id:
            self._db.execute(_LINK, {"receipt": posted.letter.answers, "reply_id": message_id})

    def clear(self) -> None:
        self._db.execute(delete(LetterRow))
        self._db.cache.pop("mail", None)
