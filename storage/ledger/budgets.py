"""Budgets over time: each holds from the day it was set for until the next."""

from collections.abc import Callable
from datetime import date

from sqlalchemy import delete, insert
from sqlmodel import col, select

from model.period import Period
from storage.database import Database
from storage.ledger.tables import BudgetRow

OVERALL = ""
_ALL = select(col(BudgetRow.category), col(BudgetRow.since), col(BudgetRow.amount)).order_by(
    col(BudgetRow.since)
)


class Budgets:
    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, period: Period) -> dict[str, int]:
        """By category, with the whole period's under `OVERALL`."""
        latest = {name: amount for name, since, amount in self._rows() if since < period.end}
        return {name: amount for name, amount in latest.items() if amount}

    def set(self, category: str, period: Period, amount: int | None) -> None:
        later = (col(BudgetRow.category) == category) & (col(BudgetRow.since) >= period.start)
        self._db.execute(delete(BudgetRow).where(later))
        self._put(category, period.start, amount)

    def rescale(self, convert: Callable[[int], int]) -> None:
        for category, since, amount in self._rows():
            self._put(category, since, amount and convert(amount))

    def remove(self, category: str) -> None:
        self._db.execute(delete(BudgetRow).where(col(BudgetRow.category) == category))
        self._db.cache.pop("budgets", None)

    def merge(self, old: str, new: str) -> None:
        """From each date on, `new` has the sum of what the two had."""
        rows = [row for row in self._rows() if row[0] in (old, new)]
        self.remove(old)
        standing: dict[str, int] = {}
        for category, since, amount in rows:
            standing[category] = amount or 0
            self._put(new, since, sum(standing.values()) or None)

    def _put(self, category: str, since: date, amount: int | None) -> None:
        row = {"category": category, "since": since, "amount": amount}
        self._db.execute(insert(BudgetRow).prefix_with("OR REPLACE"), row)
        self._db.cache.pop("budgets", None)

    def _rows(self) -> list[tuple[str, date, int | None]]:
        return self._db.cached("budgets", lambda: list(self._db.execute(_ALL)))
