"""Alembic's entry point for both kinds of database; `storage.schema` owns the transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
