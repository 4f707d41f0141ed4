"""What a column's header says that it holds."""

import re
from functools import lru_cache
from typing import NamedTuple

from storage.files.currencies import is_currency
from storage.files.text import bare, fold
from storage.files.vocabulary import Field, headers, phrases

BARE_CURRENCY = "¤"
LONGEST = 60  # characters
_PARTIAL = 100  # the rank of a header that is only partly known
_BRACKETED = re.compile(r"[(\[](.*?)[)\]]")
_UNIT = re.compile(
    r"(?:\b(?:in|en|em|w)\s+)?((?<![A-Za-z])[A-Z]{3}\b\$?|\b[Ee]uros?\b|[^\w\s/#.:*&'-]|人民币)"
)

# Of several fields that parts of one header name, the first applies: "Debit amount", "Fee amount".
_SPECIFIC_FIRST = (
    *(Field.BALANCE, Field.OTHER, Field.DATE, Field.DEBIT, Field.CREDIT, Field.AMOUNT),
    *(Field.CATEGORY, Field.PAYEE, Field.DESCRIPTION),
)


class Header(NamedTuple):
    name: str = ""  # folded
    field: Field | None = None
    rank: int = _PARTIAL  # lower is better
    unit: str = ""  # as in "Amount (EUR)"
    day_first: bool = False  # it is in a language whose dates are

    @property
    def is_exact(self) -> bool:
        return self.rank < _PARTIAL


@lru_cache(maxsize=2**12)
def read_header(cell: str) -> Header:
    if len(cell) > LONGEST:
        return Header()
    text, name = bare(cell), fold(cell)
    rest, unit = _split_unit(text)
    if name in headers():
        field, rank, day_first = headers()[name]
        return Header(name, field, rank, unit, day_first)
    if unit and not fold(rest):
        return Header(BARE_CURRENCY, Field.AMOUNT, _PARTIAL, unit)
    for shorter in (rest, _BRACKETED.sub(" ", rest)):
        if known := headers().get(fold(shorter)):
            return Header(name, known[0], known[1], unit, known[2])
    parts = phrases("header_parts").headings(name)
    if Field.DEBIT in parts and Field.CREDIT in parts:
        return Header(name, Field.AMOUNT, unit=unit)
    return Header(name, next((f for f in _SPECIFIC_FIRST if f in parts), None), unit=unit)


def _split_unit(text: str) -> tuple[str, str]:
    for found in (*_BRACKETED.finditer(text), *_UNIT.finditer(text)):
        if is_currency(unit := found[1].removeprefix("in ").strip()):
            return text.replace(found[0], " "), unit
    return text, ""
