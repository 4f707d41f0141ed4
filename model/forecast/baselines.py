"""The plain methods that a projection has to beat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import fmean, median

from model.forecast.interface import History, Model, Projection, Situation
from model.forecast.logbook import whole_periods


@dataclass(frozen=True, slots=True)
class Remainders:
    after_day: tuple[float, ...] = ()  # empty with no whole period
    periods_seen: int = 0


def _fit(periods: int, centre: Callable[[list[int]], float], history: History) -> Remainders:
    past = whole_periods(history, periods)
    if not past:
        return Remainders()
    days = range(1, history.period.length + 1)
    return Remainders(tuple(centre([sum(p.daily[n:]) for p in past]) for n in days), len(past))


def _project(fit: Remainders, situation: Situation) -> Projection:
    spent, period = situation.spending.total, situation.spending.period
    day = period.number(situation.today)
    rest = fit.after_day[day - 1] if fit.after_day else spent * (period.length - day) / day
    return Projection(spent, round(rest), days_logged=day, periods_seen=fit.periods_seen)


STRAIGHT_LINE = Model("straight_line", 1, Remainders, lambda _: Remainders(), _project)
AVERAGE_OF_3 = Model("average_of_3", 1, Remainders, partial(_fit, 3, fmean), _project)
MEDIAN_OF_12 = Model("median_of_12", 1, Remainders, partial(_fit, 12, median), _project)
