"""Files named on the command line, read as statements, histories or tables of numbers."""

import csv
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import Failure
from bot.features.imports.problems import explain
from model.expense import Expense
from model.money import Money
from storage.files import Choices, FileProblem, Statement, read_statement, unpack
from storage.files.statement import DateOrder, DecimalMark, Sign

DatesOption = Annotated[
    DateOrder | None,
    typer.Option("--dates", help="Day or month first, where the file leaves it open."),
]
ExpensesOption = Annotated[
    Sign | None,
    typer.Option("--expenses", help="The sign of spending, where the file leaves it open."),
]
DecimalOption = Annotated[
    DecimalMark | None,
    typer.Option("--decimal", help="The decimal mark, where the file leaves it open."),
]


@dataclass(frozen=True)
class NumberTable:
    header: list[str]
    rows: list[list[str]]
    lines: list[int]

    def numbers(self, column_name: str) -> list[float | None]:
        column = self.header.index(column_name)
        return [float(row[column]) if row[column] else None for row in self.rows]


def read_file(path: Path, choices: Choices, password: str | None = None) -> Statement:
    try:
        return read_statement(unpack(path.read_bytes(), password), choices)
    except FileProblem as error:
        raise Failure(f"{path}: {explain(error)}") from error


def load_history(
    path: Path,
    dates: DateOrder | None = None,
    expenses: Sign | None = None,
    decimal: DecimalMark | None = None,
) -> tuple[list[Expense], str]:
    statement = read_file(path, Choices(dates, expenses, decimal))
    currency = statement.currency or "USD"
    history = [
        Expense(row.day, Money.of(row.amount, currency).minor, row.category, row.note, row.role)
        for row in statement.rows
        if not row.skip and not row.outside
    ]
    return sorted(history, key=attrgetter("day")), currency


def load_table(path: Path, decimal: DecimalMark | None = None) -> NumberTable:
    header, *rows = csv.reader(path.read_text().splitlines())
    return NumberTable(header, rows, list(range(2, len(rows) + 2)))
