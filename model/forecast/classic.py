"""The classic hybrid as published: regression through day 23, the running mean from day 24."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from model.forecast.attendance import Mark, attendance
from model.forecast.classic_matrix import coefficient_matrix, month_matrix
from model.forecast.interface import Due, History, Model, Projection, Situation
from model.forecast.logbook import Logbook, logbook, spread

FIRST_RELIABLE_DAY = 5
LAST_REGRESSION_DAY = 23
MONTHS_FOR_REGRESSION = 2


@dataclass(frozen=True, slots=True)
class Equation:
    """The period's total is `constant` + Σ slope × that day's spending, from day 1."""

    constant: float  # minor units
    slopes: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class ClassicFit:
    logbook: Logbook
    periods_seen: int
    equations: tuple[Equation, ...] = ()  # for days 1 to 23; none with too few months
    usual_days: tuple[float, ...] = ()  # each day's mean, for days that were "about as usual"

    def equation(self, day: int) -> Equation | None:
        """The regression in use on this day of the period; None while the running mean is."""
        return self.equations[day - 1] if day <= len(self.equations) else None


def fit(history: History) -> ClassicFit:
    matrix = month_matrix(history).window()
    if len(matrix) < MONTHS_FOR_REGRESSION:
        return ClassicFit(logbook(history), len(matrix))
    columns = coefficient_matrix(matrix).T[:LAST_REGRESSION_DAY].tolist()
    equations = tuple(
        Equation(constant * 10**history.decimals, tuple(slopes[:day]))
        for day, (constant, *slopes) in enumerate(columns, start=1)
    )
    usual_days = matrix.days.mean(axis=0)[:LAST_REGRESSION_DAY] * 10**history.decimals
    return ClassicFit(logbook(history), len(matrix), equations, tuple(usual_days.tolist()))


def project(fit: ClassicFit, situation: Situation) -> Projection:
    """The method's estimate, which may be less than is spent, plus the period's plans.

    The estimate is of a whole ordinary period, so unpaid bills are a part of it and add nothing.
    A plan is on top of the ordinary: it counts once, at face value, before and after it is paid.
    """
    spending, today = situation.spending, situation.today
    period = spending.period
    days = attendance(fit.logbook, situation)
    amounts = _known_amounts(situation, days.marks)
    logged = sum(amounts.values())
    if equation := fit.equation(period.number(today)):
        terms = zip(equation.slopes, period, fit.usual_days, strict=False)
        total = equation.constant + sum(b * amounts.get(day, usual) for b, day, usual in terms)
    else:
        length = (period.end - (days.since or period.start)).days
        total = logged * length / max(1, len(amounts))
    due = tuple(map(Due.of, situation.unpaid))
    return Projection(
        spent=spending.total,
        everyday=round(total - logged)
        - sum(payment.amount for payment in due if payment.source == "bill"),
        due=due,
        since=days.since,
        days_logged=days.days_logged,
        days_unknown=days.marks.count("silent"),
        periods_seen=fit.periods_seen,
        silent_since=days.silent_since,
        weights={"regression": float(bool(equation)), "running_mean": float(not equation)},
    )


def _known_amounts(situation: Situation, marks: Sequence[Mark]) -> dict[date, int]:
    """Up to today, with plans left out and lumps spread. The method takes a silence for zeros."""
    spending, period = situation.spending, situation.spending.period
    amounts = dict(zip(period, spending.daily, strict=True))
    for expense in spending.announced:
        if expense.role != "bill":
            amounts[expense.day] -= expense.amount
        if expense.role == "lump":
            for share in spread(expense, situation.gaps, period):
                amounts[share.day] += share.amount
    marked = zip(amounts.items(), marks, strict=False)
    return {day: spent for (day, spent), mark in marked if spent or mark not in ("before", "usual")}


CLASSIC = Model("classic", 2, ClassicFit, fit, project)
