"""The recent past, split into payments that repeat and the everyday spending around them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from operator import attrgetter
from statistics import median

from model.bills import Bill
from model.expense import Expense
from model.forecast.interface import History
from model.forecast.logbook import Closed, closed_periods
from model.forecast.recurring import Series, find_series, pays

PERIODS = 18
MOST_SERIES = 20  # smaller ones stay everyday spending, so that a projection stays quick


@dataclass(frozen=True, slots=True)
class Past:
    whole: Sequence[Closed] = ()  # oldest first
    everyday: Sequence[Closed] = ()  # the same periods, less bills and recurring payments
    series: Sequence[Series] = ()  # those that go on and are not announced, largest first
    usual_total: float = 0
    last_logged: date = date.min


def split(history: History) -> Past:
    whole = closed_periods(history, PERIODS)
    if not whole:
        return Past()
    usual_total = median(closed.total for closed in whole[-6:])
    since = whole[0].period.previous.start  # a period with a hole still shows its payments
    recent = history.expenses[bisect_left(history.expenses, since, key=attrgetter("day")) :]
    if not recent:
        return Past(whole, whole)
    not_series = ("lump", "bill") if history.bills_known else ("lump",)
    found = find_series((e for e in recent if e.role not in not_series), usual_total)[:MOST_SERIES]
    repeating = Counter(payment for series in found for payment in series.payments)
    everyday = [_everyday(closed, repeating, history.bills) for closed in whole]
    last_logged = recent[-1].day
    going_on = [
        series
        for series in found
        if not series.has_ended(last_logged)
        and not any(_pays(series.payments[0], bill) for bill in history.bills)
    ]
    return Past(whole, everyday, going_on, usual_total, last_logged)


def _everyday(closed: Closed, repeating: Counter[Expense], bills: Sequence[Bill]) -> Closed:
    fixed = Counter(e for e in closed.expenses if e.role == "bill") | repeating
    for bill in bills:
        fixed |= Counter(_payments_of(bill, closed))
    rest = []
    for expense in closed.expenses:
        if fixed.get(expense):
            fixed[expense] -= 1
        else:
            rest.append(expense)
    return Closed(closed.period, rest)


def _payments_of(bill: Bill, closed: Closed) -> list[Expense]:
    """What paid for this before it was announced: no more expenses than it has due days."""
    alike = [e for e in closed.expenses if e.role != "lump" and _pays(e, bill)]
    alike.sort(key=lambda e: (e.role != "bill", abs(e.amount - bill.amount)))
    return alike[: ceil(closed.period.length / bill.schedule.step.days)]


def _pays(expense: Expense, bill: Bill) -> bool:
    return pays(expense, bill.name, bill.amount, bill.category)
