"""The published study and the regression toolkit, in words, tables and pictures.

Importing this is light: statsmodels and matplotlib load when a report is made.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from model.forecast.classic_matrix import month_matrix
from model.forecast.interface import History

if TYPE_CHECKING:
    from model.forecast.study import Study

MONTHS_NEEDED = 12  # before the chat offers the study


class Plot(NamedTuple):
    name: str  # of its file
    caption: str
    png: bytes


@dataclass(frozen=True, slots=True)
class Report:
    findings: tuple[str, ...]
    plots: tuple[Plot, ...]


def months_available(history: History) -> int:
    return len(month_matrix(history))


def study_report(history: History, currency: str) -> Report:
    """The study of a history with `MONTHS_NEEDED` months. It takes seconds: call it in a worker."""
    from model.forecast.study import study

    return report_on(study(month_matrix(history)), currency)


def report_on(study: "Study", currency: str) -> Report:
    from bot.features.study.findings import findings
    from bot.features.study.plots import plots

    return Report(tuple(findings(study)), tuple(plots(study, currency)))
