"""What is assumed of someone until their own history says otherwise.

`python -m benchmarks.prior` refits these numbers, and scores them on people left out of the fit.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Coefficients(NamedTuple):
    usual: float  # what the days left usually cost
    timing: float  # how much more these very days cost than any others
    one_offs: float  # what large purchases usually add
    pace: float  # the usual cost, times how far recent spending is above its usual


@dataclass(frozen=True, slots=True)
class Prior:
    coefficients: Coefficients
    # The distances from the estimate to its 10% and 90% quantiles: a weight for each of the
    # terms in `spread.py`, and with no whole period for each of `first_terms`.
    below: tuple[float, ...]
    above: tuple[float, ...]
    first_below: tuple[float, ...]
    first_above: tuple[float, ...]
    doubt: float  # the share of doubtful payments that the 10% quantile leaves out
    # The 2%, 25%, 75% and 98% quantiles, in units of the distance on their side.
    tails: tuple[float, ...]


PRIOR = Prior(
    coefficients=Coefficients(usual=1.0, timing=0.11, one_offs=0.1, pace=0.23),
    below=(0.4, 0.34, 0.18, 0.23),
    above=(0.78, 0.79, 1.67),
    first_below=(0.67,),
    first_above=(1.96, 0.37),
    doubt=0.62,
    tails=(1.48, 0.57, 0.39, 2.96),
)
