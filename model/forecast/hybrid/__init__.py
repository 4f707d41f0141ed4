"""The default model: what is spent, what is due, and an estimate of the rest."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from model.forecast.interface import Due, History, Model, Projection, Situation
from model.forecast.logbook import WHOLE_IF_BEGUN_BY, Logbook, logbook, whole_periods

SPREAD = {0.02: 0.2, 0.1: 0.5, 0.25: 0.75, 0.5: 1.0, 0.75: 1.35, 0.9: 1.9, 0.98: 3.0}


@dataclass(frozen=True, slots=True)
class Fit:
    logbook: Logbook
    after_day: tuple[float, ...]
    periods_seen: int
    coefficients: Mapping[str, float]


def fit(history: History) -> Fit:
    past = whole_periods(history)[-12:]
    days = range(1, history.period.length + 1) if past else ()
    after_day = tuple(float(median(sum(p.daily[n:]) for p in past)) for n in days)
    return Fit(logbook(history), after_day, len(past), {"usual_remainder": 1.0})


def project(fit: Fit, situation: Situation) -> Projection:
    spending, today = situation.spending, situation.today
    period = spending.period
    active = [day for day, n in zip(period, spending.entries, strict=True) if n]
    began = fit.logbook.began or (active[0] if active else today)
    since = began if period.number(began) > WHOLE_IF_BEGUN_BY else None
    known = max(1, (today - (since or period.start)).days + 1)
    last = active[-1] if active else fit.logbook.last
    silent = last and (today - last).days >= fit.logbook.lapse
    weight = known / (known + 60) if fit.after_day else 1.0
    rest = weight * (spending.total - max(spending.daily)) / known * (period.last - today).days
    if fit.after_day:
        rest += (1 - weight) * fit.after_day[period.number(today) - 1]
    everyday = max(0, round(rest))
    due = tuple(
        Due(f"{b.role}:{b.id}:{i.day}", b.name, b.category, b.amount, i.day, b.role)
        for i in situation.unpaid
        for b in [i.bill]
    )
    floor = spending.total + sum(payment.amount for payment in due)
    return Projection(
        spending.total,
        everyday,
        due,
        tuple((level, floor + round(ratio * everyday)) for level, ratio in SPREAD.items()),
        since,
        known,
        fit.periods_seen,
        last + (period.end - period.last) if last and silent else None,
        {"regression": 1 - weight, "running_mean": weight},
    )


def coefficients(fit: Fit, situation: Situation) -> dict[str, float]:
    """The regression's coefficients in force today, by term."""
    return dict(fit.coefficients)


HYBRID = Model("hybrid", 1, Fit, fit, project)
