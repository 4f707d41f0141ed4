"""The work that is done once a period: from a history to the few numbers a projection reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

import numpy as np

from model.forecast.attendance import attendance
from model.forecast.everyday import split
from model.forecast.hybrid.payments import Expected, expect
from model.forecast.hybrid.prior import Coefficients, Prior
from model.forecast.hybrid.regression import misses, refit, usual
from model.forecast.hybrid.running_mean import Pace, first_pace
from model.forecast.hybrid.spread import spread_terms
from model.forecast.hybrid.terms import measure
from model.forecast.interface import History, Situation
from model.forecast.logbook import Closed, Logbook, dated, logbook
from model.forecast.spending import Spending
from model.period import Period, Span


class Day(NamedTuple):
    """What the past says on the evening of one day, in minor units."""

    usual: int
    timing: int
    unseen: int
    usual_so_far: int
    cheap: int
    below: int
    above: int


@dataclass(frozen=True, slots=True)
class Equation:
    """The refitted regression, with the running period's row of `Terms`."""

    coefficients: Coefficients
    days: tuple[Day, ...]
    cap: float
    uplift: float
    carried: int
    usually_carried: int
    activity: float


@dataclass(frozen=True, slots=True)
class Fit:
    prior: Prior
    logbook: Logbook
    periods_seen: int = 0
    expected: tuple[Expected, ...] = ()
    ordinary: Equation | None = None  # None with no whole period, like the next
    planned: Equation | None = None  # for a period whose largest one-off is announced
    largest_one_off: int = 0  # a plan of this size stands for the period's largest
    opening: Pace | None = None  # with no whole period, the pace in the part of one


def fit(history: History, prior: Prior) -> Fit:
    past = split(history)
    if not past.everyday:
        return Fit(prior, logbook(history), opening=_opening(history))
    planned = [_without_one_off(closed) for closed in past.everyday]
    one_offs = [a.total - b.total for a, b in zip(past.everyday, planned, strict=True)]
    return Fit(
        prior,
        logbook(history),
        periods_seen=len(past.everyday),
        expected=expect(past, history.period),
        ordinary=_equation(past.everyday, history.period, prior),
        planned=_equation(planned, history.period, prior),
        largest_one_off=round(np.quantile(one_offs, 0.25)),
    )


def _equation(past: Sequence[Closed], period: Period, prior: Prior) -> Equation:
    terms = measure(past, period)
    below, above = spread_terms(terms, misses(terms, prior.coefficients))
    columns = [
        usual(terms)[-1],
        terms.same_days[-1] - terms.any_days[-1],
        terms.unseen[-1],
        terms.usual_so_far[-1],
        terms.low[-1],
        below @ prior.below,
        above @ prior.above,
    ]
    days = np.column_stack(columns)[terms.present[-1]].tolist()
    return Equation(
        refit(terms, prior.coefficients),
        tuple(Day(*map(round, day)) for day in days),
        terms.cap,
        float(terms.uplift[-1, 0]),
        round(terms.carried[-1, 0]),
        round(terms.usually_carried[-1, 0]),
        float(terms.activity[-1, 0]),
    )


def _without_one_off(closed: Closed) -> Closed:
    """Less its plans or, where it had none, the expense that would have been one."""
    rest = [expense for expense in closed.expenses if expense.role != "plan"]
    if rest and len(rest) == len(closed.expenses):
        rest.remove(max(rest, key=lambda expense: expense.amount))
    return Closed(closed.period, rest)


def _opening(history: History) -> Pace | None:
    """A part of a period trains no regression, but the running mean can go on from it."""
    last = logbook(history).last
    if last is None:
        return None
    period = Period.around(last, history.period.payday)
    earlier = replace(history, expenses=dated(history.expenses, Span(date.min, period.start)))
    spending = Spending(period, dated(history.expenses, period))
    marks = attendance(logbook(earlier), Situation(spending, period.last, gaps=history.gaps)).marks
    return first_pace(spending, marks.count("logged"))
