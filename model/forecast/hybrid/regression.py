"""The multiple regression of what a period has left, refitted on one ledger's own periods."""

import numpy as np

from model.forecast.hybrid.prior import Coefficients
from model.forecast.hybrid.running_mean import Number, weight
from model.forecast.hybrid.terms import COLUMNS, Floats, Terms

# How many periods of evidence the prior is worth, for terms the size of a typical miss. The usual
# level already follows the ledger, so correcting it again by past misses only chases noise.
FIRMNESS = Coefficients(usual=100, timing=2, unseen=10, pace=2, rebound=2)
SMALLEST_MISS = 0.3  # of the mean miss; closer days get no more weight
NEW_HABIT = 2  # times the usual pace; beyond it, more spending is no longer made up for


def usual(terms: Terms) -> Floats:
    return np.maximum((terms.same_days + terms.any_days) / 2, 0)


def pace(terms: Terms, so_far: Floats, rows: slice) -> Floats:
    """Recent capped spending, as a multiple of the usual."""
    expected = (terms.usually_carried + terms.usual_so_far)[rows]
    recent = np.maximum(terms.carried[rows] + so_far, 0)
    return np.where(expected > 0, recent / np.maximum(expected, 1e-9), 1)


def pace_terms(usual: Number, activity: Number, pace: Number) -> tuple[Number, Number]:
    """The terms `pace` and `rebound`, which share a ledger by how many of its days cost money."""
    ahead = NEW_HABIT - 1 - abs(pace - NEW_HABIT)  # pace - 1, turning back at a new habit
    return usual * activity * (pace - 1), usual * (1 - activity) * ahead


def design(terms: Terms, so_far: Floats, rows: slice) -> tuple[Floats, Floats]:
    """For these rows, the estimate is `predictors @ coefficients + running_mean`."""
    base, timing = usual(terms)[rows], (terms.same_days - terms.any_days)[rows]
    paced = pace_terms(base, terms.activity[rows], pace(terms, so_far, rows))
    predictors = np.stack([base, timing, terms.unseen[rows], *paced], axis=-1)
    days = terms.present.cumsum(axis=1).astype(float)
    share = weight(days * terms.activity, terms.periods_seen)[rows]
    running_mean = so_far.clip(0) / days[rows] * terms.days_left[rows]
    return (1 - share)[..., None] * predictors, share * running_mean


def misses(terms: Terms, coefficients: Coefficients) -> Floats:
    """By how much each closed period's remainders exceeded their estimates."""
    predictors, running_mean = design(terms, terms.so_far, slice(-1))
    estimates: Floats = (predictors @ np.array(coefficients) + running_mean).clip(0)
    return terms.remainder - estimates


def refit(terms: Terms, prior: Coefficients) -> Coefficients:
    """One reweighted least-squares step from the prior toward least absolute error.

    The prior enters as one more observation of each coefficient, which makes it a ridge.
    """
    days = terms.present[:-1] & (terms.days_left[:-1] > 0)
    missed = misses(terms, prior)[days]
    scale = np.abs(missed).mean() if missed.size else 0
    if scale <= 1e-9 * terms.cap:
        return prior

    from statsmodels.regression.linear_model import WLS

    predictors = design(terms, terms.so_far, slice(-1))[0][days] / scale
    weights = 1 / np.maximum(np.abs(missed) / scale, SMALLEST_MISS) / COLUMNS
    corrections = WLS(
        np.concatenate([missed / scale, np.zeros(len(prior))]),
        np.concatenate([predictors, np.eye(len(prior))]),
        np.concatenate([weights, FIRMNESS]),
        hasconst=False,
    ).fit()
    return Coefficients(*(np.array(prior) + corrections.params).round(4).tolist())
