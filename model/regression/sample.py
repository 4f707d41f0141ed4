"""The named columns that a regression is run on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

CONSTANT = "const"  # the intercept's name among the coefficients

# Variances multiply the squares of up to three columns' scales, and a float ends at 1e308.
SMALLEST, LARGEST = 1e-40, 1e40


class Interval(NamedTuple):
    low: float
    high: float


class RegressionError(ValueError):
    """The data cannot give an answer. The text says why, and names the column at fault."""


@dataclass(frozen=True, eq=False)
class Sample:
    response: str
    observed: Floats
    predictors: Mapping[str, Floats]

    def __post_init__(self) -> None:
        if CONSTANT in self.predictors:
            raise RegressionError(f"'{CONSTANT}' is the intercept's name: rename that column")
        if self.response in self.predictors:
            raise RegressionError(f"'{self.response}' cannot be both response and predictor")
        for name, column in {self.response: self.observed, **self.predictors}.items():
            size = np.abs(column).max(initial=0)
            if size != 0 and not SMALLEST <= size <= LARGEST:
                raise RegressionError(
                    f"'{name}' reaches {size:g}: rescale it to between {SMALLEST:g} and {LARGEST:g}"
                )

    @property
    def rows(self) -> int:
        return len(self.observed)

    def only(self, names: Iterable[str]) -> "Sample":
        """The same rows with these predictors, in their original order."""
        wanted = set(names)
        chosen = {name: column for name, column in self.predictors.items() if name in wanted}
        return Sample(self.response, self.observed, chosen)


def complete_rows(
    columns: Mapping[str, Sequence[float | None]], response: str, predictors: Sequence[str]
) -> tuple[Sample, list[int]]:
    """A sample of the rows that have every one of these columns, and those rows' indexes."""
    names = [response, *predictors]
    cells = np.array([columns[name] for name in names], dtype=float)  # None becomes NaN
    complete = ~np.isnan(cells).any(axis=0)
    observed, *rest = np.ascontiguousarray(cells[:, complete])
    sample = Sample(response, observed, dict(zip(predictors, rest, strict=True)))
    return sample, np.flatnonzero(complete).tolist()
