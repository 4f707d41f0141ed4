"""The table of transactions on a sheet: below the titles, with a field for each useful column."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, zip_longest

from storage.files.columns import BLANKS, MONEY, Places, find_columns
from storage.files.currencies import is_currency
from storage.files.days import is_date, looks_like_date
from storage.files.errors import Refusal, Unreadable
from storage.files.figures import is_number
from storage.files.headers import Header, read_header
from storage.files.layouts import GENERAL, PLAIN, Layout, recognise
from storage.files.sheet import TITLE_ROWS, Sheet
from storage.files.statement import Fault, Problem
from storage.files.text import bare, fold
from storage.files.vocabulary import Field, Sense, labels, senses_in

SAMPLE = 60  # rows that show what a column holds
MAX_WIDTH = 200  # columns that are looked at
_CUT_NUMBER = re.compile(r"[^.,]*\d\n\d+(\.\d+)?\W?")  # 4,50 or 1,200.00 split at its comma


@dataclass(frozen=True, slots=True)
class Table:
    layout: Layout
    lines: Sequence[int]
    columns: Mapping[Field, Sequence[str]]
    problems: list[Problem] = field(default_factory=list)
    unit: str = ""  # the currency that the header or a title gives to all amounts
    separator: str = ""
    day_first: bool = False  # by the language of its headers

    def __getitem__(self, column: Field) -> Sequence[str]:
        return self.columns.get(column) or [""] * len(self.lines)

    def __contains__(self, column: Field) -> bool:
        return column in self.columns

    def first_filled(self, *names: Field) -> Sequence[str]:
        """For each row, the first of these columns' cells that is not blank."""
        cells, *others = [self[name] for name in names if name in self] or [self[names[0]]]
        for other in others:
            cells = [b if a.strip() in BLANKS else a for a, b in zip(cells, other, strict=True)]
        return cells

    def where(self, kept: Sequence[object]) -> "Table":
        columns = {name: list(compress(cells, kept)) for name, cells in self.columns.items()}
        return replace(self, lines=list(compress(self.lines, kept)), columns=columns)


def table_of(layout: Layout, records: Sequence[tuple[int, dict[Field, str]]]) -> Table:
    """From a format that names its fields in each record, which comes with its line."""
    names = {Field.AMOUNT}.union(*{tuple(record) for _, record in records})
    columns = {name: [record.get(name, "") for _, record in records] for name in names}
    return Table(layout, [line for line, _ in records], columns)


def find_table(sheets: Sequence[Sheet]) -> Table:
    """The transactions of all sheets that have a header, or else of the first that has any."""
    headed = {index: at for index, s in enumerate(sheets) if (at := _header_row(s)) is not None}
    tables, refusal = [], Unreadable(Refusal.NO_TABLE)
    for index in headed or range(len(sheets)):
        try:
            tables.append(_table(sheets[index], headed.get(index)))
        except Unreadable as unreadable:
            refusal = unreadable
    if not tables:
        raise refusal
    return _joined(tables if headed else tables[:1])


def _header_row(sheet: Sheet) -> int | None:
    """The row near the top that names most fields, a date or an amount among them."""
    scores, dated = {}, 0
    for index, row in enumerate(sheet.rows[:TITLE_ROWS]):
        if any(map(looks_like_date, row[:MAX_WIDTH])):
            dated += 1
            continue
        fields = {read_header(cell).field for cell in row[:MAX_WIDTH]} - {None}
        vital = bool(fields & {Field.DATE, Field.POSTED}) + bool(fields & {*MONEY})
        names = sum(1 for cell in row if cell.strip())
        if vital == 2 or (vital and names > 1 and not dated and not any(map(is_number, row))):
            scores[index] = vital, len(fields)
    return max(scores, key=scores.__getitem__, default=None)


def _first_transaction(sheet: Sheet) -> int:
    for index, row in enumerate(sheet.rows[:TITLE_ROWS]):
        dates = list(map(looks_like_date, row[:MAX_WIDTH]))
        if any(dates) and any(is_number(c) and not d for c, d in zip(row, dates, strict=False)):
            return index
    raise Unreadable(Refusal.NO_TABLE)


def _table(sheet: Sheet, header_at: int | None) -> Table:
    start = _first_transaction(sheet) if header_at is None else header_at + 1
    names = sheet.rows[start - 1][:MAX_WIDTH] if header_at is not None else []
    rows, lines = sheet.rows[start:], sheet.lines[start:]
    sample = _sample(rows, names)
    header = [*map(read_header, names), *[Header()] * (len(sample) - len(names))]
    layout = recognise(names) if names else GENERAL
    places = find_columns(header, sample, layout)

    slipped = _slipped(rows, len(names), places) if names and sheet.separator else []
    columns = {
        name: [row[index] if index < len(row) else "" for row in rows]
        for name, index in places.items()
    }
    if fold(sheet.name) in labels("types"):
        columns.setdefault(Field.DIRECTION, [sheet.name] * len(rows))

    units = [header[places[name]].unit for name in MONEY if name in places]
    if any(units):
        columns.pop(Field.CURRENCY, None)  # it is that of another amount, paid abroad
    unit = next(filter(None, units), "") or _title_unit(sheet.rows[:start])
    problems = [Problem(lines[index], Fault.CELLS, rows[index][-1]) for index in slipped]
    day_first = any(each.day_first for each in header)
    table = Table(layout, lines, columns, problems, unit, sheet.separator, day_first)
    left_out = {*slipped, *_totals(rows, table.first_filled(Field.DATE, Field.POSTED))}
    return table.where([i not in left_out for i in range(len(rows))]) if left_out else table


def _sample(rows: list[list[str]], names: list[str]) -> list[Sequence[str]]:
    """Columns of cells from all over the table, without its footers if other rows have dates."""
    spread = [row[:MAX_WIDTH] for row in rows[:: len(rows) // SAMPLE + 1]]
    dated = [row for row in spread if any(map(looks_like_date, row))]
    return [cells[1:] for cells in zip_longest(names, *(dated or spread), fillvalue="")]


def _slipped(rows: list[list[str]], width: int, places: Places) -> list[int]:
    """The rows in which an unquoted separator has pushed cells into the wrong columns."""
    lengths = Counter(map(len, rows))
    if max(lengths, default=0) <= width:
        return []
    usual = max(width, lengths.most_common(1)[0][0])
    amounts = [places[name] for name in MONEY if name in places]
    return [
        index
        for index, row in enumerate(rows)
        if len(row) > width
        if "".join(row[usual:]).strip()
        or any(_CUT_NUMBER.fullmatch("\n".join(row[at : at + 2])) for at in amounts)
    ]


def _totals(rows: list[list[str]], dates: Sequence[str]) -> list[int]:
    """Only a row without a date can be a total: Total also sells petrol."""
    odd = {cell for cell in set(dates) if not cell[:1].isdigit() and not is_date(cell)}
    return [
        index
        for index in compress(range(len(rows)), map(odd.__contains__, dates))
        if senses_in(fold(" ".join(rows[index]))) & {Sense.TOTAL, Sense.CORRECTION}
    ]


def _title_unit(titles: list[list[str]]) -> str:
    """The currency in a title such as `Currency: EUR`."""
    for row in titles:
        name, *rest = [part.strip() for cell in row for part in bare(cell).split(":")] or [""]
        if read_header(name).field is Field.CURRENCY and is_currency(unit := "".join(rest)):
            return unit
    return ""


def _joined(tables: list[Table]) -> Table:
    if len(tables) == 1:
        return tables[0]
    columns = {
        name: [cell for table in tables for cell in table[name]]
        for name in {name for table in tables for name in table.columns}
    }
    if len({table.unit for table in tables}) > 1:
        columns[Field.CURRENCY] = [c or t.unit for t in tables for c in t[Field.CURRENCY]]
    first = max(tables, key=lambda table: bool(table.layout.name))
    sorted_by_sheet = first.layout is PLAIN and Field.DIRECTION in columns  # Expenses, Income
    return replace(
        first,
        layout=GENERAL if sorted_by_sheet else first.layout,
        lines=[line for table in tables for line in table.lines],
        columns=columns,
        problems=[problem for table in tables for problem in table.problems],
    )
