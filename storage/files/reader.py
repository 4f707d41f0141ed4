"""From a file's bytes to a statement."""

import csv
from collections import Counter
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from io import StringIO

from storage.files.errors import Refusal, Unreadable
from storage.files.export import unguard
from storage.files.statement import Choices, Row, Statement

Progress = Callable[[int, int], None]
NO_CHOICES = Choices()


def read_statement(
    data: bytes, choices: Choices = NO_CHOICES, progress: Progress | None = None
) -> Statement:
    reader = csv.DictReader(StringIO(data.decode("utf-8-sig"), newline=""))
    if not {"date", "amount"} <= set(reader.fieldnames or ()):
        raise Unreadable(Refusal.NO_TABLE)
    rows = []
    seen: Counter[str] = Counter()
    for cells in reader:
        note = unguard(cells.get("note", ""))
        key = f"{cells['date']}/{cells['amount']}/{note}"
        seen[key] += 1
        day, amount = date.fromisoformat(cells["date"]), Decimal(cells["amount"])
        row = Row(reader.line_num, day, amount, cells.get("currency"), cells.get("category", ""))
        rows.append(row._replace(note=note, identity=f"{key}/{seen[key]}"))
    return Statement(rows, rows[0].currency if rows else None, "plain", [], Choices())
