"""The published study, repeated on one history. Amounts are major units."""

from dataclasses import dataclass

import numpy as np

from model.forecast.classic import LAST_REGRESSION_DAY
from model.forecast.classic_matrix import (
    DAYS,
    Matrix,
    by_regression,
    by_running_mean,
    coefficient_matrix,
)
from model.forecast.classic_outliers import PUBLISHED, TREATMENTS, Treatment
from model.forecast.scoreboard import SETTLED_AFTER
from model.regression.least_squares import Regression, varies
from model.regression.plane import Plane, steepest_plane
from model.regression.sample import Floats, Sample

FEWEST_MONTHS = SETTLED_AFTER + 1  # so that one month can be predicted unseen
TIE = 1e-9  # correlations this close differ only by rounding

Curve = tuple[float | None, ...]  # a correlation for each day; None where nothing varies


@dataclass(frozen=True, slots=True)
class Errors:
    """Mean absolute error over every day but a month's last, as a share of spending."""

    months: int  # that all three figures are measured on
    fitted: float  # the hybrid, fitted on the matrix that holds these months
    unseen: float  # the hybrid, fitted only on the months before each
    running_mean: float


@dataclass(frozen=True, eq=False)
class Study:
    matrix: Matrix
    coefficients: Floats
    treatments: dict[Treatment, float]  # summed absolute error, least first
    day_curve: Curve  # of each day's spending with the total
    regression_curve: Curve
    running_mean_curve: Curve
    errors: Errors | None  # None if the months to measure on came to nothing
    # Regressions on the cleaned days, whose predictors are named by their day's number. Both are
    # None if all totals are the same, and the plane also if there are no two days to span it.
    first_days: Regression | None
    plane: Plane | None

    @property
    def best_treatment(self) -> Treatment:
        return next(iter(self.treatments))

    @property
    def saturated_from(self) -> int | None:
        """The first day whose regression has as many coefficients as there are months."""
        counts = enumerate(np.count_nonzero(self.coefficients, axis=0), start=1)
        return next((day for day, count in counts if count == len(self.matrix)), None)

    @property
    def crossing(self) -> int | None:
        """The day on which the running mean's curve goes above the regression's for good."""
        crossing = None
        curves = zip(self.regression_curve, self.running_mean_curve, strict=True)
        for day, (regression, running_mean) in enumerate(curves, start=1):
            lead = (running_mean or 0) - (regression or 0)
            if lead < -TIE:
                crossing = None
            elif lead > TIE and crossing is None:
                crossing = day
        return crossing


def study(months: Matrix) -> Study:
    """Study the last 55 of at least `FEWEST_MONTHS` months."""
    matrix = months.window()
    coefficients = coefficient_matrix(matrix)
    fitted = by_regression(coefficients, matrix)
    day_curve = _correlations(matrix.days, matrix.totals)
    cleaned = PUBLISHED.clean(matrix.days)
    sample = Sample("total", matrix.totals, {str(n + 1): cleaned[:, n] for n in range(DAYS)})
    explainable = varies(matrix.totals)
    return Study(
        matrix=matrix,
        coefficients=coefficients,
        treatments=_compare_treatments(matrix),
        day_curve=day_curve,
        regression_curve=_correlations(fitted, matrix.totals),
        running_mean_curve=_correlations(by_running_mean(matrix), matrix.totals),
        errors=_errors(months, coefficients),
        first_days=_first_days(sample) if explainable else None,
        plane=_plane(sample, day_curve) if explainable else None,
    )


def _compare_treatments(matrix: Matrix) -> dict[Treatment, float]:
    def error(treatment: Treatment) -> float:
        predicted = by_regression(coefficient_matrix(matrix, treatment), matrix)
        return round(float(np.abs(predicted.T - matrix.totals).sum()), 3)  # so that ties are ties

    errors = {treatment: error(treatment) for treatment in TREATMENTS}
    return dict(sorted(errors.items(), key=lambda entry: entry[1]))


def _correlations(columns: Floats, totals: Floats) -> Curve:
    if not varies(totals):
        return (None,) * DAYS
    return tuple(
        float(np.corrcoef(column, totals)[0, 1]) if varies(column) else None for column in columns.T
    )


def _errors(months: Matrix, coefficients: Floats) -> Errors | None:
    rows = range(max(SETTLED_AFTER, len(months) - len(months.window())), len(months))
    spent = float(np.abs(months.totals[rows]).sum())
    if not spent:
        return None
    running_mean = by_running_mean(months)

    def error(row: int, regression: Floats) -> float:
        switch, last = LAST_REGRESSION_DAY, months.periods[row].length
        said = np.r_[regression[row, :switch], running_mean[row, switch : last - 1]]
        return float(np.abs(said - months.totals[row]).mean()) / spent

    def unseen(row: int) -> Floats:
        return by_regression(coefficient_matrix(months.window(end=row)), months)

    fitted = by_regression(coefficients, months)
    return Errors(
        months=len(rows),
        fitted=sum(error(row, fitted) for row in rows),
        unseen=sum(error(row, unseen(row)) for row in rows),
        running_mean=sum(error(row, running_mean) for row in rows),
    )


def _first_days(sample: Sample) -> Regression:
    """The hybrid's longest regression that leaves half the months to estimate its error."""
    days = min(LAST_REGRESSION_DAY, sample.rows // 2 - 1)
    return Regression(sample.only(list(sample.predictors)[:days]))


def _plane(sample: Sample, day_curve: Curve) -> Plane | None:
    """The regression on the two independent days that go most closely with the total."""
    closeness = dict(zip(sample.predictors, (abs(r or 0) for r in day_curve), strict=True))
    closest, *others = sorted(closeness, key=closeness.__getitem__, reverse=True)
    fits = (Regression(sample.only([closest, other])) for other in others)
    return next((steepest_plane(fit) for fit in fits if not fit.dropped), None)
