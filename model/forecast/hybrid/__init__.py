"""The default model: what is spent, what is due, and an estimate of the rest.

docs/model.md explains it, and docs/accuracy.md has its scores.
"""

from functools import partial

from model.forecast.hybrid.fitting import Fit, fit
from model.forecast.hybrid.prior import PRIOR, Prior
from model.forecast.hybrid.projecting import coefficients, project
from model.forecast.interface import Model

__all__ = ["HYBRID", "Fit", "coefficients", "hybrid"]

VERSION = 3  # raised with any change to a fit or to the prior, so that stored fits are redone


def hybrid(prior: Prior) -> Model[Fit]:
    return Model("hybrid", VERSION, Fit, partial(fit, prior=prior), project)


HYBRID = hybrid(PRIOR)
