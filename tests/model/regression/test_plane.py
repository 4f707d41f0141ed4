from pytest import approx

from model.regression.least_squares import Regression
from model.regression.plane import steepest_plane
from model.regression.sample import Sample


def test_with_two_predictors_the_points_are_the_data(hald):
    plane = steepest_plane(Regression(hald.only(["x1", "x2"])))
    assert plane.points[2] == approx(hald.observed)
    assert plane.height(10, 50) == approx(100.3729, abs=5e-5)


def test_other_predictors_are_held_at_their_means(hald):
    fit = Regression(hald)
    means = {name: column.mean() for name, column in hald.predictors.items()}
    expected = fit.predict(means | {"x1": 10, "x2": 50}).value
    assert steepest_plane(fit).height(10, 50) == approx(expected)


def test_the_choice_of_predictors_does_not_depend_on_their_units(hald):
    rescaled = {**hald.predictors, "x3": hald.predictors["x3"] / 1000}
    assert steepest_plane(Regression(Sample("y", hald.observed, rescaled))).names == ("x1", "x2")
