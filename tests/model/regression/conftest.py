from pathlib import Path

import numpy as np
import pytest

from model.regression.sample import Sample

HALD = Path(__file__).resolve().parents[3] / "examples" / "hald.csv"


@pytest.fixture
def hald():
    table = np.genfromtxt(HALD, delimiter=",", names=True)
    return Sample("y", table["y"], {name: table[name] for name in ("x1", "x2", "x3", "x4")})
