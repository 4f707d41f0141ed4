"""One SQLite file: its connection, its transactions, and what is cached between them."""

import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from storage.errors import Busy, Damaged, StorageError, Unwritable
from storage.locks import locked

T = TypeVar("T")

_FAULTS: dict[int, type[StorageError]] = {
    sqlite3.SQLITE_BUSY: Busy,
    sqlite3.SQLITE_CANTOPEN: Unwritable,
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_FULL: Unwritable,
    sqlite3.SQLITE_IOERR: Unwritable,
    sqlite3.SQLITE_NOTADB: Damaged,
    sqlite3.SQLITE_READONLY: Unwritable,
}

# Else the driver searches for an adapter for each NULL, which takes a fifth of a large insert.
sqlite3.register_adapter(type(None), lambda none: none)

# A short log is soon overwritten in place, which syncs faster than a file that grows.
_PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 100"

# All files share one engine, so that each statement is compiled once and not once per ledger.
_opening: ContextVar[sqlite3.Connection] = ContextVar("opening")
_ENGINE: Engine = create_engine(
    "sqlite://", creator=_opening.get, poolclass=NullPool, hide_parameters=True
)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what SQLite and the system say about a file into a `StorageError`."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if fault := _FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF):
            raise fault(f"{path}: {cause}") from error
        raise
    except OSError as error:
        raise Unwritable(f"{path}: {error.strerror}") from error


class Database:
    def __init__(self, path: Path, patience: float) -> None:
        self.path = path
        self.cache: dict[Hashable, Any] = {}
        self._folder = path.parent
        self._patience = patience  # seconds to wait for another writer
        self._version = 0
        self._durable: bool | None = None
        with explained(path):
            self.raw = sqlite3.connect(
                f"{path.absolute().as_uri()}?mode=rw",
                uri=True,
                isolation_level=None,
                timeout=patience,
            )
            _opening.set(self.raw)
            self.connection = _ENGINE.connect()
        self.execute = self.connection.execute
        self.raw.executescript(_PRAGMAS)
        self.raw.create_function("casefold", 1, str.casefold, deterministic=True)

    @contextmanager
    def writing(self, durable: bool = True) -> Iterator[None]:
        """One transaction. Unless `durable`, it outlives a crash but perhaps not a power cut.

        The folder's lock also covers the checkpoint that may follow a commit, which SQLite's own
        lock does not: before 3.51.3 that could race with another writer.
        """
        with explained(self.path), locked(self._folder, self._patience):
            if durable != self._durable:
                self.raw.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            with self._transaction("BEGIN IMMEDIATE"):
                yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One consistent view, which holds up no writer."""
        with explained(self.path), self._transaction("BEGIN"):
            yield

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A part of a transaction that is undone alone if it raises."""
        self.raw.execute("SAVEPOINT attempt")
        try:
            yield
        except BaseException:
            self.cache.clear()
            if self.raw.in_transaction:  # a full disk has already rolled everything back
                self.raw.execute("ROLLBACK TO attempt")
            raise
        finally:
            if self.raw.in_transaction:
                self.raw.execute("RELEASE attempt")

    @contextmanager
    def trial(self) -> Iterator[None]:
        """A part of a transaction that is always undone."""
        with self.attempt():
            yield
            self.cache.clear()
            self.raw.execute("ROLLBACK TO attempt")

    def survives(self, error: Exception) -> bool:
        """Whether the transaction can go on after an attempt that failed so."""
        return self.raw.in_transaction and not isinstance(error, DBAPIError | sqlite3.Error)

    def cached(self, key: Hashable, load: Callable[[], T]) -> T:
        """A value that is kept until another connection writes, or its owner drops the key."""
        if key not in self.cache:
            self.cache[key] = load()
        value: T = self.cache[key]
        return value

    def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger."""
        with explained(self.path), locked(self._folder, self._patience):
            self.raw.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self.raw.execute(begin)
        try:
            (version,) = self.raw.execute("PRAGMA data_version").fetchone()
            if version != self._version:
                self._version = version
                self.cache.clear()
            yield
            self.raw.commit()
        except BaseException:
            self.cache.clear()
            self.raw.rollback()
            raise
