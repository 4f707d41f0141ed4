"""Any table with a header, for its columns of numbers."""

from collections import Counter
from dataclasses import dataclass

from storage.files.errors import Refusal, Unreadable
from storage.files.figures import has_two_readings, is_number, open_mark, proven_mark, shapes
from storage.files.formats import read_sheets
from storage.files.sheet import TITLE_ROWS, Sheet, check_size
from storage.files.statement import DecimalMark
from storage.files.text import fold, tidy
from storage.files.vocabulary import Sense, labels


@dataclass(frozen=True, slots=True)
class Grid:
    header: list[str]  # no name is empty or repeated
    rows: list[list[str]]  # as wide as the header, unless a row has more in it
    lines: list[int]
    mark: DecimalMark


def read_grid(data: bytes, decimal: DecimalMark | None = None) -> Grid:
    """The first sheet that has numbers below a header, without titles, empty rows and totals."""
    for sheet in read_sheets(data):
        numbered = [(n, r) for n, r in zip(sheet.lines, sheet.rows, strict=True) if _filled(r)]
        if bounds := _bounds([row for _, row in numbered]):
            header_at, start, end = bounds
            return _grid(sheet, numbered[header_at][1], numbered[start:end], decimal)
    raise Unreadable(Refusal.NO_TABLE)


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip() and not cell.startswith("```"))


def _bounds(rows: list[list[str]]) -> tuple[int, int, int] | None:
    """Where the header is, and where the data begins and ends."""
    top = rows[:TITLE_ROWS]
    widest = max(map(_filled, top), default=0)
    wide = [index for index, row in enumerate(top) if 2 * _filled(row) > widest]
    start = next((index for index in wide[1:] if any(map(is_number, top[index]))), None)
    if start is None:
        return None
    header_at = max(range(start), key=lambda index: _filled(top[index]))
    below = range(header_at + 1, start + 1)
    start = next(index for index in below if any(map(is_number, top[index])))
    is_total = any(Sense.TOTAL in labels("phrases").get(fold(cell), ()) for cell in rows[-1])
    return header_at, start, len(rows) - is_total


def _grid(
    sheet: Sheet, names: list[str], body: list[tuple[int, list[str]]], chosen: DecimalMark | None
) -> Grid:
    width = max(index for index, name in enumerate(names) if name.strip()) + 1
    check_size(len(body), len(body) * width)
    lines = [line for line, _ in body]
    rows = [row if _filled(row[width:]) else (row + [""] * width)[:width] for _, row in body]
    seen: Counter[str] = Counter()
    header = []
    for index, cell in enumerate(names[:width], start=1):
        name = tidy(cell) or f"column {index}"
        seen[name] += 1
        header.append(name if seen[name] == 1 else f"{name} ({seen[name]})")

    cells = [cell for row in rows for cell in row]
    mark = proven_mark(shapes(cells)) or chosen
    cell_lines = [line for line, row in zip(lines, rows, strict=True) for _ in row]
    question = None if mark else open_mark(cells, cell_lines)
    # Spreadsheets separate with commas only where the decimal mark is a point.
    if question and not (sheet.separator == "," and has_two_readings(question.value)):
        raise question
    return Grid(header, rows, lines, mark or "point")
