"""Small histories, and what the default model says about them."""

from datetime import date
from random import Random

from model.bills import Bill, Instalment, Schedule
from model.expense import Expense
from model.forecast.hybrid import HYBRID
from model.forecast.interface import Gap, History, Situation
from model.forecast.spending import Spending
from model.period import DAY, Period, Span


def on(text):
    """A day of 2026, from `03-14`."""
    return date.fromisoformat(f"2026-{text}")


def days(first, last):
    return Span(on(first), on(last) + DAY)


def daily(first, last, amount=3000):
    return [Expense(day, amount, "food", "lunch") for day in days(first, last)]


def varied(span, seed=0):
    """Two small expenses a day, and a large one now and then."""
    random = Random(seed)
    small = [Expense(d, random.randint(300, 3000), "food") for d in span for _ in range(2)]
    large = [Expense(d, random.randint(5000, 40000), "fun") for d in span if random.random() < 0.1]
    return small + large


def monthly(day, months, amount=120000, category="home", note="rent"):
    return [Expense(date(2026, month, day), amount, category, note) for month in months]


def gap(first, last, answer):
    return Gap(days(first, last), answer)


def announced(name, amount, day, unit="once", category="home"):
    return Instalment(Bill(1, name, amount, category, Schedule(on(day), unit)), on(day))


def evening(expenses, today, payday=1, bills=(), unpaid=(), gaps=(), dismissed=()):
    """The history and the situation of one evening."""
    period = Period.around(today, payday)
    known = sorted((e for e in expenses if e.day <= today), key=lambda e: e.day)
    history = History(period, [e for e in known if e.day < period.start], bills, gaps)
    spending = Spending(period, [e for e in known if e.day in period])
    return history, Situation(spending, today, unpaid, gaps, frozenset(dismissed))


def projected(expenses, today, **circumstances):
    history, situation = evening(expenses, today, **circumstances)
    return HYBRID.project(HYBRID.fit(history), situation)
