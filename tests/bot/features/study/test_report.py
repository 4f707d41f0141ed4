import subprocess
import sys
from datetime import date
from random import Random

from bot.features.study import months_available, study_report
from bot.features.study.findings import findings
from model.expense import Expense
from model.forecast.classic_matrix import month_matrix
from model.forecast.interface import History
from model.forecast.study import study
from model.period import Period, Span

YEAR = Span(date(2026, 1, 1), date(2027, 1, 1))


def history(expenses):
    return History(Period.around(YEAR.end), sorted(expenses))


def ordinary_year():
    random = Random(0)
    return [Expense(day, random.randrange(100, 5000)) for day in YEAR]


def test_a_year_gives_findings_that_name_its_odd_month_and_four_plots():
    report = study_report(history([*ordinary_year(), Expense(date(2026, 8, 20), 900_000)]), "EUR")
    assert report.findings[0] == "The classic method on 12 months, Jan 2026 to Dec 2026."
    assert "Day 20 goes most closely with the month's total (correlation 1)." in report.findings
    assert report.findings[-1] == "Least like the other months: Aug 2026."
    names = [plot.name for plot in report.plots if plot.png.startswith(b"\x89PNG")]
    assert names == ["scatter.png", "correlations.png", "residuals.png", "plane.png"]


def test_a_ledger_of_nothing_but_rent_is_told_why_there_are_no_findings():
    rent = history(Expense(day, 90_000) for day in YEAR if day.day == 1)
    _, finding = findings(study(month_matrix(rent)))
    assert finding.startswith("Every month came to the same total")


def test_a_late_first_month_does_not_count_toward_the_months_needed():
    assert months_available(history(ordinary_year()[10:])) == 11


def test_the_bots_own_process_loads_no_heavy_library():
    script = """
import sys
from datetime import date
from bot.features.study import months_available
from model.forecast.classic import CLASSIC
from model.forecast.interface import History, Situation
from model.forecast.spending import Spending
from model.period import Period

empty = History(Period.around(date(2026, 1, 1)), [])
months_available(empty)
CLASSIC.project(CLASSIC.fit(empty), Situation(Spending(empty.period), empty.period.start))
print(*{"matplotlib", "scipy", "statsmodels"} & set(sys.modules), end="")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == ""
