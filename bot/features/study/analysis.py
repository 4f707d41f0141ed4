"""A regression on a table's columns, with a note for everything awkward in them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from model.regression.least_squares import Prediction, Regression
from model.regression.sample import complete_rows
from model.regression.stepwise import Selection, stepwise

LINES_NAMED = 10
DROPPED_AS = {"constant": "is constant", "collinear": "is collinear with other predictors"}


@dataclass(frozen=True, slots=True)
class Request:
    response: str
    predictors: Sequence[str]
    passed_over: Sequence[str]  # columns that would be predictors if they held numbers
    alpha: float
    start: Sequence[str] | None  # of a stepwise selection; None for no selection
    points: Sequence[Mapping[str, float]]  # to predict at


@dataclass(frozen=True, slots=True)
class Analysis:
    fit: Regression
    lines: Sequence[int]  # of the file, one for each row of the fit
    notes: Sequence[str]
    selection: Selection | None
    predictions: Sequence[Prediction]


def analyse(
    columns: Mapping[str, Sequence[float | None]], lines: Sequence[int], request: Request
) -> Analysis:
    sample, rows = complete_rows(columns, request.response, request.predictors)
    selection = None if request.start is None else stepwise(sample, request.start, request.alpha)
    fit = selection.final if selection else Regression(sample, request.alpha)
    dropped = (selection.first if selection else fit).dropped
    notes = [
        *(f"'{name}' holds no numbers and is not a predictor." for name in request.passed_over),
        *_empty_cells(columns, lines),
        *(f"'{name}' {DROPPED_AS[reason]}, and was dropped." for name, reason in dropped.items()),
        *_missing_figures(fit),
    ]
    predictions = [fit.predict(point) for point in request.points]
    return Analysis(fit, [lines[row] for row in rows], notes, selection, predictions)


def _empty_cells(
    columns: Mapping[str, Sequence[float | None]], lines: Sequence[int]
) -> Iterator[str]:
    for name, cells in columns.items():
        empty = [str(line) for line, cell in zip(lines, cells, strict=True) if cell is None]
        if empty:
            where = f"line {empty[0]}" if len(empty) == 1 else f"lines {_some(empty)}"
            yield f"Rows where '{name}' is empty were left out: {where}."


def _some(names: Sequence[str]) -> str:
    more = len(names) - LINES_NAMED
    return ", ".join(names[:LINES_NAMED]) + (f" and {more} more" if more > 0 else "")


def _missing_figures(fit: Regression) -> Iterator[str]:
    if not fit.predictors:
        yield "No predictor is left, so there is no F test."
    if fit.exact:
        yield "The fit is exact: F is infinite, intervals have no width, and there are no t tests."
    elif fit.residuals.margins is None:
        yield "Residuals have no intervals: that takes one more row."
