"""An orthonormal basis for a constant and some predictors.

A fit on the basis is perfectly conditioned whatever the predictors' offsets and scales, and every
estimate in the predictors' own units is a linear combination of that fit's parameters.
"""

from collections.abc import Mapping

import numpy as np
from scipy import linalg

from model.regression.pivoting import pivot_order
from model.regression.sample import Floats, Sample

ROUNDING = 16 * np.finfo(float).eps  # relative error of a number saved to 15 digits


class Basis:
    """The constant and the centred columns in `names` equal `vectors` times a triangle."""

    def __init__(self, sample: Sample) -> None:
        """Take in the predictors in MATLAB's pivot order, passing over any that add nothing."""
        size = len(sample.predictors) + 1
        self.names: list[str] = []
        self._means: list[float] = []
        self._lengths: list[float] = []  # before centring, which is when rounding happened
        self._vectors = np.zeros((sample.rows, size), order="F")
        self._triangle = np.zeros((size, size))
        self._vectors[:, 0] = 1 / np.sqrt(sample.rows)
        self._triangle[0, 0] = np.sqrt(sample.rows)

        columns = list(sample.predictors.items())
        design = np.column_stack([np.ones(sample.rows), *sample.predictors.values()])
        for index in pivot_order(design):
            if index > 0:
                self._add(*columns[index - 1])

    @property
    def rank(self) -> int:
        return len(self.names) + 1

    @property
    def vectors(self) -> Floats:
        return self._vectors[:, : self.rank]

    def unexplained(self, column: Floats) -> Floats:
        """The column's residuals on the basis; all zero where rounding could account for them."""
        return self._split(column)[1]

    def at(self, point: Mapping[str, float]) -> Floats:
        """The combination of parameters that gives the fitted value at this point."""
        centred = np.array([point[name] for name in self.names]) - self._means
        return self._solve(np.r_[1, centred], transposed=True)

    def along(self, name: str) -> Floats:
        """The combination of parameters that gives this predictor's slope."""
        return self._solve(np.eye(self.rank)[self.names.index(name) + 1], transposed=True)

    def _add(self, name: str, column: Floats) -> None:
        coordinates, rest = self._split(column)
        if not rest.any():
            return
        length = np.linalg.norm(rest)
        self._vectors[:, self.rank] = rest / length
        self._triangle[: self.rank + 1, self.rank] = np.r_[coordinates, length]
        self._means.append(float(column.mean()))
        self._lengths.append(float(np.linalg.norm(column)))
        self.names.append(name)

    def _split(self, column: Floats) -> tuple[Floats, Floats]:
        rest = column - column.mean()
        coordinates = np.zeros(self.rank)
        for _ in range(2):  # Gram-Schmidt needs a second pass to stay orthogonal, and no third
            part = rest @ self.vectors
            coordinates += part
            rest = rest - self.vectors @ part
        slopes = self._solve(coordinates)[1:]
        noise = ROUNDING * (np.linalg.norm(column) + np.abs(slopes) @ self._lengths)
        return coordinates, rest if np.linalg.norm(rest) > noise else np.zeros_like(rest)

    def _solve(self, target: Floats, transposed: bool = False) -> Floats:
        triangle = self._triangle[: self.rank, : self.rank]
        return np.asarray(linalg.solve_triangular(triangle, target, trans=int(transposed)))
