"""Announce each month's largest expense as a plan on the 1st, and score what follows.

python -m benchmarks.plans ../shared/forecast/histories
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

from benchmarks.accuracy import Check, show
from bot.cli.histories import load_history
from model.bills import Bill, Instalment, Schedule
from model.expense import Expense
from model.forecast.baselines import MEDIAN_OF_12
from model.forecast.hybrid import HYBRID
from model.forecast.interface import Model
from model.forecast.logbook import WHOLE_IF_BEGUN_BY, dated
from model.forecast.replay import replay_period
from model.forecast.scoreboard import SETTLED_AFTER, Score, Trial, score
from model.forecast.spending import Spending
from model.period import Period

WHOLE_IF_LOGGED_TO = 27  # day of a file's last month


def months(expenses: Sequence[Expense], payday: int = 1) -> list[Period]:
    """The shared scorer's: those with spending, less a partly covered first or last one."""
    periods = sorted({Period.around(expense.day, payday) for expense in expenses})
    starts_late = periods[0].number(expenses[0].day) > WHOLE_IF_BEGUN_BY
    ends_early = periods[-1].number(expenses[-1].day) < WHOLE_IF_LOGGED_TO
    return periods[starts_late : len(periods) - ends_early]


def announcing(expenses: Sequence[Expense], period: Period) -> list[Expense]:
    """The history with this period's largest expense marked as a plan."""
    marked, largest = list(expenses), max(dated(expenses, period), key=lambda e: e.amount)
    marked[marked.index(largest)] = largest._replace(role="plan")
    return marked


def trial(model: Model[Any], expenses: Sequence[Expense], period: Period) -> Trial:
    inside = dated(expenses, period)
    plans = [
        Instalment(Bill(0, e.note, e.amount, e.category, Schedule(e.day)), e.day)
        for e in inside
        if e.role == "plan"
    ]
    said = [projection for _, projection in replay_period(model, expenses, period, announced=plans)]
    return Trial(Spending(period, inside), (), said[:-1])


def scores(expenses: Sequence[Expense]) -> list[Score]:
    scored = months(expenses)[SETTLED_AFTER:]
    trials = {
        "median of 12, unannounced": [trial(MEDIAN_OF_12, expenses, p) for p in scored],
        "hybrid, unannounced": [trial(HYBRID, expenses, p) for p in scored],
        "hybrid, announced": [trial(HYBRID, announcing(expenses, p), p) for p in scored],
    }
    return [score(name, tried) for name, tried in trials.items()]


def main(histories: Path) -> None:
    people = [scores(sorted(load_history(path)[0])) for path in histories.glob("people/*.csv")]
    errors, checks = [], []
    for row in zip(*people, strict=True):
        name, error = row[0].model, geometric_mean(person.error for person in row)
        print(f"{name:42}{error:7.2%}")
        errors.append(error)
        if name.endswith(", announced"):
            covered = fmean([s.coverage or 0 for s in row], [s.periods for s in row])
            checks.append(Check(f"{name}: error", error / errors[0], 0, 0.65))
            checks.append(Check(f"{name}: coverage", covered, 0.76, 0.84))
    print()
    show(checks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("histories", type=Path)
    main(parser.parse_args().histories)
