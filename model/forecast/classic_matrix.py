"""The published method's month × day matrix, and the two predictors built on it.

Amounts here are major units, as published: pivoting depends on scale. A "month" is a period.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from model.expense import Expense
from model.forecast.classic_outliers import PUBLISHED, Treatment
from model.forecast.interface import History
from model.forecast.logbook import WHOLE_IF_BEGUN_BY, spread
from model.period import Period
from model.regression.sample import Floats

MONTHS = 55  # older ones are left out because of inflation
DAYS = 30  # day 31 counts in the total and has no column


@dataclass(frozen=True, eq=False)
class Matrix:
    periods: Sequence[Period]  # oldest first
    days: Floats  # X: months × 30
    totals: Floats  # Y

    def __len__(self) -> int:
        return len(self.periods)

    def window(self, end: int | None = None) -> "Matrix":
        """The last 55 months before row `end`, or of all rows."""
        end = len(self) if end is None else end
        rows = slice(max(0, end - MONTHS), end)
        return Matrix(self.periods[rows], self.days[rows], self.totals[rows])


def month_matrix(history: History) -> Matrix:
    """Every past month with an entry, less a first one that began late.

    Unlike the default hybrid, the method takes a day without an entry for a zero, unless its owner
    has said otherwise: a lump is spread over its days, and a month with days "as usual" is out.
    """
    payday = history.period.payday
    by_day: defaultdict[date, int] = defaultdict(int)
    logged = set()
    for expense in _spread_lumps(history):
        by_day[expense.day] += expense.amount
        if expense.role != "bill":  # which may have posted itself
            logged.add(expense.day)
    periods = sorted({Period.around(day, payday) for day in logged})
    if periods and periods[0].number(min(logged)) > WHOLE_IF_BEGUN_BY:
        del periods[0]
    unknown = {day for gap in history.gaps if gap.answer == "usual" for day in gap.span}
    periods = [period for period in periods if unknown.isdisjoint(period)]
    minor = np.zeros((len(periods), DAYS + 1))
    for row, period in zip(minor, periods, strict=True):
        row[: period.length] = [by_day[day] for day in period]
    unit = 10**history.decimals
    return Matrix(periods, minor[:, :DAYS] / unit, minor.sum(axis=1) / unit)


def _spread_lumps(history: History) -> Iterator[Expense]:
    for expense in history.expenses:
        if expense.role == "lump":
            period = Period.around(expense.day, history.period.payday)
            yield from spread(expense, history.gaps, period)
        else:
            yield expense


def coefficient_matrix(matrix: Matrix, treatment: Treatment = PUBLISHED) -> Floats:
    """31 × 30. Column n holds the constant and the slopes of days 1 to n, then zeros."""
    from model.regression.pivoting import basic_solution  # loads SciPy, which only a fit needs

    design = np.column_stack([np.ones(len(matrix)), treatment.clean(matrix.days)])
    coefficients = np.zeros((DAYS + 1, DAYS))
    for n in range(1, DAYS + 1):
        coefficients[: n + 1, n - 1] = basic_solution(design[:, : n + 1], matrix.totals)
    return coefficients


def by_regression(coefficients: Floats, matrix: Matrix) -> Floats:
    """Months × 30: each month's total as predicted from its raw days 1 to n."""
    return np.asarray(coefficients[0] + matrix.days @ coefficients[1:])


def by_running_mean(matrix: Matrix) -> Floats:
    """Months × 30: days in the month × spent by day n / n. A short month stays at its total."""
    lengths = np.array([[period.length] for period in matrix.periods])
    passed = np.minimum(np.arange(1, DAYS + 1), lengths)
    return np.asarray(lengths * matrix.days.cumsum(axis=1) / passed)
