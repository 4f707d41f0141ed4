"""A study as a folder: its tables as CSV, its plots, and one page that ties them together."""

import csv
from collections.abc import Iterable, Sequence
from html import escape
from io import StringIO
from typing import NamedTuple

from bot.features.study import Report
from model.forecast.classic import FIRST_RELIABLE_DAY, LAST_REGRESSION_DAY
from model.forecast.classic_matrix import DAYS
from model.forecast.classic_outliers import PUBLISHED
from model.forecast.study import Study
from model.money import decimals
from model.regression.sample import CONSTANT

PAGE = "index.html"

_TEMPLATE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
  body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: auto; padding: 1rem }}
  figure {{ margin: 2rem 0 }}
  img {{ width: 100% }}
  th, td {{ padding: .2rem 1.5rem .2rem 0; text-align: left }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
_METHOD = (
    "The classic hybrid predicts a month's total by a regression on its days so far, through day "
    f"{LAST_REGRESSION_DAY}, and by their running mean after that. Neither is reliable before day "
    f"{FIRST_RELIABLE_DAY}."
)


class Sheet(NamedTuple):
    name: str
    about: str
    rows: Sequence[Sequence[object]]  # the header first


def study_files(study: Study, report: Report, source: str, currency: str) -> dict[str, bytes]:
    """Each file's content, by its name."""
    sheets = _sheets(study, currency)
    return {
        PAGE: _page(study, report, sheets, source, currency).encode(errors="replace"),
        **{sheet.name: _csv(sheet.rows).encode() for sheet in sheets},
        **{plot.name: plot.png for plot in report.plots},
    }


def _sheets(study: Study, currency: str) -> list[Sheet]:
    def amount(value: float) -> str:
        return f"{value:.{decimals(currency)}f}"

    matrix, days = study.matrix, range(1, DAYS + 1)
    columns = [f"day_{n}" for n in days]
    months = zip(matrix.periods, matrix.days, matrix.totals, strict=True)
    terms = zip([CONSTANT, *columns], study.coefficients.tolist(), strict=True)
    curves = zip(days, study.regression_curve, study.running_mean_curve, strict=True)
    return [
        Sheet(
            "matrix.csv",
            f"spending by month and day in {currency}, before outliers are treated",
            [["month", *columns, "total"]]
            + [[p.start, *map(amount, [*row, total])] for p, row, total in months],
        ),
        Sheet(
            "coefficients.csv",
            "the regression after each day",
            [["term", *(f"after_day_{n}" for n in days)], *([term, *row] for term, row in terms)],
        ),
        Sheet(
            "treatments.csv",
            "the six outlier treatments, best first",
            [["detector", "fill", "summed_absolute_error"]]
            + [[*treatment, amount(error)] for treatment, error in study.treatments.items()],
        ),
        Sheet(
            "correlations.csv",
            "the two curves; a cell is empty where the predictions do not vary",
            [["day", "regression", "running_mean"], *curves],
        ),
    ]


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _page(study: Study, report: Report, sheets: list[Sheet], source: str, currency: str) -> str:
    body = [f"<p>{_METHOD}</p>", _list(map(escape, report.findings))]
    if errors := study.errors:
        since = study.matrix.periods[-errors.months].start
        body += [
            "<h2>Fitted and unseen months</h2>",
            f"<p>Mean absolute error as a share of spending, since {since:%B %Y}. <i>Fitted</i> "
            "uses coefficients from all the months; <i>unseen</i>, only from those before each "
            "month, as a real projection must.</p>",
            _table(
                ["Hybrid, fitted", "Hybrid, unseen", "Running mean alone"],
                [[f"{e:.1%}" for e in (errors.fitted, errors.unseen, errors.running_mean)]],
            ),
        ]
    treatments = [
        [*treatment, f"{error:,.0f}" + (" (the method's own)" if treatment == PUBLISHED else "")]
        for treatment, error in study.treatments.items()
    ]
    body += [
        "<h2>Outlier treatments</h2>",
        _table(["Detector", "Fill", f"Summed absolute error ({currency})"], treatments),
        "<h2>Plots</h2>",
        *(
            f'<figure><img src="{name}" alt="{escape(caption)}">'
            f"<figcaption>{escape(caption)}</figcaption></figure>"
            for name, caption, _ in report.plots
        ),
        "<h2>Tables</h2>",
        _list(f'<a href="{name}">{name}</a>: {escape(about)}' for name, about, _ in sheets),
    ]
    return _TEMPLATE.format(title=escape(f"Study of {source}"), body="\n".join(body))


def _list(items: Iterable[str]) -> str:
    return "\n".join(["<ul>", *(f"<li>{item}</li>" for item in items), "</ul>"])


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    lines = [line("th", header), *(line("td", row) for row in rows)]
    return "\n".join(["<table>", *lines, "</table>"])
