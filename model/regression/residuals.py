"""Residuals with the intervals that MATLAB's `rcoplot` draws."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from model.regression.sample import Floats, Interval

FULL_LEVERAGE = 1 - 1e-12  # the fit passes through such a row, whatever its response


@dataclass(frozen=True, eq=False)
class Residuals:
    values: Floats
    margins: Floats | None  # half of each interval; None with one degree of freedom

    @property
    def outliers(self) -> list[int]:
        """Indexes of the rows whose interval excludes zero."""
        if self.margins is None:
            return []
        return np.flatnonzero(np.abs(self.values) > self.margins).tolist()

    def interval(self, row: int) -> Interval | None:
        if self.margins is None:
            return None
        value, margin = float(self.values[row]), float(self.margins[row])
        return Interval(value - margin, value + margin)


def with_intervals(values: Floats, leverage: Floats, freedom: int, alpha: float) -> Residuals:
    """Each interval is r ± t(1 − α/2, ν − 1) · s₍ᵢ₎ · √(1 − h), with ν the degrees of `freedom`."""
    pinned = leverage > FULL_LEVERAGE
    values = np.where(pinned, 0, values)
    if freedom < 2:
        return Residuals(values, None)
    # Leaving a row out lowers the sum of squares by r² / (1 − h), so no row needs a refit.
    slack = np.where(pinned, 0, 1 - leverage)
    variances = np.maximum(slack * (values @ values) - values**2, 0) / (freedom - 1)
    return Residuals(values, stats.t.isf(alpha / 2, freedom - 1) * np.sqrt(variances))
