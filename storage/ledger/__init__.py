"""A ledger is one chat's SQLite file. Use its parts inside `db.writing()` or `db.reading()`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from storage.database import Database
from storage.ledger.bills import Bills
from storage.ledger.budgets import Budgets
from storage.ledger.categories import Categories
from storage.ledger.documents import Documents
from storage.ledger.expenses import Expenses
from storage.ledger.imports import Imports
from storage.ledger.outbox import Outbox
from storage.ledger.questions import Questions
from storage.ledger.settings import Settings
from storage.schema import Schema

SCHEMA = Schema(Path(__file__).parent / "migrations")


class Ledger:
    def __init__(self, database: Database) -> None:
        self.db = database
        self.documents = Documents(database)
        self.expenses = Expenses(database, self.documents)
        self.bills = Bills(database, self.documents)
        self.budgets = Budgets(database)
        self.categories = Categories(database)
        self.imports = Imports(database)
        self.questions = Questions(database)
        self.outbox = Outbox(database)

    @property
    def settings(self) -> Settings:
        return self.documents.get(Settings)

    def configure(self, **changes: Any) -> None:
        self.documents.put(replace(self.settings, **changes))

    def shut_out(self) -> None:
        """The chat refuses our messages: drop those waiting, and push none until it writes."""
        self.configure(blocked=True)
        self.outbox.clear()
