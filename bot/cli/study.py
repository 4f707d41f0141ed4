"""`monthend study`: the published method's tables and plots for one history."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import Failure
from bot.cli.histories import DatesOption, DecimalOption, ExpensesOption, load_history
from model.expense import Expense
from model.forecast.interface import History
from model.money import decimals
from model.period import Period

WHOLE_IF_LOGGED_TO = 27  # day of a file's last month


def study(
    file: Annotated[Path, typer.Argument(help="A spending history, in any format of `import`.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write; made if need be.")],
    payday: Annotated[int, typer.Option(min=1, max=31, help="The day a month begins on.")] = 1,
    dates: DatesOption = None,
    expenses: ExpensesOption = None,
    decimal: DecimalOption = None,
) -> None:
    """Repeat the published method's study on one history."""
    from bot.features.study import report_on
    from bot.features.study.files import PAGE, study_files
    from model.forecast.classic_matrix import month_matrix
    from model.forecast.study import FEWEST_MONTHS, study

    spending, currency = load_history(file, dates, expenses, decimal)
    if not spending:
        raise Failure(f"{file} holds no expenses")
    months = month_matrix(_closed_months(spending, currency, payday))
    if len(months) < FEWEST_MONTHS:
        raise Failure(f"the study needs {FEWEST_MONTHS} whole months, and {file} has {len(months)}")
    studied = study(months)
    report = report_on(studied, currency)
    write_folder(out, study_files(studied, report, file.name, currency))
    typer.echo("\n".join([*report.findings, f"Tables and plots: {out / PAGE}"]))


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise Failure(f"cannot write to the folder {folder}: {error.strerror}") from error


def _closed_months(spending: list[Expense], currency: str, payday: int) -> History:
    last = spending[-1].day
    running = Period.around(last, payday)
    if running.number(last) >= WHOLE_IF_LOGGED_TO:
        running = running.next
    before = [expense for expense in spending if expense.day < running.start]
    return History(running, before, decimals=decimals(currency))
