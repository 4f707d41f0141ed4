"""A ledger's categories, and which notes it has learned to file under them."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import col, select

from storage.database import Database
from storage.ledger.tables import CategoryRow, LessonRow

_ALL = select(CategoryRow.key, CategoryRow.id, CategoryRow.name, CategoryRow.moved_to)
_ADD = insert(CategoryRow)
_LESSON = select(LessonRow.category).where(col(LessonRow.payee) == bindparam("payee"))


@dataclass(frozen=True, slots=True)
class Category:
    id: int
    name: str
    moved_to: str | None = None


class Categories:
    def __init__(self, database: Database) -> None:
        self._db = database

    def by_key(self) -> dict[str, Category]:
        return self._db.cached(
            "categories", lambda: {key: Category(*rest) for key, *rest in self._db.execute(_ALL)}
        )

    def add(self, key: str, name: str) -> None:
        known = self.by_key()
        known[key] = Category(self._db.execute(_ADD, {"key": key, "name": name}).lastrowid, name)

    def revive(self, key: str, name: str) -> None:
        """Give a category this spelling, and make it its own again if it was merged."""
        row = update(CategoryRow).where(col(CategoryRow.key) == key)
        self._db.execute(row.values(name=name, moved_to=None))
        self._db.cache.pop("categories", None)

    def redirect(self, old: str, new: str) -> None:
        """What would be filed under `old` goes under `new` from now on."""
        moving = (col(CategoryRow.name) == old) | (col(CategoryRow.moved_to) == old)
        self._db.execute(update(CategoryRow).where(moving).values(moved_to=new))
        self._db.execute(
            update(LessonRow).where(col(LessonRow.category) == old).values(category=new)
        )
        self._db.cache.pop("categories", None)

    def lesson(self, payee: str) -> str | None:
        return self._db.execute(_LESSON, {"payee": payee}).scalar()

    def lessons(self) -> dict[str, str]:
        return dict(self._db.execute(select(LessonRow.payee, LessonRow.category)).all())

    def learn(self, payee: str, category: str) -> None:
        lesson = insert(LessonRow).prefix_with("OR REPLACE")
        self._db.execute(lesson.values(payee=payee, category=category))

    def learn_from_import(self, lessons: Mapping[str, str], import_id: int) -> None:
        """A file never overrules what the ledger already knows."""
        if lessons:
            self._db.execute(
                insert(LessonRow).prefix_with("OR IGNORE"),
                [{"payee": p, "category": c, "import_id": import_id} for p, c in lessons.items()],
            )

    def unlearn_import(self, import_id: int) -> None:
        self._db.execute(delete(LessonRow).where(col(LessonRow.import_id) == import_id))
