from dataclasses import replace
from datetime import date
from statistics import fmean

import numpy as np
import pytest
from pytest import approx

from model.expense import Expense
from model.forecast.classic import CLASSIC
from model.forecast.classic_matrix import by_regression, month_matrix
from model.forecast.classic_outliers import PUBLISHED, TREATMENTS
from model.forecast.interface import History
from model.forecast.replay import replay_period
from model.forecast.study import study
from model.period import Period, Span

YEAR = Span(date(2026, 1, 1), date(2027, 1, 1))
AMOUNTS = np.random.default_rng(0).integers(100, 5000, YEAR.length).tolist()
VARIED = [Expense(day, amount) for day, amount in zip(YEAR, AMOUNTS, strict=True)]


def study_of(expenses):
    return study(month_matrix(History(Period.around(YEAR.end), expenses)))


@pytest.fixture(scope="module")
def varied():
    return study_of(VARIED)


def test_the_unseen_error_is_that_of_replaying_the_model(varied):
    error = spent = 0
    for period in varied.matrix.periods[3:]:
        *before, last = (projection for _, projection in replay_period(CLASSIC, VARIED, period))
        error += fmean(abs(projection.total - last.spent) for projection in before)
        spent += last.spent
    assert varied.errors.months == 9
    assert varied.errors.unseen == approx(error / spent, rel=1e-4)
    assert varied.errors.fitted < varied.errors.unseen / 2


def test_treatments_are_ranked_by_their_error_over_all_months_and_days(varied):
    misses = by_regression(varied.coefficients, varied.matrix) - varied.matrix.totals[:, None]
    assert varied.treatments[PUBLISHED] == approx(np.abs(misses).sum())
    assert set(varied.treatments) == set(TREATMENTS)
    assert list(varied.treatments.values()) == sorted(varied.treatments.values())


def test_twelve_months_are_memorised_by_a_constant_and_eleven_days(varied):
    assert varied.saturated_from == 11
    assert varied.regression_curve[10] == approx(1)


@pytest.mark.parametrize(
    ("running_mean", "crossing"),
    [
        ((0.6, 0.4, 0.6, 0.7), 3),
        ((None, 0.6, 0.5, 0.5), 2),
        ((0.6, 0.6, 0.6, 0.4), None),
        ((0.4, 0.4, 0.5, 0.5 + 1e-15), None),
    ],
)
def test_the_crossing_is_the_last_time_the_running_mean_goes_ahead(varied, running_mean, crossing):
    curves = replace(varied, regression_curve=(0.5,) * 4, running_mean_curve=running_mean)
    assert curves.crossing == crossing


def test_the_plane_is_over_the_days_that_drive_the_total():
    driven = sorted(
        [*VARIED, *(Expense(day, 10_000 * day.month) for day in YEAR if day.day in (9, 20))]
    )
    assert study_of(driven).plane.names == ("9", "20")


def test_spending_on_one_day_of_the_month_spans_no_plane():
    found = study_of([expense for expense in VARIED if expense.day.day == 2])
    assert found.plane is None
    assert found.day_curve[:3] == (None, approx(1), None)


def test_equal_totals_leave_nothing_to_correlate():
    found = study_of([Expense(day, 90_010) for day in YEAR if day.day == 1])
    assert (found.first_days, found.plane, found.crossing) == (None, None, None)
    assert set(found.regression_curve) == {None}
