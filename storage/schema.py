"""Creating a database, and bringing one up to this release's format."""

import os
import sqlite3
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database import Database, explained
from storage.errors import Damaged, TooNew
from storage.locks import locked


@dataclass
class Schema:
    """A folder of Alembic migrations, each named `<revision>_<what>.py`."""

    migrations: Path

    @cached_property
    def revisions(self) -> list[str]:
        return sorted(path.name.partition("_")[0] for path in self.migrations.glob("[0-9]*.py"))

    def open(self, path: Path, patience: float) -> Database:
        if not path.exists():
            self._create(path, patience)
        database = Database(path, patience)
        try:
            revision = _revision(database)
            if revision not in self.revisions:
                raise TooNew(f"{path} was written by a newer monthend: upgrade this one")
            if revision != self.revisions[-1]:
                self._migrate(database)
        except BaseException:
            database.close()
            raise
        return database

    @cached_property
    def template(self) -> bytes:
        """An empty database. Copying it is far quicker than migrating each new file."""
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "template")
            path.touch()
            database = Database(path, patience=0)
            database.raw.execute("PRAGMA journal_mode = WAL")
            self._migrate(database)
            database.close()
            return path.read_bytes()

    def _create(self, path: Path, patience: float) -> None:
        """The file appears whole or not at all."""
        with explained(path):
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with locked(path.parent, patience):
                if path.exists():
                    return
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_bytes(self.template)
                sync(draft)
                draft.rename(path)
                sync(path.parent)
                sync(path.parent.parent)

    def _migrate(self, database: Database) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": database.connection})
        for option, value in {
            "script_location": Path(__file__).parent / "alembic",
            "version_locations": self.migrations,
            "path_separator": "newline",
        }.items():
            config.set_main_option(option, str(value).replace("%", "%%"))
        # With SQLAlchemy's transaction open, Alembic leaves the commit to `writing`.
        with database.writing():
            database.connection.exec_driver_sql("SELECT 1")
            command.upgrade(config, "head")


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _revision(database: Database) -> str:
    try:
        with explained(database.path):
            row = database.raw.execute("SELECT version_num FROM alembic_version").fetchone()
    except sqlite3.OperationalError:
        row = None
    if row is None:
        raise Damaged(f"{database.path}: not a monthend database")
    return str(row[0])
