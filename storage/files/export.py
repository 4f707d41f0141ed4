"""A ledger as CSV or xlsx, in a form that reads back to the same values."""

import csv
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from io import BytesIO
from typing import NamedTuple, TextIO

from model.expense import Role
from model.money import Money, decimals

COLUMNS = (
    "date",
    "amount",
    "currency",
    "category",
    "note",
    "original_amount",
    "original_currency",
    "rate",
    "outside",
    "author",
    "role",
    "rate_date",
)

# A spreadsheet runs a CSV cell that begins with one of these as a formula, unless an apostrophe
# comes first. An apostrophe of the user's own gets one too, so that reading can always drop one.
_GUARDED = ("=", "+", "-", "@", "\t", "\r", "\n", " ", "'")


class Record(NamedTuple):
    day: date
    amount: Money
    category: str = ""
    note: str = ""
    original: Money | None = None
    rate: Decimal | None = None
    outside: bool = False
    author: str = ""
    role: Role = ""
    rate_day: date | None = None


def guard(text: str) -> str:
    return "'" + text if text.startswith(_GUARDED) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.startswith(_GUARDED, 1) else cell


def write_csv(records: Iterable[Record], out: TextIO) -> None:
    """Write to a stream that leaves line ends alone (`newline=""`): notes may hold their own."""
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    writer.writerows(map(_cells, records))


def write_xlsx(records: Iterable[Record]) -> bytes:
    from xlsxwriter import Workbook

    out = BytesIO()
    with Workbook(out, {"constant_memory": True}) as book:
        iso_date = book.add_format({"num_format": "yyyy-mm-dd"})
        figures = {n: book.add_format({"num_format": f"{0:.{n}f}"}) for n in (0, 2, 3)}
        sheet = book.add_worksheet("Expenses")
        sheet.set_column(0, len(COLUMNS) - 1, 16)
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        for row, record in enumerate(records, start=1):
            cells = _cells(record, str)  # a cell of text is never run as a formula
            sheet.write_datetime(row, 0, record.day, iso_date)
            amounts = {"amount": record.amount, "original_amount": record.original}
            for column, (name, cell) in enumerate(zip(COLUMNS, cells, strict=True)):
                if money := amounts.get(name):
                    sheet.write_number(row, column, money.major, figures[decimals(money.currency)])
                elif cell and name != "date":
                    sheet.write_string(row, column, cell)
    return out.getvalue()


def _cells(record: Record, text: Callable[[str], str] = guard) -> tuple[str, ...]:
    original = record.original
    return (
        record.day.isoformat(),
        f"{record.amount.major:f}",
        record.amount.currency,
        text(record.category),
        text(record.note),
        f"{original.major:f}" if original else "",
        original.currency if original else "",
        "" if record.rate is None else f"{record.rate:f}",
        "yes" if record.outside else "",
        text(record.author),
        record.role,
        record.rate_day.isoformat() if record.rate_day else "",
    )
