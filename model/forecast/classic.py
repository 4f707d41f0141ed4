"""The classic hybrid as published: regression through day 23, the running mean from day 24."""

from dataclasses import dataclass

from model.forecast.classic_matrix import coefficient_matrix, month_matrix
from model.forecast.interface import Due, History, Model, Projection, Situation
from model.forecast.logbook import Logbook, logbook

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
    return ClassicFit(logbook(history), len(matrix), equations)


def project(fit: ClassicFit, situation: Situation) -> Projection:
    """The method's estimate, which may be less than is spent, plus the period's plans.

    The estimate is of a whole ordinary period, so unpaid bills are a part of it and add nothing.
    A plan is on top of the ordinary: it counts once, at face value, before and after it is paid.
    """
    spending = situation.spending
    period = spending.period
    day = period.number(situation.today)
    ordinary = list(spending.daily)
    for expense in spending.announced:
        if expense.role == "plan":
            ordinary[period.number(expense.day) - 1] -= expense.amount
    so_far = ordinary[:day]
    known = day
    if equation := fit.equation(day):
        terms = zip(equation.slopes, so_far, strict=True)
        rest = equation.constant + sum(slope * spent for slope, spent in terms) - sum(so_far)
    else:
        rest = sum(so_far) * (period.length - day) / known
    due = tuple(
        Due(f"{b.role}:{b.id}:{i.day}", b.name, b.category, b.amount, i.day, b.role)
        for i in situation.unpaid
        for b in [i.bill]
    )
    return Projection(
        spent=spending.total,
        everyday=round(rest) - sum(payment.amount for payment in due if payment.source == "bill"),
        due=due,
        periods_seen=fit.periods_seen,
        weights={"regression": float(bool(equation)), "running_mean": float(not equation)},
    )


CLASSIC = Model("classic", 1, ClassicFit, fit, project)
