"""What is assumed of someone until their own history says otherwise.

`python -m benchmarks.prior` refits these numbers, and scores them on people left out of the fit.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Coefficients(NamedTuple):
    usual: float  # what the days left usually cost
    timing: float  # how much more these very days cost than any others
    unseen: float  # the dear days that a short history has not shown yet
    # The usual cost, times how far recent spending is above its usual. A daily spender goes on
    # at that pace; someone who spends seldom has stocked up, and makes up for it.
    pace: float
    rebound: float


@dataclass(frozen=True, slots=True)
class Prior:
    coefficients: Coefficients
    # The distances from the estimate to its 10% and 90% quantiles: a weight for each of the
    # terms in `spread.py`, and with no whole period for each of `first_terms`.
    below: tuple[float, ...]
    above: tuple[float, ...]
    first_below: tuple[float, ...]
    first_above: tuple[float, ...]
    # The shares that the 10% quantile also leaves out: of the way down to a cheap period,
    cheap: float
    doubt: float  # and of doubtful payments whose day is still to come
    # The 2%, 25%, 75% and 98% quantiles, in units of the distance on their side.
    tails: tuple[float, ...]


PRIOR = Prior(
    coefficients=Coefficients(usual=1.0, timing=0.1, unseen=0.75, pace=1.26, rebound=-0.46),
    below=(0.45, 0.28),
    above=(0.71, 0.71, 1.68),
    first_below=(0.45,),
    first_above=(1.96, 0.37),
    cheap=0.47,
    doubt=0.28,
    tails=(1.43, 0.6, 0.34, 3.02),
)
