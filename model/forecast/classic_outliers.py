"""The published method's six ways to clean a column of outliers, after MATLAB's `filloutliers`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from model.regression.sample import Floats

MAD_TO_SIGMA = 1.482602218505602  # 1 / Φ⁻¹(3/4)

Detector = Literal["mean", "median", "quartiles"]
Fill = Literal["clip", "center"]


class Bounds(NamedTuple):
    """One value for each column."""

    low: Floats
    centre: Floats
    high: Floats


def _by_mean(columns: Floats) -> Bounds:
    mean, reach = columns.mean(axis=0), 3 * columns.std(axis=0, ddof=1)
    return Bounds(mean - reach, mean, mean + reach)


def _by_median(columns: Floats) -> Bounds:
    median = np.median(columns, axis=0)
    reach = 3 * MAD_TO_SIGMA * np.median(np.abs(columns - median), axis=0)
    return Bounds(median - reach, median, median + reach)


def _by_quartiles(columns: Floats) -> Bounds:
    q1, q3 = np.quantile(columns, [0.25, 0.75], axis=0, method="hazen")
    reach = 1.5 * (q3 - q1)
    return Bounds(q1 - reach, (q1 + q3) / 2, q3 + reach)


DETECTORS: dict[Detector, Callable[[Floats], Bounds]] = {
    "mean": _by_mean,
    "median": _by_median,
    "quartiles": _by_quartiles,
}
FILLS: tuple[Fill, ...] = ("clip", "center")


class Treatment(NamedTuple):
    detector: Detector
    fill: Fill

    def clean(self, columns: Floats) -> Floats:
        low, centre, high = DETECTORS[self.detector](columns)
        if self.fill == "clip":
            return np.clip(columns, low, high)
        return np.where((columns < low) | (columns > high), centre, columns)


TREATMENTS = tuple(Treatment(detector, fill) for detector in DETECTORS for fill in FILLS)
PUBLISHED = Treatment("mean", "clip")
