import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from storage import ledger, service
from storage.errors import Busy, TooNew
from storage.ledger.tables import LedgerTable
from storage.schema import Schema
from storage.service.tables import ServiceTable

NEXT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"


def upgrade():
    op.create_table("extra", sa.Column("id", sa.Integer))
    op.execute("UPDATE document SET body = 'migrated'")
    {then}
"""


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def later_release(tmp_path, then):
    folder = shutil.copytree(ledger.SCHEMA.migrations, tmp_path / "migrations")
    (folder / "9000_next.py").write_text(NEXT.format(head=ledger.SCHEMA.revisions[-1], then=then))
    return Schema(folder)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "1/ledger.sqlite3"
    with closing(ledger.SCHEMA.open(path, patience=0)) as database, database.writing():
        ledger.Ledger(database).configure(currency="EUR")
    return path


@pytest.mark.parametrize(
    ("schema", "tables"), [(ledger.SCHEMA, LedgerTable), (service.SCHEMA, ServiceTable)]
)
def test_the_migrations_make_the_tables_that_the_code_declares(tmp_path, schema, tables):
    with closing(schema.open(tmp_path / "file", patience=0)) as database:
        context = MigrationContext.configure(database.connection)
        assert compare_metadata(context, tables.metadata) == []


def test_a_migration_that_fails_halfway_leaves_the_file_as_it_was(tmp_path, path):
    before = dump(path)
    with pytest.raises(ZeroDivisionError):
        later_release(tmp_path, then="1 / 0").open(path, patience=0)
    assert dump(path) == before


def test_a_file_is_migrated_on_opening_and_then_refused_untouched_by_this_release(tmp_path, path):
    later_release(tmp_path, then="pass").open(path, patience=0).close()
    assert any("migrated" in line for line in dump(path))
    before = path.read_bytes()
    with pytest.raises(TooNew):
        ledger.SCHEMA.open(path, patience=0)
    assert path.read_bytes() == before


def test_a_turn_is_synced_to_disk_also_after_a_write_that_was_not(path):
    with closing(ledger.SCHEMA.open(path, patience=0)) as database:
        with database.writing(durable=False):
            pass
        with database.writing():
            assert database.raw.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_a_file_has_one_writer_at_a_time_and_others_see_what_it_wrote(path):
    with (
        closing(ledger.SCHEMA.open(path, patience=0)) as one,
        closing(ledger.SCHEMA.open(path, patience=0)) as other,
    ):
        with other.reading():
            assert ledger.Ledger(other).settings.currency == "EUR"
        with one.writing():
            ledger.Ledger(one).configure(currency="JPY")
            with pytest.raises(Busy), other.writing():
                pass
        with other.reading():
            assert ledger.Ledger(other).settings.currency == "JPY"
