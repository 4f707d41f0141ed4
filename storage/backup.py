"""A consistent, verified copy of a data folder, taken while the bot may be writing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from storage.database import explained
from storage.errors import Damaged, StorageError
from storage.folder import DataFolder
from storage.schema import sync


def back_up(folder: DataFolder, target: DataFolder) -> Iterator[StorageError | None]:
    """Copy each database in turn, yielding its fault or none.

    The service database goes first. An update that is in neither its inbox nor a ledger's copy
    therefore arrived after the backup began, and one that is in both has its receipt.
    """
    target.prepare()
    for source in folder.databases():
        try:
            _copy(source, target.root / source.relative_to(folder.root))
        except StorageError as fault:
            yield fault
        else:
            yield None


def _copy(source: Path, copy: Path) -> None:
    draft = copy.with_suffix(".new")
    try:
        with explained(source):
            copy.parent.mkdir(mode=0o700, exist_ok=True)
            draft.touch(mode=0o600)
            with (
                closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=rw", uri=True)) as old,
                closing(sqlite3.connect(draft)) as new,
            ):
                old.backup(new)
                sound = new.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                if not (sound and new.execute("SELECT 1 FROM sqlite_master").fetchall()):
                    raise Damaged(f"{source}: it fails SQLite's integrity check")
            draft.rename(copy)
            sync(copy.parent)
    finally:
        draft.unlink(missing_ok=True)
