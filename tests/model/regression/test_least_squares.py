from fractions import Fraction
from math import inf

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from model.regression.least_squares import Regression
from model.regression.sample import RegressionError, Sample, complete_rows


def sample(y, **predictors):
    columns = {name: np.array(column, dtype=float) for name, column in predictors.items()}
    return Sample("y", np.array(y, dtype=float), columns)


def exact_coefficients(sample):
    """The normal equations solved in rational numbers, so with no rounding at all."""
    columns = [np.ones(sample.rows), *sample.predictors.values(), sample.observed]
    data = np.array([[Fraction(value) for value in column] for column in columns])
    system = data[:-1] @ data.T
    for n in range(len(system)):
        pivot = system[n] / system[n, n]
        system -= np.outer(system[:, n], pivot)
        system[n] = pivot
    return [float(value) for value in system[:, -1]]


@pytest.mark.parametrize(
    ("predictors", "f"), [("x1 x2 x3 x4", 111.479), ("x1 x2", 229.504), ("x3 x4", 72.2674)]
)
def test_f_on_halds_data(hald, predictors, f):
    assert Regression(hald.only(predictors.split())).significance.f == approx(f, rel=3e-6)


def test_estimates_on_halds_data(hald):
    fit = Regression(hald.only(["x1", "x2"]))
    assert fit.coefficients == approx({"const": 52.5773, "x1": 1.4683, "x2": 0.6623}, abs=5e-5)
    assert fit.r_squared == approx(0.978678, abs=5e-7)
    assert fit.error_variance == approx(5.790448, abs=5e-7)


def test_intervals_agree_with_gnu_octave(hald):
    estimates = Regression(hald.only(["x1", "x2"])).estimates
    assert estimates["const"].interval == approx((47.4834, 57.6713), abs=5e-5)
    assert estimates["x1"].interval == approx((1.1980, 1.7386), abs=5e-5)
    assert estimates["x2"].interval == approx((0.5601, 0.7644), abs=5e-5)


def test_prediction_on_halds_data(hald):
    prediction = Regression(hald.only(["x1", "x2"])).predict({"x1": 10, "x2": 50})
    assert prediction.value == approx(100.3729, abs=5e-5)
    assert prediction.mean == approx((98.7425, 102.0034), abs=5e-5)
    assert prediction.observation == approx((94.7688, 105.9770), abs=5e-5)


@pytest.mark.parametrize(("alpha", "f", "r"), [(0.05, 4.10, 0.671), (0.01, 7.56, 0.776)])
def test_critical_values_are_those_of_printed_tables(hald, alpha, f, r):
    test = Regression(hald.only(["x1", "x2"]), alpha).significance
    assert test.f_critical == approx(f, abs=5e-3)
    assert test.r_critical == approx(r, abs=5e-4)


@pytest.mark.parametrize(("alpha", "significant"), [(0.05, False), (0.07, True)])
def test_f_r_and_p_give_one_verdict(hald, alpha, significant):
    test = Regression(hald.only(["x3"]), alpha).significance
    assert (test.significant, test.r > test.r_critical, test.p < alpha) == (significant,) * 3


def test_a_polynomial_of_degree_ten_keeps_every_term():
    x = np.linspace(-9, -3, 80)
    y = np.sin(x) + np.random.default_rng(0).normal(0, 0.01, 80)
    powers = sample(y, **{f"x{n}": x**n for n in range(1, 11)})
    fitted = list(Regression(powers).coefficients.values())
    assert fitted == approx(exact_coefficients(powers), rel=1e-5)


def test_series_that_trend_together_keep_their_digits():
    noise = np.random.default_rng(1).normal(size=(4, 16))
    year = np.arange(1947, 1963)
    trends = sample(
        700 * year + 300 * noise[0],
        year=year,
        output=2e4 * year + 90 * noise[1],
        people=1400 * year + 5 * noise[2],
        prices=2.2 * year + 0.01 * noise[3],
    )
    fitted = list(Regression(trends).coefficients.values())
    assert fitted == approx(exact_coefficients(trends), rel=1e-9)


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e12), (1e-30, 0), (1e30, 0)])
def test_a_predictors_units_change_only_its_coefficient(hald, scale, offset):
    x1, x2 = hald.predictors["x1"], hald.predictors["x2"]
    plain = Regression(hald.only(["x1", "x2"]))
    moved = Regression(sample(hald.observed, x1=x1 * scale + offset, x2=x2))
    assert moved.coefficients["x1"] * scale == approx(plain.coefficients["x1"], rel=1e-10)
    assert moved.estimates["x1"].t == approx(plain.estimates["x1"].t, rel=1e-10)
    assert moved.predict({"x1": 10 * scale + offset, "x2": 50}).mean == approx(
        plain.predict({"x1": 10, "x2": 50}).mean, rel=1e-10
    )


def test_a_huge_offset_in_the_response_loses_nothing(hald):
    tenths = np.round(hald.observed * 10)
    fit = Regression(Sample("y", tenths + 1e12, hald.predictors))
    assert fit.significance.f == approx(Regression(hald).significance.f, rel=1e-10)


def test_of_two_collinear_columns_the_shorter_is_dropped(hald):
    x1, x2 = hald.predictors["x1"], hald.predictors["x2"]
    fit = Regression(sample(hald.observed, x1=x1, double=2 * x1, x2=x2))
    assert fit.dropped == {"x1": "collinear"}
    assert fit.coefficients["x1"] == 0
    assert fit.coefficients["double"] == approx(1.4683 / 2, abs=5e-5)
    assert fit.significance.f == approx(229.504, abs=5e-4)


def test_collinearity_is_seen_through_the_rounding_of_an_offset(hald):
    x = hald.predictors["x1"] / 10
    assert len(Regression(sample(hald.observed, x=x, shifted=x + 1e9)).dropped) == 1


@pytest.mark.parametrize("value", [0, 0.1, 5e9])
def test_a_constant_column_is_dropped_and_the_intercept_stays(hald, value):
    fit = Regression(sample(hald.observed, same=[value] * 13))
    assert fit.dropped == {"same": "constant"}
    assert fit.coefficients == approx({"const": hald.observed.mean(), "same": 0})
    assert fit.significance is None


def test_an_exact_fit_has_no_error_and_no_t_tests():
    fit = Regression(sample([0.3, 0.5, 0.7, 0.9, 1.3], x=[0.1, 0.2, 0.3, 0.4, 0.6]))
    assert (fit.r_squared, fit.error_variance) == (1, 0)
    assert (fit.significance.f, fit.significance.p) == (inf, 0)
    assert fit.estimates["x"].interval == approx((2, 2))
    assert fit.estimates["x"].p is None
    assert fit.residuals.outliers == []


@pytest.mark.parametrize(
    ("y", "predictors", "message"),
    [
        ([1, 2, 4], {"a": [1, 5, 2], "b": [3, 1, 1]}, "too few for a constant and a, b.* 4 rows"),
        ([], {"a": []}, r"too few rows \(0\) .* y, a"),
        ([7, 7, 7], {"a": [1, 5, 2]}, "'y' is constant"),
        ([1, 2, 4], {"a": [1, 5, 1e200]}, "'a' reaches 1e\\+200"),
        ([1, 2, 4], {"a": [1, 5, inf]}, "'a' reaches inf"),
        ([1, 2, 4], {"const": [1, 5, 2]}, "'const' is the intercept's name"),
    ],
)
def test_data_with_no_answer_is_refused_by_name(y, predictors, message):
    with pytest.raises(RegressionError, match=message):
        Regression(sample(y, **predictors))


def test_only_empty_cells_in_the_chosen_columns_cost_a_row():
    columns = {"y": [1, None, 3, 4], "x": [5, 6, None, 8], "unused": [None] * 4}
    kept, rows = complete_rows(columns, "y", ["x"])
    assert (rows, list(kept.observed), list(kept.predictors["x"])) == ([0, 3], [1, 4], [5, 8])


@given(st.lists(st.tuples(*[st.integers(-2, 2)] * 4), min_size=5, max_size=9))
def test_fitted_values_are_numpys_however_degenerate_the_design(rows):
    y, a, b, c = np.array(rows, dtype=float).T
    assume(np.ptp(y))
    design = np.column_stack([np.ones(len(y)), a, b, c])
    fit = Regression(sample(y, a=a, b=b, c=c))
    expected, _, rank, _ = np.linalg.lstsq(design, y)
    assert fit.freedom == len(y) - rank
    assert design @ list(fit.coefficients.values()) == approx(design @ expected, abs=1e-9)
    assert fit.residuals.values == approx(y - design @ expected, abs=1e-9)
