"""How far each model's projections were from the totals that followed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean, median
from typing import Any

from model.expense import Expense
from model.forecast.interface import Gap, History, Model, Projection
from model.forecast.logbook import whole_periods
from model.forecast.replay import replay_period
from model.forecast.spending import Spending
from model.period import DAY, Period

SETTLED_AFTER = 3  # whole periods
BUDGET_MARGIN = 1.1  # alerts are judged against this much of the median of the last six periods
WARNING_LEAD = 3  # days


@dataclass(frozen=True, slots=True)
class Score:
    """Every figure is a share; None where the periods give nothing to measure."""

    model: str
    periods: int
    error: float  # mean absolute error over every day but the last, as a share of spending
    bias: float  # the same with its sign
    coverage: float | None  # days on which the range held the total
    false_alarms: float | None  # periods within budget that were projected over it
    early_warnings: float | None  # periods over budget that were projected so in time


@dataclass(frozen=True, slots=True)
class Trial:
    """A finished period, and what was said on each day but its last."""

    outcome: Spending
    earlier_totals: Sequence[int]
    projections: Sequence[Projection]


def scoreboard(
    expenses: Iterable[Expense],
    models: Iterable[Model[Any]],
    payday: int = 1,
    decimals: int = 2,
    gaps: Sequence[Gap] = (),
    last_periods: int | None = None,
    until: date | None = None,
) -> list[Score]:
    """One score a model, over the whole periods that ended by `until`; none without any.

    `until` defaults to the day after the last expense. The first three periods are scored only
    while there are no later ones, and the very first, which no model has a past for, only alone.
    """
    ordered = sorted(expenses)
    if not ordered:
        return []
    running = Period.around(until or ordered[-1].day + DAY, payday)
    before = [expense for expense in ordered if expense.day < running.start]
    past = whole_periods(History(running, before, gaps=gaps, decimals=decimals))
    chosen = range(SETTLED_AFTER if len(past) > SETTLED_AFTER else int(len(past) > 1), len(past))
    chosen = chosen[-last_periods:] if last_periods else chosen
    if sum(past[n].total for n in chosen) <= 0:
        return []

    def trial(model: Model[Any], n: int) -> Trial:
        said = [p for _, p in replay_period(model, before, past[n].period, decimals, gaps)]
        return Trial(past[n], [spending.total for spending in past[:n]], said[:-1])

    return [score(model.name, [trial(model, n) for n in chosen]) for model in models]


def score(name: str, trials: Sequence[Trial]) -> Score:
    spent = sum(trial.outcome.total for trial in trials)
    misses = [[p.total - trial.outcome.total for p in trial.projections] for trial in trials]
    covered = [
        p.range[0] <= trial.outcome.total <= p.range[1]
        for trial in trials
        for p in trial.projections
        if p.range
    ]
    alarms, warnings = _alerts(trials)
    return Score(
        model=name,
        periods=len(trials),
        error=sum(fmean(map(abs, days)) for days in misses) / spent,
        bias=sum(map(fmean, misses)) / spent,
        coverage=_share(covered),
        false_alarms=_share(alarms),
        early_warnings=_share(warnings),
    )


def _alerts(trials: Iterable[Trial]) -> tuple[list[bool], list[bool]]:
    """Whether an alert went out: in periods that kept their budget, and in time in the others."""
    alarms, warnings = [], []
    for trial in trials:
        if len(trial.earlier_totals) < SETTLED_AFTER:
            continue
        budget = BUDGET_MARGIN * median(trial.earlier_totals[-6:])
        alerts = [p.total > budget for p in trial.projections]
        days_within = next(
            (n for n, p in enumerate(trial.projections) if p.spent > budget), len(alerts)
        )
        if trial.outcome.total <= budget:
            alarms.append(any(alerts))
        elif days_within >= WARNING_LEAD:
            warnings.append(any(alerts[: days_within - WARNING_LEAD + 1]))
    return alarms, warnings


def _share(outcomes: Sequence[bool]) -> float | None:
    return fmean(outcomes) if outcomes else None
