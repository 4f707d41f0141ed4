"""Refit the numbers in model/forecast/hybrid/prior.py, or score them on people left out.

python -m benchmarks.prior ../shared/forecast/histories [--left-out]
"""

import argparse
import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.optimize import linprog

from benchmarks.accuracy import report, score
from benchmarks.plans import months
from bot.cli.histories import load_history
from model.expense import Expense
from model.forecast.everyday import split
from model.forecast.hybrid import hybrid
from model.forecast.hybrid.payments import expect, settle
from model.forecast.hybrid.prior import Coefficients, Prior
from model.forecast.hybrid.regression import design, misses, pace
from model.forecast.hybrid.running_mean import FEWEST_DAYS, counted_total, first_pace
from model.forecast.hybrid.spread import first_terms, spread_terms
from model.forecast.hybrid.terms import COLUMNS, Floats, measure
from model.forecast.interface import History, Situation
from model.forecast.logbook import dated
from model.forecast.replay import replay
from model.forecast.spending import Spending
from model.period import Period, Span

FOLDS = 7  # one for each of `people`
PAYDAYS = (1, 11, 21)  # each cuts a person's history into different periods
NEWCOMER_PERIODS = 3
EVERY_NTH_DAY = 3  # neighbouring days say nearly the same
# A person counts for more than a shop's customer or an office, and a start for less than a history.
PERSON, NEWCOMER, OTHER = 1.0, 0.3, 0.1
# The quantile at which the coefficients are fitted. The error is flat around the median, and a
# little above it more overruns are foreseen.
AIM = 0.55
CENSORED_ROUNDS = 3  # of dropping the rows whose bound holds, and fitting again
UNFITTED = Coefficients(1, 0, 0, 0, 0)  # measures past misses without leaning on any prior


@dataclass(frozen=True)
class Evenings:
    """One row an evening. With no whole period behind it, there are no `predictors`."""

    predictors: Floats
    running_mean: Floats
    below: Floats
    above: Floats
    cheap: Floats  # what followed in a cheap period
    doubtful: Floats
    late: Floats
    remainder: Floats  # what followed, less what was due

    @staticmethod
    def join(parts: Sequence["Evenings"]) -> "Evenings":
        return Evenings(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))


Weighted = tuple[Evenings, float]


def evenings(expenses: Sequence[Expense], begun: Period, period: Period) -> Evenings:
    past = split(History(period, dated(expenses, Span(begun.start, period.start))))
    terms = measure(past.everyday, period) if past.everyday else None
    expected, inside = expect(past, period), dated(expenses, period)
    total = sum(expense.amount for expense in inside)
    chosen = np.arange(period.start.month % EVERY_NTH_DAY, period.length - 1, EVERY_NTH_DAY)
    so_far, doubts, remainder, first = [], [], [], []
    for index in chosen.tolist():
        today, days, left = list(period)[index], index + 1, period.length - index - 1
        spending = Spending(period, (expense for expense in inside if expense.day <= today))
        payments = settle(expected, Situation(spending, today), ["logged"] * days)
        remainder.append(total - spending.total - sum(due.amount for due in payments.due))
        doubts.append((payments.doubtful, payments.late))
        so_far.append(counted_total(spending, terms.cap, payments.paid) if terms else 0)
        estimate = first_pace(spending, days).spent / max(days, FEWEST_DAYS) * left
        first.append((estimate, *first_terms(estimate, spending.total, days, left)))
    doubtful, late = np.array(doubts, float).T
    if terms is None:
        estimates, below, above = map(np.array, zip(*first, strict=True))
        none, cheap = np.empty((len(chosen), 0)), np.zeros(len(chosen))
        return Evenings(none, estimates, below, above, cheap, doubtful, late, np.array(remainder))

    columns = np.flatnonzero(terms.present[-1])[chosen]
    spent = np.zeros((1, COLUMNS))
    spent[0, columns] = terms.uplift[-1] * so_far
    predictors, running_mean = design(terms, spent, slice(-1, None))
    widening = np.sqrt(pace(terms, spent, slice(-1, None)))[0, :, None]
    below, above = (widening * side for side in spread_terms(terms, misses(terms, UNFITTED)))
    return Evenings(
        predictors[0, columns],
        running_mean[0, columns],
        below[columns],
        above[columns],
        terms.low[-1, columns],
        doubtful,
        late,
        np.array(remainder),
    )


def samples(path: Path) -> Iterator[Weighted]:
    """A history's evenings, weighted so that its currency and its length do not matter."""
    expenses, is_person = sorted(load_history(path)[0]), path.parent.name == "people"
    cases: defaultdict[tuple[float, int], list[Evenings]] = defaultdict(list)
    for payday in PAYDAYS if is_person else PAYDAYS[:1]:
        periods = months(expenses, payday)
        for n, period in enumerate(periods):
            starts = {periods[0]: PERSON if is_person else OTHER} if n >= NEWCOMER_PERIODS else {}
            if is_person:
                starts[periods[n - n % NEWCOMER_PERIODS]] = NEWCOMER
            for begun, importance in starts.items():
                rows = evenings(expenses, begun, period)
                cases[importance, rows.predictors.shape[1]].append(rows)
    for (importance, _), parts in cases.items():
        rows = Evenings.join(parts)
        miss = rows.remainder - rows.running_mean - rows.predictors[:, :1].sum(axis=1)
        yield rows, importance / np.abs(miss).sum()


def quantile_regression(terms: Floats, target: Floats, weights: Floats, level: float) -> Floats:
    """Exact, by the dual linear programme (Koenker, Quantile Regression, 2005, section 6.2)."""
    weights = weights * len(weights)
    solved = linprog(
        -target * weights,
        A_eq=terms.T * weights,
        b_eq=np.zeros(terms.shape[1]),
        bounds=(level - 1, level),
        method="highs-ipm",
    )
    coefficients: Floats = -solved.eqlin.marginals
    return coefficients


def censored_regression(terms: Floats, target: Floats, most: Floats, weights: Floats) -> Floats:
    """The 90% quantile of a target that cannot exceed `most`, refitted on the rows short of it."""
    short = np.full(len(target), True)
    for _ in range(CENSORED_ROUNDS):
        coefficients = quantile_regression(terms[short], target[short], weights[short], 0.9)
        short = terms @ coefficients < most
    return coefficients


def fit_prior(data: Sequence[Weighted]) -> Prior:
    def pooled(has_history: bool) -> tuple[Evenings, Floats]:
        parts = [part for part in data if bool(part[0].predictors.size) == has_history]
        weights = [np.full(len(rows.remainder), weight) for rows, weight in parts]
        return Evenings.join([rows for rows, _ in parts]), np.concatenate(weights)

    def plain(values: Floats | Sequence[float]) -> tuple[float, ...]:
        return tuple(np.round(values, 2).tolist())

    # `usual` is held at 1, so that someone who always spends the same is projected exactly.
    rows, weights = pooled(has_history=True)
    unexplained = rows.remainder - rows.running_mean - rows.predictors[:, 0]
    slopes = quantile_regression(rows.predictors[:, 1:], unexplained, weights, AIM)
    coefficients = Coefficients(1.0, *plain(slopes))
    estimate = (rows.predictors @ np.array(coefficients) + rows.running_mean).clip(0)
    miss = rows.remainder - estimate

    # A late payment is left out in full, and nothing is left out that is not estimated or in doubt.
    to_come = rows.doubtful - rows.late
    lower = np.column_stack([rows.below, (estimate - rows.cheap).clip(0), to_come])
    below = censored_regression(lower, -miss - rows.late, estimate + to_come, weights)
    above = quantile_regression(rows.above, miss, weights, 0.9)
    low, high = -(lower @ below + rows.late)[:, None], (rows.above @ above)[:, None]
    sides = {0.02: low, 0.25: low, 0.75: high, 0.98: high}
    tails = [quantile_regression(side, miss, weights, level)[0] for level, side in sides.items()]

    first, first_weights = pooled(has_history=False)
    first_miss = first.remainder - first.running_mean
    return Prior(
        coefficients,
        below=plain(below[:-2]),
        above=plain(above),
        first_below=plain(quantile_regression(first.below, -first_miss, first_weights, 0.9)),
        first_above=plain(quantile_regression(first.above, first_miss, first_weights, 0.9)),
        cheap=plain(below)[-2],
        doubt=plain(below)[-1],
        tails=plain(tails),
    )


def score_left_out(histories: Path, data: dict[Path, list[Weighted]]) -> None:
    """Each history is projected with a prior that was fitted without it."""
    priors: dict[str, Prior] = {}
    for fold in range(FOLDS):
        left_out = list(data)[fold::FOLDS]
        prior = fit_prior([part for path in data if path not in left_out for part in data[path]])
        priors |= {path.stem: prior for path in left_out}
    with TemporaryDirectory() as folder:
        stored = Path(folder, "priors")
        stored.write_bytes(pickle.dumps(priors))
        program = "import sys, benchmarks.prior as p; p.print_rows(*sys.argv[1:])"
        report(score(histories, [sys.executable, "-c", program, str(stored)]))


def print_rows(stored: str, *files: str) -> None:
    priors: dict[str, Prior] = pickle.loads(Path(stored).read_bytes())
    print("file,day,projection,low,high")
    for file in files:
        stem = Path(file).stem  # the scorer names a piece of a history `stem-new3` or `stem-cut`
        prior = priors.get(stem) or priors[stem.rpartition("-")[0]]
        for day, projection in replay(hybrid(prior), load_history(Path(file))[0]):
            figures = (minor / 100 for minor in (projection.total, *(projection.range or ())))
            print(file, day, *figures, sep=",")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("histories", type=Path)
    parser.add_argument("--left-out", action="store_true")
    arguments = parser.parse_args()
    by_path = {path: list(samples(path)) for path in sorted(arguments.histories.glob("*/*.csv"))}
    if arguments.left_out:
        score_left_out(arguments.histories, by_path)
    else:
        print(fit_prior([part for parts in by_path.values() for part in parts]))
