"""The layouts of known apps and banks, from layouts.toml."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Literal

from storage.files.headers import read_header
from storage.files.statement import DateOrder, Sign
from storage.files.text import bare, fold
from storage.files.vocabulary import Field, Sense, Senses, listed


@dataclass(frozen=True, slots=True)
class Layout:
    name: str = ""
    has: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    dates: DateOrder | None = None
    expenses: Sign | None = None
    inflows: Literal["refund", "income"] | None = None
    currency: str | None = None
    only_spending: bool = False  # then no row is skipped

    def mark(self, column: Field, cell: str) -> Senses | None:
        """What this layout means by a cell, if it has a meaning of its own."""
        for pattern, senses in self.marks.get(column, {}).items():
            if fnmatchcase(bare(cell).casefold(), pattern):
                return frozenset(map(Sense, senses.split()))
        return None


GENERAL = Layout()
PLAIN = Layout("plain", expenses="positive", only_spending=True)
OWN = "monthend"  # the name of our export's layout
_PLAIN_HEADERS = {"date", "amount", "category"}
_BESIDE_PLAIN = (Field.CURRENCY, Field.MEMO, Field.OTHER, None)


@cache
def _known() -> list[tuple[frozenset[str], Layout]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [(frozenset(listed(t["has"])), Layout(name, **t)) for name, t in tables.items()]


def recognise(header: Collection[str]) -> Layout:
    names = set(map(fold, header))
    if known := next((layout for needed, layout in _known() if needed <= names), None):
        return known
    telling = {name for name in names if read_header(name).field not in _BESIDE_PLAIN}
    return PLAIN if telling == _PLAIN_HEADERS else GENERAL
