"""A regression as tables for a terminal. Print them with markup off: names come from a file."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, isinf, log10

from rich import box
from rich.table import Table

from bot.features.study.analysis import Analysis
from model.regression.least_squares import Regression
from model.regression.sample import CONSTANT, Interval
from model.regression.stepwise import ENTER_BELOW, REMOVE_ABOVE, Selection

MOST_RESIDUALS = 50  # rows of the table
DIGITS = 6


def as_tables(analysis: Analysis) -> Iterator[Table | str]:
    fit = analysis.fit
    if analysis.selection:
        yield from _selection(analysis.selection)
    yield f"{_equation(fit)}\n"
    yield from (f"Note: {note}\n" for note in analysis.notes)
    yield _estimates(fit)
    yield (
        f"{fit.sample.rows} rows, R² {_figure(fit.r_squared)}, adjusted R² "
        f"{_figure(fit.adjusted_r_squared)}, error variance {_figure(fit.error_variance)}\n"
    )
    yield from _significance(fit)
    if not fit.exact:
        yield from _residuals(analysis)
    if analysis.predictions:
        yield _predictions(analysis)


def _selection(selection: Selection) -> Iterator[Table | str]:
    start = ["start", ", ".join(selection.first.predictors) or "none", ""]
    yield f"Stepwise: enter below p = {ENTER_BELOW:.2f}, remove above p = {REMOVE_ABOVE:.2f}"
    yield _table(
        ["Step", "Predictor", "p", "R²"],
        [
            [*start, _figure(selection.first.r_squared)],
            *([s.action, s.predictor, _p(s.p), _figure(s.r_squared)] for s in selection.steps),
            *(["stays out", name, _p(p), ""] for name, p in selection.left_out.items()),
        ],
        text_columns=2,
    )


def _equation(fit: Regression) -> str:
    slopes = fit.coefficients
    terms = (
        f" {'-' if slopes[name] < 0 else '+'} {_figure(abs(slopes[name]))} {name}"
        for name in fit.predictors
    )
    return f"{fit.sample.response} = {_figure(slopes[CONSTANT])}{''.join(terms)}"


def _estimates(fit: Regression) -> Table:
    return _table(
        ["Term", "Estimate", f"{_level(fit)} interval", "Std. error", "t", "p"],
        (
            [
                name,
                _figure(e.value, _digits(e.interval)),
                _interval(e.interval),
                _figure(e.standard_error),
                "-" if e.t is None else _figure(e.t, 4),
                "-" if e.p is None else _p(e.p),
            ]
            for name, e in fit.estimates.items()
        ),
    )


def _significance(fit: Regression) -> Iterator[Table | str]:
    if not (test := fit.significance):
        return
    yield _table(
        ["Test", "Value", f"Critical at alpha {fit.alpha:g}", "p"],
        [
            [
                f"F({len(fit.predictors)}, {fit.freedom})",
                "infinite" if isinf(test.f) else _figure(test.f),
                _figure(test.f_critical),
                _p(test.p),
            ],
            ["R", _figure(test.r), _figure(test.r_critical), _p(test.p)],
        ],
    )
    yield f"The regression is {'' if test.significant else 'not '}significant.\n"


def _residuals(analysis: Analysis) -> Iterator[Table | str]:
    fit, residuals = analysis.fit, analysis.fit.residuals
    outliers = set(residuals.outliers)
    largest = sorted(range(fit.sample.rows), key=lambda row: -abs(residuals.values[row]))

    def cells(row: int) -> list[str]:
        interval = residuals.interval(row)
        return [
            str(analysis.lines[row]),
            _figure(fit.sample.observed[row], 15),
            _figure(residuals.values[row]),
            _interval(interval) if interval else "-",
            "outlier" if row in outliers else "",
        ]

    header = ["Line", fit.sample.response, "Residual", f"{_level(fit)} interval", ""]
    yield _table(header, map(cells, sorted(largest[:MOST_RESIDUALS])))
    if len(largest) > MOST_RESIDUALS:
        yield (
            f"These are the {MOST_RESIDUALS} largest of {len(largest)} residuals; --json has them "
            f"all. Outliers in all: {len(outliers)}.\n"
        )


def _predictions(analysis: Analysis) -> Table:
    level = _level(analysis.fit)
    return _table(
        ["At", "Prediction", f"Mean, {level}", f"New observation, {level}"],
        (
            [
                ", ".join(f"{name}={value:.15g}" for name, value in p.point.items()),
                _figure(p.value, _digits(p.mean)),
                _interval(p.mean),
                _interval(p.observation),
            ]
            for p in analysis.predictions
        ),
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(header):
        table.add_column(name, justify="left" if index < text_columns else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _level(fit: Regression) -> str:
    return f"{100 * (1 - fit.alpha):.12g}%"


def _figure(value: float, digits: int = DIGITS) -> str:
    return f"{value:.{digits}g}"


def _p(p: float) -> str:
    return f"{p:.3g}" if p > 1e-300 else "<1e-300"


def _interval(interval: Interval) -> str:
    return " to ".join(_figure(end, _digits(interval)) for end in interval)


def _digits(interval: Interval) -> int:
    """Enough to tell the ends of a narrow interval apart."""
    width = interval.high - interval.low
    return max(DIGITS, ceil(log10(max(map(abs, interval)) / width)) + 3) if width else DIGITS
