"""Stepwise selection of predictors, by the rule of MATLAB's `stepwisefit`."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf
from typing import Literal

from scipy import stats

from model.regression.least_squares import Regression
from model.regression.sample import RegressionError, Sample

ENTER_BELOW, REMOVE_ABOVE = 0.05, 0.10  # p-values; the gap between them rules out a cycle


@dataclass(frozen=True, slots=True)
class Step:
    action: Literal["enter", "remove"]
    predictor: str
    p: float
    r_squared: float  # after the step


@dataclass(frozen=True, slots=True)
class Selection:
    first: Regression
    steps: tuple[Step, ...]
    final: Regression
    left_out: dict[str, float]  # the p-value with which each other predictor would enter


def stepwise(
    sample: Sample, start: Collection[str] | None = None, alpha: float = 0.05
) -> Selection:
    """Enter the best predictor that qualifies, or else remove the worst, until neither applies.

    The selection starts from all predictors unless `start` names some. `alpha` is for the
    intervals and tests of the fits, and has no say in the selection.
    """
    for name in start or ():
        if name not in sample.predictors:
            raise RegressionError(f"cannot start from '{name}', which is not a predictor")
    first = fit = Regression(sample if start is None else sample.only(start), alpha)
    steps: list[Step] = []
    while True:
        outside = {
            name: _f_to_enter(fit, sample, name)
            for name in sample.predictors
            if name not in fit.predictors
        }
        left_out = {name: _p(f, fit.freedom - 1) for name, f in outside.items()}
        # Ranked by F, because the p-values of strong predictors all underflow to zero.
        best = max(outside, key=outside.__getitem__, default=None)
        if best is not None and left_out[best] < ENTER_BELOW:
            fit = Regression(sample.only([*fit.predictors, best]), alpha)
            steps.append(Step("enter", best, left_out[best], fit.r_squared))
            continue
        inside = {name: _p_to_remove(fit, name) for name in fit.predictors}
        worst = max(inside, key=inside.__getitem__, default=None)
        if worst is None or inside[worst] <= REMOVE_ABOVE:
            return Selection(first, tuple(steps), fit, left_out)
        fit = _without(fit, worst)
        steps.append(Step("remove", worst, inside[worst], fit.r_squared))


def _f_to_enter(fit: Regression, sample: Sample, name: str) -> float:
    """The partial F of one more predictor: zero if it adds nothing or no row is left to test it."""
    novel = fit.basis.unexplained(sample.predictors[name])
    if fit.exact or fit.freedom < 2 or not novel.any():
        return 0.0
    errors = fit.residuals.values
    explained = novel * (novel @ errors) / (novel @ novel)
    remaining = float((errors - explained) @ (errors - explained))
    return (fit.freedom - 1) * float(explained @ explained) / remaining if remaining else inf


def _p(f: float, freedom: int) -> float:
    return float(stats.f.sf(f, 1, freedom)) if f else 1.0


def _p_to_remove(fit: Regression, name: str) -> float:
    """An exact fit has no p-values: a predictor is either needed to keep it exact, or useless."""
    p = fit.estimates[name].p
    return float(_without(fit, name).exact) if p is None else p


def _without(fit: Regression, name: str) -> Regression:
    return Regression(fit.sample.only(set(fit.predictors) - {name}), fit.alpha)
