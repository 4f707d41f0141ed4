import numpy as np
from pytest import approx
from scipy import stats
from statsmodels.regression.linear_model import OLS

from model.regression.least_squares import Regression
from model.regression.sample import Sample


def test_first_residual_on_halds_data(hald):
    residuals = Regression(hald.only(["x1", "x2"])).residuals
    assert residuals.values[0] == approx(-1.5740, abs=5e-5)
    assert residuals.interval(0) == approx((-6.3953, 3.2473), abs=5e-5)


def test_intervals_agree_with_statsmodels_refitting_without_each_row(hald):
    design = np.column_stack([np.ones(13), *hald.predictors.values()])
    studentized = OLS(hald.observed, design).fit().get_influence().resid_studentized_external
    residuals = Regression(hald, alpha=0.1).residuals
    assert residuals.values / residuals.margins == approx(studentized / stats.t.ppf(0.95, 7))


def test_one_row_off_an_exact_line_is_the_only_outlier():
    x = np.arange(10.0)
    assert Regression(Sample("y", 2 * x + (x == 4), {"x": x})).residuals.outliers == [4]


def test_a_row_with_a_predictor_to_itself_is_no_outlier(hald):
    residuals = Regression(Sample("y", hald.observed, {"own": np.eye(13)[3]})).residuals
    assert residuals.interval(3) == (0, 0)
    assert 3 not in residuals.outliers


def test_one_degree_of_freedom_gives_no_intervals():
    residuals = Regression(Sample("y", np.array([1.0, 5, 3]), {"x": np.arange(3.0)})).residuals
    assert residuals.values == approx([-1, 2, -1])
    assert (residuals.interval(1), residuals.outliers) == (None, [])
