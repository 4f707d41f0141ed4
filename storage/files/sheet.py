"""A grid of text, whatever kind of file held it."""

from collections.abc import Sequence
from dataclasses import dataclass

from storage.files.errors import MAX_CELLS, MAX_ROWS, Refusal, Unreadable

TITLE_ROWS = 100  # a header is looked for among this many
MAX_LINES = MAX_ROWS + TITLE_ROWS


class Stored(str):
    """A workbook's number as Python writes it, whatever the style of numbers stored as text."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: list[list[str]]
    lines: Sequence[int]  # where each row begins in the file
    name: str = ""
    separator: str = ""  # empty unless the file is CSV


def check_size(rows: int, cells: int = 0) -> None:
    if rows > MAX_LINES:
        raise Unreadable(Refusal.TOO_MANY_ROWS)
    if cells > MAX_CELLS:
        raise Unreadable(Refusal.TOO_MANY_CELLS)
