from datetime import date

import numpy as np
import pytest
from pytest import approx

from model.expense import Expense
from model.forecast.classic_matrix import (
    Matrix,
    by_regression,
    by_running_mean,
    coefficient_matrix,
    month_matrix,
)
from model.forecast.interface import Gap, History
from model.period import Period, Span


def expense(day, amount, role=""):
    return Expense(date.fromisoformat(day), int(amount), role=role)


def matrix(*entries, payday=1, decimals=2, gaps=()):
    expenses = [expense(*entry.split()) for entry in entries]
    period = Period.around(date(2027, 1, 1), payday)
    return month_matrix(History(period, expenses, gaps=gaps, decimals=decimals))


@pytest.mark.parametrize(("decimals", "unit"), [(0, 1), (2, 100), (3, 1000)])
def test_amounts_are_major_units_and_day_31_counts_only_in_the_total(decimals, unit):
    months = matrix("2026-01-02 450", "2026-01-02 50", "2026-01-31 700", decimals=decimals)
    assert months.days.tolist() == [[0, 500 / unit, *[0] * 28]]
    assert months.totals.tolist() == [1200 / unit]


@pytest.mark.parametrize(("first", "months"), [("2026-01-03", [1, 4]), ("2026-01-04", [4])])
def test_a_late_first_month_and_empty_months_have_no_row(first, months):
    periods = matrix(f"{first} 100", "2026-04-20 100").periods
    assert [period.start.month for period in periods] == months


def test_a_month_of_nothing_but_posted_bills_has_no_row():
    months = matrix("2026-01-01 900 bill", "2026-01-02 100", "2026-02-01 900 bill")
    assert months.totals.tolist() == [10]


def test_a_lump_is_spread_over_its_days_and_makes_a_late_first_month_whole():
    before = Gap(Span(date(2026, 1, 1), date(2026, 1, 5)), "lump")
    months = matrix("2026-01-04 800 lump", "2026-01-05 100", gaps=[before])
    assert months.days[0, :6].tolist() == [2, 2, 2, 2, 1, 0]


@pytest.mark.parametrize(("answer", "totals"), [("usual", [2]), ("nothing", [1, 2])])
def test_a_month_with_unlogged_days_of_usual_spending_has_no_row(answer, totals):
    away = Gap(Span(date(2026, 1, 10), date(2026, 2, 1)), answer)
    assert matrix("2026-01-01 100", "2026-02-01 200", gaps=[away]).totals.tolist() == totals


def test_days_count_from_payday():
    months = matrix("2026-01-25 100", "2026-02-01 200", payday=25)
    assert months.days[0, [0, 7]].tolist() == [1, 2]


def test_the_window_is_the_last_55_months():
    months = matrix(*(f"{2020 + n // 12}-{n % 12 + 1:02}-01 {n}00" for n in range(60)))
    assert months.window().totals.tolist() == list(range(5, 60))
    assert months.window(end=3).totals.tolist() == [0, 1, 2]


def test_column_n_regresses_the_raw_totals_on_the_first_n_clipped_days():
    days = np.random.default_rng(0).uniform(0, 50, (40, 30))
    days[7, 0] = 5000
    months = Matrix([Period.around(date(2026, 1, 1))] * 40, days, days.sum(axis=1))
    clipped = np.minimum(days[:, 0], days[:, 0].mean() + 3 * days[:, 0].std(ddof=1))
    expected, *_ = np.linalg.lstsq(np.c_[np.ones(40), clipped, days[:, 1]], months.totals)
    coefficients = coefficient_matrix(months)
    assert coefficients.shape == (31, 30)
    assert coefficients[:, 1] == approx([*expected, *[0] * 28])
    assert by_regression(coefficients, months)[7, 1] == approx(expected @ [1, 5000, days[7, 1]])


def test_the_running_mean_of_february_stops_at_its_total():
    predicted = by_running_mean(matrix("2026-02-01 1000"))[0]
    assert predicted[[0, 13, 27, 29]].tolist() == [280, 20, 10, 10]
