"""Payments that repeat, found in the history without being announced."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from model.bills import Unit
from model.expense import Expense, payee
from model.forecast.spending import Spending


@dataclass(frozen=True, slots=True)
class Recurring:
    name: str  # the note, or the category where there is none
    category: str
    amount: int
    day: int  # of the month
    unit: Unit = "month"
    every: int = 1


def find_recurring(periods: Sequence[Spending]) -> list[Recurring]:
    alike: defaultdict[tuple[str, str, int], list[Expense]] = defaultdict(list)
    for spending in periods[-3:]:
        for e in spending.between(1, float("inf")):
            alike[payee(e.note), e.category, e.amount].append(e)
    return [
        Recurring(e.note or e.category, e.category, e.amount, e.day.day)
        for paid in alike.values()
        for e in paid[-1:]
        if len(paid) == 3 and all(25 <= (paid[n + 1].day - paid[n].day).days <= 36 for n in (0, 1))
    ]
