"""`monthend regress`: multiple regression on any table."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.failure import Failure
from bot.cli.histories import DecimalOption, NumberTable, load_table
from bot.cli.study import write_folder

if TYPE_CHECKING:
    from bot.features.study.analysis import Analysis

NO_COLUMNS = "none"
PIPE_WIDTH = 1000  # characters; a file or a pipe gets each row of a table on one line


def regress(
    file: Annotated[Path, typer.Argument(help="A table whose header names its columns.")],
    response: Annotated[str, typer.Option(metavar="COLUMN", help="The column to explain.")],
    predictors: Annotated[
        str | None, typer.Option(metavar="A,B", help="Unless given, all other columns.")
    ] = None,
    stepwise: Annotated[
        bool, typer.Option("--stepwise", help="Select among the predictors, starting from all.")
    ] = False,
    start: Annotated[
        str | None,
        typer.Option(metavar="A,B", help=f"Select stepwise from these, or from '{NO_COLUMNS}'."),
    ] = None,
    alpha: Annotated[float, typer.Option(help="The level of the tests and intervals.")] = 0.05,
    predict: Annotated[
        list[str] | None,
        typer.Option(metavar="A=1,B=2", help="A point to predict at; may be repeated."),
    ] = None,
    plots: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw the residuals and the plane here.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")] = False,
    decimal: DecimalOption = None,
) -> None:
    """Fit a multiple regression to any table, with tests, intervals and plots."""
    from bot.features.study.analysis import Request, analyse
    from model.regression.sample import RegressionError

    table = load_table(file, decimal)
    response = _column(response, table.header)
    if predictors is None:
        others = [name for name in table.header if name != response]
        passed_over = [name for name in others if not _has_digits(table, name)]
        chosen = [name for name in others if name not in passed_over]
    else:
        chosen, passed_over = _columns(predictors, table.header), []
    columns = {name: table.numbers(name) for name in [response, *chosen]}
    if not chosen:
        raise Failure(f"{file}: there is no column of numbers to explain '{response}' with")
    first = _columns(start, table.header) if start is not None else chosen if stepwise else None
    points = [_point(text, chosen) for text in predict or ()]
    request = Request(response, chosen, passed_over, alpha, first, points)
    try:
        analysis = analyse(columns, table.lines, request)
    except RegressionError as error:
        raise Failure(f"{file}: {error}") from error
    if plots:
        _draw(analysis, plots)
    _print(analysis, json)


def _has_digits(table: NumberTable, name: str) -> bool:
    column = table.header.index(name)
    return any(character.isdigit() for row in table.rows for character in row[column])


def _column(name: str, names: Sequence[str]) -> str:
    """The column of this name, or else the only one that differs from it in case alone."""
    if name in names:
        return name
    alike = [other for other in names if other.casefold() == name.strip().casefold()]
    if len(alike) != 1:
        raise Failure(f"'{name}' is not one of the columns {', '.join(names)}")
    return alike[0]


def _columns(text: str, names: Sequence[str]) -> list[str]:
    if text in names:
        return [text]
    if text == NO_COLUMNS:
        return []
    return list(dict.fromkeys(_column(name, names) for name in _split(text)))


def _point(text: str, predictors: Sequence[str]) -> dict[str, float]:
    """Read `x1=10,x2=50`, or `10,50` with one value for each predictor."""
    parts = _split(text)
    try:
        if all("=" in part for part in parts):
            pairs = (part.rpartition("=") for part in parts)
            return {_column(name, predictors): float(value) for name, _, value in pairs}
        return dict(zip(predictors, map(float, parts), strict=True))
    except ValueError:
        example = ",".join(f"{name}=1.5" for name in predictors)
        raise Failure(f"cannot read --predict {text}: write it like {example}") from None


def _split(text: str) -> list[str]:
    """Split at commas; double quotes protect a name that holds one."""
    return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))


def _draw(analysis: "Analysis", folder: Path) -> None:
    from bot.features.study.regression_plots import plane_plot, residual_plot
    from model.regression.plane import steepest_plane

    fit, response = analysis.fit, analysis.fit.sample.response
    lines = [str(line) for line in analysis.lines]
    files = {"residuals.png": residual_plot(fit, lines, "Line of the file", response)}
    if len(fit.predictors) >= 2:
        plane = steepest_plane(fit)
        files["plane.png"] = plane_plot(plane, [*plane.names, response])
    write_folder(folder, files)
    remark = "" if "plane.png" in files else "; a plane takes two predictors"
    typer.echo(f"Wrote {' and '.join(files)} to {folder}{remark}", err=True)


def _print(analysis: "Analysis", json: bool) -> None:
    from rich.console import Console

    from bot.features.study.regression_json import as_json
    from bot.features.study.regression_tables import as_tables

    if json:
        typer.echo(as_json(analysis))
        return
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    for part in as_tables(analysis):
        console.print(part, soft_wrap=isinstance(part, str))
