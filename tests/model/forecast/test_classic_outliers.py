import numpy as np
import pytest
from pytest import approx

from model.forecast.classic_outliers import DETECTORS, Treatment

COLUMN = np.array([[57, 59, 60, 100, 59, 58, 57, 58, 300, 61, 62, 60, 62, 58, 57]], dtype=float).T


@pytest.mark.parametrize(
    ("detector", "low", "high"),
    [("mean", -109.2459, 264.9792), ("median", 50.1044, 67.8956), ("quartiles", 52.375, 67.375)],
)
def test_bounds_are_the_published_ones(detector, low, high):
    bounds = DETECTORS[detector](COLUMN)
    assert (bounds.low.item(), bounds.high.item()) == approx((low, high), abs=5e-5)


@pytest.mark.parametrize(
    ("detector", "fill", "changes"),
    [
        ("mean", "clip", {300: 264.9792}),
        ("mean", "center", {300: 77.8667}),
        ("median", "clip", {100: 67.8956, 300: 67.8956}),
        ("median", "center", {100: 59, 300: 59}),
        ("quartiles", "clip", {100: 67.375, 300: 67.375}),
        ("quartiles", "center", {100: 59.875, 300: 59.875}),
    ],
)
def test_each_column_has_only_its_own_outliers_filled(detector, fill, changes):
    expected = np.array([changes.get(value, value) for value in COLUMN.flat])
    cleaned = Treatment(detector, fill).clean(np.hstack([COLUMN, -COLUMN]))
    assert cleaned == approx(np.column_stack([expected, -expected]), abs=5e-5)
