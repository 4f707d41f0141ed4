"""Numbers as files spell them: one decimal mark a file, any grouping, sign and currency."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from storage.files.currencies import is_currency
from storage.files.errors import Unclear
from storage.files.sheet import Stored
from storage.files.statement import DecimalMark
from storage.files.text import bare

_ALIKE = str.maketrans("23456789", "11111111")
_MARKS = str.maketrans("−–—‐‑’٫٬", "-----'.,")
_FIGURE = re.compile(
    r"(?P<before>\D*?)(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:[eE][-+]?\d{1,2})?)"
    r"(?:[.,]-*(?!\S))?(?P<after>\D*)"  # a whole amount may be written 12.- or 12,
)
_SIGNS = re.compile(r"[-+()▲△]")
_SIDE = re.compile(r"\b(?:(?P<out>dr|db|d|s|af)|cr|c|h|bij)\b\.?$", re.IGNORECASE)
_UNGROUP = str.maketrans("", "", ".,' ")
LONGEST = 60  # characters


def _pattern(point: str, group: str) -> re.Pattern[str]:
    grouped = rf"(?!0)\d{{1,3}}(?:[{group}' ]\d{{2,3}})*[{group}' ]\d{{3}}"  # India groups by two
    return re.compile(rf"({grouped}|\d*)(?:[{point}](\d+))?([eE].+)?")


_SPELLINGS: dict[DecimalMark, re.Pattern[str]] = {
    "point": _pattern(".", ","),
    "comma": _pattern(",", "."),
}
_PLAIN = {"point": re.compile(r"-?\d{1,20}(\.\d+)?"), "comma": re.compile(r"-?\d{1,20}(,\d+)?")}


class Figure(NamedTuple):
    digits: str  # with their marks
    negative: bool
    unit: str  # a currency's symbol or code, or empty
    side: str  # "out" for DR, "in" for CR, "plus" for that sign, or empty


def figure(cell: str) -> Figure | None:
    """Take apart `-$1,234.50`, `(12,50 €)` or `4.50 CR`; None if anything else is in the cell."""
    found = len(cell := bare(cell)) <= LONGEST and _FIGURE.fullmatch(cell.translate(_MARKS))
    if not found:
        return None
    before, digits, after = found.groups()
    if digits[0] == "." and before[-1:].isalpha():  # Rs.450
        digits = digits[1:]
    signs = "".join(_SIGNS.findall(before + after))
    unit, side = _SIGNS.sub("", f"{before} {after}").strip(), "plus" if signs == "+" else ""
    if not is_currency(unit) and (marker := _SIDE.search(unit)):
        unit, side = unit[: marker.start()].strip(), "out" if marker["out"] else "in"
    if signs not in ("", "+", "-", "()", "(-)", "▲", "△") or (unit and not is_currency(unit)):
        return None
    return Figure(digits, signs not in ("", "+") and not (side and signs == "()"), unit, side)


def number(cell: str, mark: DecimalMark) -> Decimal | None:
    if isinstance(cell, Stored):
        mark = "point"
    if _PLAIN[mark].fullmatch(cell):
        return Decimal(cell.replace(",", "."))
    parts = figure(cell)
    spelled = parts and _SPELLINGS[mark].fullmatch(parts.digits)
    if not parts or not spelled:
        return None
    whole, fraction, exponent = spelled.groups("")
    return Decimal(f"{'-' * parts.negative}{whole.translate(_UNGROUP)}.{fraction}{exponent}")


def numbers(cells: Sequence[str], mark: DecimalMark) -> list[Decimal | None]:
    return list(map(cache(lambda cell: number(cell, mark)), cells))


def is_number(cell: str) -> bool:
    return any(number(cell, mark) is not None for mark in _SPELLINGS)


def shapes(cells: Iterable[str]) -> Counter[str]:
    """The few ways in which a column spells its many numbers: 47.50 and 12.30 are both 11.10."""
    written = [cell for cell in cells if not isinstance(cell, Stored)]
    return Counter("\0".join(written).translate(_ALIKE).split("\0"))


def _marks(cell: str) -> list[DecimalMark]:
    """The marks under which the cell is a number; none if they make no difference."""
    readings = {mark: number(cell, mark) for mark in _SPELLINGS}
    if isinstance(cell, Stored) or readings["point"] == readings["comma"]:
        return []
    return [mark for mark, value in readings.items() if value is not None]


def proven_mark(spellings: Counter[str]) -> DecimalMark | None:
    """The decimal mark that most of the numbers cannot be read without."""
    votes: Counter[DecimalMark] = Counter()
    for shape, count in spellings.items():
        if len(marks := _marks(shape)) == 1:
            votes[marks[0]] += count
    return None if votes["point"] == votes["comma"] else votes.most_common(1)[0][0]


def open_mark(cells: Sequence[str], lines: Sequence[int]) -> Unclear | None:
    """The question to ask about the first number that depends on the decimal mark, if one does."""
    if not any(map(_marks, shapes(cells))):
        return None
    doubtful = ((line, cell) for line, cell in zip(lines, cells, strict=True) if _marks(cell))
    return next((Unclear("decimal", line, cell) for line, cell in doubtful), None)


def has_two_readings(cell: str) -> bool:
    return len(_marks(cell)) == 2
