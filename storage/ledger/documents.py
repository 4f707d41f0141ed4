"""Small typed records of which a ledger has one each, such as its settings."""

from dataclasses import replace
from typing import Any, ClassVar, Protocol, TypeVar

from sqlalchemy import bindparam, delete, insert
from sqlmodel import col, select

from storage.codec import decode, encode
from storage.database import Database
from storage.ledger.tables import DocumentRow

_ALL = select(DocumentRow.key, DocumentRow.body)
_PUT = insert(DocumentRow).prefix_with("OR REPLACE")
_DROP = delete(DocumentRow).where(col(DocumentRow.key) == bindparam("key"))


class Document(Protocol):
    """A frozen dataclass. `KEY` and the field names are part of the stored format."""

    KEY: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]


D = TypeVar("D", bound=Document)


class Documents:
    def __init__(self, database: Database) -> None:
        self._db = database

    def find(self, kind: type[D]) -> D | None:
        def load() -> D | None:
            body = self._bodies().get(kind.KEY)
            return None if body is None else decode(kind, body)

        return self._db.cached(kind, load)

    def get(self, kind: type[D]) -> D:
        """The stored record, or else one with its defaults."""
        return self.find(kind) or kind()

    def put(self, document: Document) -> None:
        body, bodies = encode(document), self._bodies()
        if bodies.get(document.KEY) != body:
            self._db.execute(_PUT, {"key": document.KEY, "body": body})
            bodies[document.KEY] = body
        self._db.cache[type(document)] = document

    def change(self, kind: type[D], **changes: Any) -> None:
        self.put(replace(self.get(kind), **changes))

    def drop(self, kind: type[Document]) -> None:
        if self._bodies().pop(kind.KEY, None):
            self._db.execute(_DROP, {"key": kind.KEY})
        self._db.cache.pop(kind, None)

    def _bodies(self) -> dict[str, str]:
        return self._db.cached("documents", lambda: dict(self._db.execute(_ALL).all()))
