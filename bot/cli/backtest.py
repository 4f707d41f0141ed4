"""`monthend backtest`: what the bot would have said on each evening of a history."""

import csv
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from bot.cli.histories import DatesOption, DecimalOption, ExpensesOption, load_history
from model.expense import Expense
from model.money import Money, decimals

if TYPE_CHECKING:
    from rich.table import Table

    from model.forecast.interface import Model
    from model.forecast.scoreboard import Score

COLUMNS = ("file", "day", "projection", "low", "high")
SMALLEST_ERROR = 1e-4  # one perfect history must not take a geometric mean to zero
LEGEND = """\
Error: the mean miss over every day but a month's last, as a share of spending.
In range: days on which the range held the month's total; 80% is right.
False alarms: months within a budget of 1.1 × the median of the last six, but projected over it.
Early warnings: months over that budget, and projected so three or more days before."""


class Source(NamedTuple):
    name: str  # as it was given
    expenses: list[Expense]
    currency: str


def backtest(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Spending histories, in any format of `import`."),
    ],
    model: Annotated[Literal["hybrid", "classic"], typer.Option(help="The model.")] = "hybrid",
    rows: Annotated[
        bool, typer.Option("--rows", help="Print each day's projection as CSV instead.")
    ] = False,
    payday: Annotated[int, typer.Option(min=1, max=31, help="The day a month begins on.")] = 1,
    dates: DatesOption = None,
    expenses: ExpensesOption = None,
    decimal: DecimalOption = None,
) -> None:
    """Replay histories day by day, and score the projections against plain methods."""
    from model.forecast.catalogue import BASELINES, MODELS

    sources = [Source(name, *load_history(Path(name), dates, expenses, decimal)) for name in files]
    if rows:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(COLUMNS)
        for source in sources:
            writer.writerows(_rows(source, MODELS[model], payday))
    else:
        _print_scoreboard(sources, [MODELS[model], *BASELINES.values()], payday)


def _rows(source: Source, model: "Model[Any]", payday: int) -> Iterator[list[str]]:
    from model.forecast.replay import replay

    def plain(minor: int | None) -> str:
        return "" if minor is None else f"{Money(minor, source.currency).major:f}"

    for day, projection in replay(model, source.expenses, payday, decimals(source.currency)):
        low, high = projection.range or (None, None)
        yield [source.name, day.isoformat(), plain(projection.total), plain(low), plain(high)]


def _print_scoreboard(sources: list[Source], models: list["Model[Any]"], payday: int) -> None:
    from rich.console import Console
    from rich.progress import track

    from model.forecast.scoreboard import scoreboard

    stderr = Console(stderr=True)
    boards = [
        (source.name, scoreboard(source.expenses, models, payday, decimals(source.currency)))
        for source in track(sources, "Replaying", console=stderr, transient=stderr.is_terminal)
    ]
    for name, scores in boards:
        if not scores:
            typer.echo(f"{name} has no whole month to score.")
    if scored := [(name, scores) for name, scores in boards if scores]:
        console = Console()
        if len(scored) > 1:
            console.print(_errors_by_file(scored))
        console.print(_summary([scores for _, scores in scored]))
        typer.echo(LEGEND)


def _errors_by_file(boards: Sequence[tuple[str, Sequence["Score"]]]) -> "Table":
    from rich.markup import escape

    table = _table("Error by file", "File", "Months", *map(_name, boards[0][1]))
    for name, scores in boards:
        errors = (f"{score.error:.1%}" for score in scores)
        table.add_row(escape(Path(name).stem), str(scores[0].periods), *errors)
    return table


def _summary(boards: Sequence[Sequence["Score"]]) -> "Table":
    """Each history counts once, however long it is."""
    title = f"Months scored: {sum(scores[0].periods for scores in boards)}"
    table = _table(title, "Model", "Error", "Bias", "In range", "False alarms", "Early warnings")
    for scores in zip(*boards, strict=True):
        table.add_row(
            _name(scores[0]),
            f"{geometric_mean(max(score.error, SMALLEST_ERROR) for score in scores):.1%}",
            _mean(score.bias for score in scores),
            _mean(score.coverage for score in scores),
            _mean(score.false_alarms for score in scores),
            _mean(score.early_warnings for score in scores),
        )
    return table


def _table(title: str, label: str, *figures: str) -> "Table":
    from rich.box import SIMPLE_HEAD
    from rich.table import Column, Table

    columns = (Column(figure, justify="right") for figure in figures)
    return Table(Column(label, overflow="fold"), *columns, title=title, box=SIMPLE_HEAD)


def _name(score: "Score") -> str:
    return score.model.replace("_", " ")


def _mean(shares: Iterable[float | None]) -> str:
    known = [share for share in shares if share is not None]
    return f"{fmean(known):.1%}" if known else "-"
