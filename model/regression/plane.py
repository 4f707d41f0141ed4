"""A fit seen over two of its predictors."""

from dataclasses import dataclass

import numpy as np

from model.regression.least_squares import Regression
from model.regression.sample import Floats


@dataclass(frozen=True, eq=False)
class Plane:
    """Any other predictor is held at its mean, and each row keeps its residual."""

    fit: Regression
    names: tuple[str, str]

    @property
    def points(self) -> tuple[Floats, Floats, Floats]:
        x, y = (self.fit.sample.predictors[name] for name in self.names)
        return x, y, self.height(x, y) + self.fit.residuals.values

    @property
    def slopes(self) -> tuple[float, float]:
        along_x, along_y = (self.fit.estimates[name].value for name in self.names)
        return along_x, along_y

    def height(self, x: Floats, y: Floats) -> Floats:
        sample = self.fit.sample
        x_mean, y_mean = (sample.predictors[name].mean() for name in self.names)
        along_x, along_y = self.slopes
        return np.asarray(sample.observed.mean() + along_x * (x - x_mean) + along_y * (y - y_mean))


def steepest_plane(fit: Regression) -> Plane:
    """Over the two predictors, of at least two, whose standardised slopes are largest."""

    def steepness(name: str) -> float:
        return abs(fit.estimates[name].value) * float(fit.sample.predictors[name].std())

    steepest = sorted(fit.predictors, key=steepness)[-2:]
    x_name, y_name = (name for name in fit.predictors if name in steepest)
    return Plane(fit, (x_name, y_name))
