"""All ledgers of a data folder, of which only the recently used are open."""

import resource
import shutil
from pathlib import Path

from storage.database import explained
from storage.folder import DataFolder
from storage.ledger import SCHEMA, Ledger
from storage.locks import locked
from storage.schema import sync

MAX_OPEN = 200
SPARE_DESCRIPTORS = 180  # for connections and workers; an open ledger holds three


class Shelf:
    """A ledger may be closed by any later `open`, so keep none across an `await`."""

    def __init__(self, folder: DataFolder, patience: float) -> None:
        self._folder = folder
        self._patience = patience
        descriptors, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        self._room = max(4, min(MAX_OPEN, (descriptors - SPARE_DESCRIPTORS) // 3))
        self._open: dict[int, Ledger] = {}

    def has(self, chat: int) -> bool:
        return chat in self._open or self._folder.ledger(chat).exists()

    def has_entries(self, chat: int) -> bool:
        if not self.has(chat):
            return False
        ledger = self.open(chat)
        with ledger.db.reading():
            return ledger.expenses.exist() or bool(ledger.bills.standing())

    def open(self, chat: int) -> Ledger:
        """The chat's ledger, made if need be."""
        ledger = self._open.pop(chat, None)
        if ledger is None:
            if len(self._open) >= self._room:
                self.put_away(next(iter(self._open)))
            ledger = Ledger(SCHEMA.open(self._folder.ledger(chat), self._patience))
        self._open[chat] = ledger
        return ledger

    def put_away(self, chat: int) -> None:
        if ledger := self._open.pop(chat, None):
            ledger.db.close()

    def close(self) -> None:
        for chat in list(self._open):
            self.put_away(chat)

    def erase(self, chat: int) -> None:
        home = self._home(chat)
        if home.exists():
            with explained(home), locked(home, self._patience):
                # The log goes first: beside a later ledger of the same name it would be replayed.
                for log in home.glob("*-wal"):
                    log.unlink()
                shutil.rmtree(home)
                sync(home.parent)

    def move(self, chat: int, to: int) -> None:
        """Whatever ledger `to` has is erased."""
        self.erase(to)
        home = self._home(chat)
        with explained(home), locked(home, self._patience):
            home.rename(self._home(to))
            sync(home.parent)

    def _home(self, chat: int) -> Path:
        self.put_away(chat)
        return self._folder.ledger(chat).parent
