"""The work that is done for every message: from a fit and the period so far to a projection."""

from collections.abc import Sequence
from math import sqrt
from operator import mul
from typing import NamedTuple

from model.forecast.attendance import Mark, attendance
from model.forecast.hybrid.fitting import Equation, Fit
from model.forecast.hybrid.payments import Payments, settle
from model.forecast.hybrid.prior import Coefficients, Prior
from model.forecast.hybrid.regression import pace_terms
from model.forecast.hybrid.running_mean import FEWEST_DAYS, Pace, counted_total, first_pace, weight
from model.forecast.hybrid.spread import first_terms
from model.forecast.interface import Projection, Situation
from model.forecast.spending import Spending

ABOUT = 0.5  # "about as usual" may be this share more or less


class Estimate(NamedTuple):
    """Of the everyday spending that is not logged yet."""

    median: float
    below: float  # from the median to the 10% quantile
    above: float  # and to the 90%


def project(fit: Fit, situation: Situation) -> Projection:
    spending = situation.spending
    days = attendance(fit.logbook, situation)
    payments = settle(fit.expected, situation, days.marks)
    if fit.ordinary:
        share = weight(days.marks.count("logged") * fit.ordinary.activity, fit.periods_seen)
        estimate = _estimate(fit.prior, fit.ordinary, share, spending, payments, days.marks)
        if fit.planned and payments.planned > 0:
            planned = _estimate(fit.prior, fit.planned, share, spending, payments, days.marks)
            estimate = _with_plans(fit, payments.planned, estimate, planned)
    else:
        share, estimate = 1.0, _first_estimate(fit, spending, days.marks)
    spent, everyday = spending.total, round(estimate.median)
    total = spent + sum(due.amount for due in payments.due) + everyday
    return Projection(
        spent,
        everyday,
        payments.due,
        _quantiles(fit, total, estimate, payments),
        since=days.since,
        days_logged=days.days_logged,
        days_unknown=days.marks.count("silent"),
        periods_seen=fit.periods_seen,
        silent_since=days.silent_since,
        weights={"regression": 1 - share, "running_mean": share},
    )


def coefficients(fit: Fit, situation: Situation) -> dict[str, float]:
    """The regression's coefficients in force today, by term; none before a whole period."""
    if not fit.ordinary or not fit.planned:
        return {}
    marks = attendance(fit.logbook, situation).marks
    share = _planned_share(fit, settle(fit.expected, situation, marks).planned)
    both = zip(fit.ordinary.coefficients, fit.planned.coefficients, strict=True)
    blended = (ordinary + share * (planned - ordinary) for ordinary, planned in both)
    return dict(zip(Coefficients._fields, blended, strict=True))


def _estimate(
    prior: Prior,
    equation: Equation,
    share: float,
    spending: Spending,
    payments: Payments,
    marks: Sequence[Mark],
) -> Estimate:
    today, logged = equation.days[len(marks) - 1], marks.count("logged")
    so_far = equation.uplift * counted_total(spending, equation.cap, payments.paid)
    unlogged = dict.fromkeys(("before", "silent", "usual", "lump"), 0)
    if logged < len(marks):  # such days say nothing about the pace: they are taken as usual
        before = 0
        for mark, day in zip(marks, equation.days, strict=False):
            if mark != "logged":
                unlogged[mark] += day.usual_so_far - before
            before = day.usual_so_far

    recent = max(0, equation.carried + so_far + sum(unlogged.values()))
    expected = equation.usually_carried + today.usual_so_far
    pace = recent / expected if expected else 1
    terms = (
        today.usual,
        today.timing,
        today.unseen,
        *pace_terms(today.usual, equation.activity, pace),
    )
    regression = sum(map(mul, equation.coefficients, terms))
    running_mean = max(0, so_far) / max(logged, 1) * (len(equation.days) - len(marks))
    median = max(0, (1 - share) * regression + share * running_mean)
    # Days answered "about as usual" are estimated; an unanswered silence only raises the top.
    doubt = ABOUT * unlogged["usual"]
    return Estimate(
        median + unlogged["usual"],
        today.below * sqrt(pace) + prior.cheap * max(0, median - today.cheap) + doubt,
        today.above * sqrt(pace) + doubt + unlogged["silent"],
    )


def _first_estimate(fit: Fit, spending: Spending, marks: Sequence[Mark]) -> Estimate:
    pace = first_pace(spending, marks.count("logged"))
    opening = fit.opening or Pace()
    spent, days = pace.spent + opening.spent, pace.days + opening.days
    if not spent:  # a lump may hold the rent, so it sets the pace only when nothing else can
        spent = sum(expense.amount for expense in spending.announced if expense.role == "lump")
        days += marks.count("lump")
    daily = max(0, spent) / max(days, FEWEST_DAYS)
    days_left = spending.period.length - len(marks) + marks.count("usual")
    unannounced = spending.total - sum(expense.amount for expense in spending.announced)
    below, above = first_terms(daily * days_left, unannounced, days, days_left)
    return Estimate(
        daily * days_left,
        sum(map(mul, fit.prior.first_below, below)),
        sum(map(mul, fit.prior.first_above, above)) + daily * marks.count("silent"),
    )


def _planned_share(fit: Fit, plans: int) -> float:
    return min(1, max(0, plans) / max(fit.largest_one_off, 1))


def _with_plans(fit: Fit, plans: int, ordinary: Estimate, planned: Estimate) -> Estimate:
    """A plan takes the place of the usual one-off, and never takes off more than it adds."""
    share = _planned_share(fit, plans)
    median, below, above = (a + share * (b - a) for a, b in zip(ordinary, planned, strict=True))
    return Estimate(min(ordinary.median, max(median, ordinary.median - plans)), below, above)


def _quantiles(
    fit: Fit, total: int, estimate: Estimate, payments: Payments
) -> tuple[tuple[float, int], ...]:
    far_below, near_below, near_above, far_above = fit.prior.tails
    left_out = payments.late + fit.prior.doubt * (payments.doubtful - payments.late)
    below, above = estimate.below + left_out, estimate.above
    least = total - round(estimate.median) - payments.doubtful
    low = max(least, total - round(below))
    return (
        (0.02, max(least, total - round(far_below * below))),
        (0.1, low),
        (0.25, max(low, total - round(near_below * below))),
        (0.5, total),
        (0.75, total + round(near_above * above)),
        (0.9, total + round(above)),
        (0.98, total + round(far_above * above)),
    )
