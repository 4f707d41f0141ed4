"""Ordinary least squares with a constant: estimates, tests and predictions."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf, sqrt
from typing import Literal

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS

from model.regression.basis import Basis
from model.regression.residuals import Residuals, with_intervals
from model.regression.sample import CONSTANT, LARGEST, Floats, Interval, RegressionError, Sample

# Below the first, critical values lose their digits; above the second lies a confidence level.
SMALLEST_ALPHA, LARGEST_ALPHA = 1e-9, 0.5


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    standard_error: float
    interval: Interval
    t: float | None  # None in an exact fit, like `p`
    p: float | None


@dataclass(frozen=True, slots=True)
class Significance:
    """The F test that every slope is zero, and the same test put in terms of R."""

    f: float  # infinite in an exact fit
    f_critical: float
    r: float
    r_critical: float
    p: float

    @property
    def significant(self) -> bool:
        return self.f > self.f_critical


@dataclass(frozen=True, slots=True)
class Prediction:
    point: Mapping[str, float]
    value: float
    mean: Interval
    observation: Interval


class Regression:
    """A sample's fit, with intervals at confidence 1 − `alpha`.

    A predictor that is constant, or a combination of others, is `dropped` and has no estimate.
    """

    def __init__(self, sample: Sample, alpha: float = 0.05) -> None:
        _check(sample, alpha)
        self.sample = sample
        self.alpha = alpha
        self.basis = Basis(sample)
        self.predictors = [name for name in sample.predictors if name in self.basis.names]
        self.freedom = sample.rows - self.basis.rank  # the error's degrees of freedom
        if self.freedom < 1:
            raise RegressionError(
                f"{sample.rows} complete rows are too few for a constant and "
                f"{', '.join(sample.predictors)}: that takes {len(sample.predictors) + 2} rows, "
                "or fewer predictors"
            )
        self._errors = self.basis.unexplained(sample.observed)
        self._level = float(sample.observed.mean())
        self._fit = OLS(sample.observed - self._level, self.basis.vectors, hasconst=True).fit()

    @property
    def exact(self) -> bool:
        """Whether the predictors give the response to within rounding."""
        return not self._errors.any()

    @property
    def dropped(self) -> dict[str, Literal["constant", "collinear"]]:
        return {
            name: "collinear" if varies(column) else "constant"
            for name, column in self.sample.predictors.items()
            if name not in self.predictors
        }

    @property
    def error_variance(self) -> float:
        return 0.0 if self.exact else float(self._fit.mse_resid)

    @property
    def r_squared(self) -> float:
        return 1.0 if self.exact else max(0.0, float(self._fit.rsquared))

    @property
    def adjusted_r_squared(self) -> float:
        return 1.0 if self.exact else float(self._fit.rsquared_adj)

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        origin = self.basis.at(dict.fromkeys(self.predictors, 0))
        slopes = {name: self._estimate(self.basis.along(name)) for name in self.predictors}
        return {CONSTANT: self._estimate(origin, self._level), **slopes}

    @property
    def coefficients(self) -> dict[str, float]:
        """The constant and every predictor of the sample; a dropped one has zero."""
        values = {name: estimate.value for name, estimate in self.estimates.items()}
        return {name: values.get(name, 0.0) for name in (CONSTANT, *self.sample.predictors)}

    @cached_property
    def significance(self) -> Significance | None:
        """None when there is no slope to test."""
        slopes = len(self.predictors)
        if not slopes:
            return None
        f = inf if self.exact else max(0.0, float(self._fit.fvalue))
        f_critical = float(stats.f.isf(self.alpha, slopes, self.freedom))
        return Significance(
            f=f,
            f_critical=f_critical,
            r=sqrt(self.r_squared),
            r_critical=sqrt(slopes * f_critical / (slopes * f_critical + self.freedom)),
            p=float(stats.f.sf(f, slopes, self.freedom)),
        )

    @cached_property
    def residuals(self) -> Residuals:
        leverage = np.square(self.basis.vectors).sum(axis=1)
        return with_intervals(self._errors, leverage, self.freedom, self.alpha)

    def predict(self, point: Mapping[str, float]) -> Prediction:
        for name in self.predictors:
            if name not in point:
                raise RegressionError(f"a prediction needs a value for '{name}'")
            if not abs(point[name]) <= LARGEST:
                raise RegressionError(f"cannot predict at {point[name]:g} for '{name}'")
        mean = self._estimate(self.basis.at(point), self._level)
        spread = sqrt(mean.standard_error**2 + self.error_variance)
        return Prediction(point, mean.value, mean.interval, self._interval(mean.value, spread))

    def _estimate(self, combination: Floats, offset: float = 0) -> Estimate:
        estimated = self._fit.get_prediction(combination[np.newaxis])
        value = offset + estimated.predicted_mean.item()
        if self.exact:
            return Estimate(value, 0.0, Interval(value, value), None, None)
        error = estimated.se_mean.item()
        p = float(2 * stats.t.sf(abs(value / error), self.freedom))
        return Estimate(value, error, self._interval(value, error), value / error, p)

    def _interval(self, value: float, standard_error: float) -> Interval:
        margin = standard_error * float(stats.t.isf(self.alpha / 2, self.freedom))
        return Interval(value - margin, value + margin)


def varies(column: Floats) -> bool:
    """Whether a column's values differ by more than their rounding."""
    return bool(Basis(Sample("", column, {})).unexplained(column).any())


def _check(sample: Sample, alpha: float) -> None:
    if not SMALLEST_ALPHA <= alpha <= LARGEST_ALPHA:
        raise RegressionError(
            f"alpha must be from {SMALLEST_ALPHA:g} to {LARGEST_ALPHA}, such as 0.05"
        )
    if sample.rows < 2:
        names = ", ".join([sample.response, *sample.predictors])
        raise RegressionError(f"too few rows ({sample.rows}) have a number in each of {names}")
    if not varies(sample.observed):
        raise RegressionError(f"'{sample.response}' is constant, so there is nothing to explain")
