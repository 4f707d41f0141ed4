"""Where things lie in the data folder, and the signs of life that a running bot leaves there."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from storage.errors import Busy
from storage.locks import locked

Pulse = Literal["polled", "interrupted", "ticked"]


@dataclass(frozen=True, slots=True)
class DataFolder:
    root: Path

    @property
    def service(self) -> Path:
        return self.root / "service.sqlite3"

    def ledger(self, chat: int) -> Path:
        """Each has a folder, so that it moves in one step together with its write-ahead log."""
        return self.root / f"ledgers/{chat}/ledger.sqlite3"

    def databases(self) -> Iterator[Path]:
        yield from self.root.glob(self.service.name)
        yield from self.root.glob("ledgers/*/ledger.sqlite3")

    def chats(self) -> set[int]:
        names = (path.name for path in (self.root / "ledgers").iterdir())
        return {int(name) for name in names if name.removeprefix("-").isdecimal()}

    def prepare(self) -> None:
        """Make the folder, private to this Unix user."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.root / "ledgers").mkdir(mode=0o700, exist_ok=True)

    def claim(self) -> AbstractContextManager[None]:
        """Held by the one `monthend run` of this folder; raises `Busy` for a second."""
        return locked(self.root / "ledgers", patience=1)

    def is_claimed(self) -> bool:
        try:
            with locked(self.root / "ledgers", patience=0):
                return False
        except (Busy, FileNotFoundError) as error:
            return isinstance(error, Busy)

    def beat(self, pulse: Pulse, at: float) -> None:
        """A pulse is an empty file's time, which can be set even on a full disk."""
        path = self.root / pulse
        if not path.exists():
            path.touch(mode=0o600)
        os.utime(path, (at, at))

    def last(self, pulse: Pulse) -> float | None:
        path = self.root / pulse
        return path.stat().st_mtime if path.exists() else None
