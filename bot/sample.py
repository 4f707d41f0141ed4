"""A made-up person's spending, for the demo. The same day always gets the same expenses."""

import random
from collections.abc import Iterator
from datetime import date

from model.expense import Expense

# Note, category, dollars, day of the month.
MONTHLY = [
    ("rent", "Housing", 950, 1),
    ("gym", "Health", 35, 5),
    ("phone", "Utilities", 29, 12),
    ("electricity", "Utilities", 74, 18),
    ("internet", "Utilities", 45, 24),
]
# Note, category, usual dollars, chance on a weekday, chance at the weekend.
EVERYDAY = [
    ("coffee", "Eating out", 4.5, 0.7, 0.3),
    ("lunch", "Eating out", 12, 0.4, 0.1),
    ("dinner", "Eating out", 32, 0.05, 0.35),
    ("groceries", "Groceries", 42, 0.15, 0.55),
    ("bus", "Transport", 3, 0.5, 0.15),
    ("cinema", "Entertainment", 16, 0.02, 0.15),
    ("clothes", "Shopping", 55, 0.02, 0.08),
    ("dentist", "Health", 120, 0.008, 0),
]


def spent_on(day: date, person: int = 0) -> Iterator[Expense]:
    chance = random.Random(day.toordinal() + person * 10**6)
    for note, category, dollars, monthday in MONTHLY:
        if day.day == monthday:
            yield Expense(day, dollars * 100, category, note)
    for note, category, usual, weekday, weekend in EVERYDAY:
        if chance.random() < (weekend if day.weekday() >= 5 else weekday):
            dimes = round(usual * 10 * chance.lognormvariate(0, 0.25))
            yield Expense(day, dimes * 10, category, note)
