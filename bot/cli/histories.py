"""Files named on the command line, read as statements, histories or tables of numbers."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import Failure
from bot.features.imports.problems import describe, excerpt, explain
from model.expense import Expense
from model.money import Money
from storage.files import (
    MAX_BYTES,
    Choices,
    FileProblem,
    Locked,
    Statement,
    Unclear,
    read_grid,
    read_statement,
    unpack,
)
from storage.files.figures import number
from storage.files.reader import Progress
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


FLAGS = {
    "dates": "--dates dmy or --dates mdy",
    "expenses": "--expenses negative or --expenses positive",
    "decimal": "--decimal point or --decimal comma",
}
SHOW_PROGRESS_FROM = 2**20  # bytes


@dataclass(frozen=True)
class NumberTable:
    path: Path
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    mark: DecimalMark

    def numbers(self, column_name: str) -> list[float | None]:
        """None for an empty cell."""
        column = self.header.index(column_name)
        values: list[float | None] = []
        for line, row in zip(self.lines, self.rows, strict=True):
            value = number(row[column], self.mark)
            if value is None and row[column].strip():
                cell = f"'{excerpt(row[column])}' in the column '{column_name}'"
                raise Failure(f"{self.path}, line {line}: {cell} is not a number")
            values.append(None if value is None else float(value))
        return values


def read_file(path: Path, choices: Choices, password: str | None = None) -> Statement:
    with _explained(path):
        content = _content(path, password)
        with _progress(path, len(content)) as progress:
            return read_statement(content, choices, progress)


def load_history(
    path: Path,
    dates: DateOrder | None = None,
    expenses: Sign | None = None,
    decimal: DecimalMark | None = None,
) -> tuple[list[Expense], str]:
    """The spending, oldest first, and its currency. What is left out goes to standard error."""
    statement = read_file(path, Choices(dates, expenses, decimal))
    currency = statement.currency or "USD"
    spent = [row for row in statement.rows if not row.skip and not row.outside]
    history = [
        Expense(row.day, Money.of(row.amount, currency).minor, row.category, row.note, row.role)
        for row in spent
        if row.currency in (None, currency)
    ]
    for problem in statement.problems:
        typer.echo(f"{path}: {describe(problem)}", err=True)
    if foreign := len(spent) - len(history):
        typer.echo(f"{path}: rows left out as they are not in {currency}: {foreign}", err=True)
    return sorted(history, key=attrgetter("day")), currency


def load_table(path: Path, decimal: DecimalMark | None = None) -> NumberTable:
    with _explained(path):
        grid = read_grid(_content(path, None), decimal)
    for line, row in zip(grid.lines, grid.rows, strict=True):
        if len(row) > len(grid.header):
            raise Failure(f"{path}, line {line}: more cells than the header has")
    return NumberTable(path, grid.header, grid.rows, grid.lines, grid.mark)


def _content(path: Path, password: str | None) -> bytes:
    """A ZIP's password is asked for, since an option would stay in the shell's history."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return unpack(data, password)
    except Locked:
        if password is not None:
            raise
    if sys.stdin.isatty():
        return unpack(data, typer.prompt("The ZIP's password", hide_input=True, err=True))
    return unpack(data, sys.stdin.readline().rstrip("\r\n"))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from error
    except Unclear as unclear:
        advice = f"Say so with {FLAGS[unclear.question]}."
        raise Failure(f"{path}: {explain(unclear)} {advice}") from unclear
    except Locked as locked:
        raise Failure(f"{path}: {explain(locked)} Give it on standard input.") from locked
    except FileProblem as problem:
        raise Failure(f"{path}: {explain(problem)}") from problem


@contextmanager
def _progress(path: Path, size: int) -> Iterator[Progress | None]:
    """A bar on a terminal, and a line a step in a log."""
    if size < SHOW_PROGRESS_FROM:
        yield None
    elif not sys.stderr.isatty():
        yield lambda done, total: typer.echo(f"Reading {path}: {done / total:.0%}", err=True)
    else:
        from rich.console import Console
        from rich.progress import Progress as Bars

        with Bars(console=Console(stderr=True), transient=True) as bars:
            task = bars.add_task("Reading", total=None)
            yield lambda done, total: bars.update(task, completed=done, total=total)
