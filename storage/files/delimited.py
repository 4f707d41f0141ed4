"""CSV and its relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import TYPE_CHECKING

from storage.files.errors import Refusal, Unreadable
from storage.files.sheet import MAX_LINES, TITLE_ROWS, Sheet, check_size

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = "\t;,|"  # of two that fit equally, the first is less likely to be part of a value
MAX_TEXT_LINES = 4 * MAX_LINES  # a note may hold line breaks
_SAMPLE = 2**16  # characters
_MANY = 5  # separators in a line; more are no better a sign
_QUOTED = re.compile('"[^"]*"')


def read_delimited(text: str) -> Sheet:
    lines = list(islice(StringIO(text, newline=""), MAX_TEXT_LINES + 1))
    if len(lines) > MAX_TEXT_LINES:
        raise Unreadable(Refusal.TOO_MANY_ROWS)
    separator = _separator(text)
    check_size(0, text.count(separator))
    try:
        rows = list(islice(_split(lines, separator), MAX_LINES + 1))
        check_size(len(rows))
        if len(rows) == len(lines):
            return Sheet(rows, range(1, len(rows) + 1), separator=separator)
        numbered = dict(_numbered(lines, separator))
    except csv.Error as error:
        raise Unreadable(Refusal.DAMAGED) from error
    return Sheet(list(numbered.values()), list(numbered), separator=separator)


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str) -> str:
    """The one that most of the first lines have equally often. csv.Sniffer trips over titles."""
    lines = _QUOTED.sub("", text[:_SAMPLE]).splitlines()[: 2 * TITLE_ROWS]

    def regularity(separator: str) -> int:
        counts = Counter(line.count(separator) for line in lines)
        return max((min(n, _MANY) * alike**2 for n, alike in counts.items()), default=0)

    return max(SEPARATORS, key=regularity)


def _numbered(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its first line. A quote left open does not swallow the rows after it."""
    reader, start = _split(lines, separator), 0
    for row in reader:
        spanned = lines[start : reader.line_num]
        if len(spanned) == 1 or _well_quoted(spanned, separator):
            yield start + 1, row
        else:
            for number, line in enumerate(spanned, start + 1):
                yield number, next(_split([line], separator))
        start = reader.line_num


def _well_quoted(lines: list[str], separator: str) -> bool:
    try:
        next(_split(lines, separator, strict=True))
    except csv.Error:
        return False
    return True
