"""The running mean: this period's everyday spending a day, with one-offs capped."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf
from typing import NamedTuple, TypeVar

from model.expense import Expense
from model.forecast.hybrid.terms import ONE_OFF_IN_CAPS, Floats
from model.forecast.spending import Spending

# The regression counts as this many days of the running period, and more for each whole period.
HEAD_START, DAYS_A_PERIOD = 80, 40
FEWEST_DAYS = 3  # what is bought on the first day is not bought daily
CAP_IN_MEDIANS = 8
STANDS_OUT = 3  # times the next largest expense

Number = TypeVar("Number", float, Floats)


class Pace(NamedTuple):
    spent: float = 0
    days: int = 0


def weight(days: Number, periods: Number) -> Number:
    """The running mean's share of the estimate, given at least one whole period.

    `days` are those on which the ledger can be expected to have spent: ten days say little about
    someone who pays for something once a week.
    """
    return days / (days + HEAD_START + DAYS_A_PERIOD * periods)


def capped_total(spending: Spending, cap: float, without: Sequence[Expense] = ()) -> float:
    """The sum of the expenses without a role, none counting for more than ±`cap`."""
    total: float = spending.total - sum(expense.amount for expense in spending.announced)
    above, below = spending.between(cap, inf), spending.between(-inf, -cap)
    total -= sum([expense.amount for expense in above]) - cap * len(above)
    total -= sum([expense.amount for expense in below]) + cap * len(below)
    return total - sum(min(expense.amount, cap) for expense in without)


def counted_total(spending: Spending, cap: float, paid: Sequence[Expense]) -> float:
    """What a pace counts: the capped total, without found payments, one-offs and refunds."""
    one_off = ONE_OFF_IN_CAPS * cap
    one_offs = len(spending.between(one_off, inf)) - sum(e.amount >= one_off for e in paid)
    refunded = sum(min(-refund.amount, cap) for refund in spending.between(-inf, 0))
    return capped_total(spending, cap, paid) - cap * one_offs + refunded


def first_pace(spending: Spending, days: int) -> Pace:
    """With no history to say what is large, the period's own expenses must.

    The largest may be the rent: it counts as no more than the next, or not at all if it stands out.
    """
    by_size = spending.ordinary
    refunds = bisect_right(by_size, 0, key=lambda expense: expense.amount)
    purchases = len(by_size) - refunds
    if purchases < 2:
        return Pace(0, days)
    median, second, largest = by_size[refunds + (purchases - 1) // 2], *by_size[-2:]
    cap = min(second.amount, CAP_IN_MEDIANS * median.amount)
    one_off = [largest] if largest.amount > STANDS_OUT * second.amount else []
    return Pace(max(0, capped_total(spending, cap, one_off)), days)
