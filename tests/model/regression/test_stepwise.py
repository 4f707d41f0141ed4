import numpy as np
import pytest
from pytest import approx

from model.regression.sample import RegressionError, Sample
from model.regression.stepwise import stepwise


def trace(selection):
    return [f"{step.action} {step.predictor}" for step in selection.steps]


def test_from_all_of_halds_predictors(hald):
    selection = stepwise(hald)
    assert trace(selection) == ["remove x3", "remove x4"]
    assert selection.final.predictors == ["x1", "x2"]
    assert selection.steps[-1].r_squared == approx(0.978678, abs=5e-7)


def test_from_none_of_halds_predictors(hald):
    selection = stepwise(hald, start=[])
    assert trace(selection) == ["enter x4", "enter x1"]
    assert selection.left_out["x2"] == approx(0.0517, abs=5e-5)


def test_a_predictor_leaves_once_a_better_one_has_entered(hald):
    assert trace(stepwise(hald, start=["x2", "x4"])) == ["enter x1", "remove x4"]


def test_a_copy_of_a_chosen_predictor_never_enters(hald):
    x4 = hald.predictors["x4"]
    selection = stepwise(Sample("y", hald.observed, {"x4": x4, "copy": x4 / 3}), start=["x4"])
    assert (trace(selection), selection.left_out) == ([], {"copy": 1})


@pytest.mark.parametrize("start", [None, []])
def test_an_exact_fit_keeps_just_what_makes_it_exact(hald, start):
    x1, x2, x3, _ = hald.predictors.values()
    exact = Sample("y", 3 * x1 + 0.1 * x2, {"x1": x1, "x2": x2, "x3": x3})
    assert stepwise(exact, start).final.predictors == ["x1", "x2"]


def test_selection_from_none_copes_with_more_predictors_than_rows():
    noise = np.random.default_rng(0).normal(size=(12, 6))
    wide = Sample("y", 50 * noise[3] + noise[11], {f"x{n}": noise[n] for n in range(11)})
    assert trace(stepwise(wide, start=[]))[0] == "enter x3"


def test_a_start_outside_the_predictors_is_refused(hald):
    with pytest.raises(RegressionError, match="'x9'"):
        stepwise(hald, start=["x9"])
