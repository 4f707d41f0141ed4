"""Least squares by column-pivoted QR, which is how MATLAB's `regress` treats dependent columns."""

import numpy as np
from scipy import linalg

from model.regression.sample import Floats


def pivot_order(design: Floats) -> list[int]:
    """Column indexes, each the longest that is left once those before it are projected out."""
    *_, order = linalg.qr(design, mode="raw", pivoting=True)
    return [int(index) for index in order]


def basic_solution(design: Floats, observed: Floats) -> Floats:
    """Coefficients that are zero for the columns beyond the design's rank.

    This is not the minimum-norm solution of `numpy.linalg.lstsq`. Which columns get zero depends
    on their units.
    """
    q, r, order = linalg.qr(design, mode="economic", pivoting=True)
    pivots = np.abs(r.diagonal())
    rank = np.count_nonzero(pivots > np.spacing(pivots[0]) * max(design.shape))
    coefficients = np.zeros(design.shape[1])
    coefficients[order[:rank]] = linalg.solve_triangular(r[:rank, :rank], observed @ q[:, :rank])
    return coefficients
