"""Payments that repeat, found in the history without being announced."""

from bisect import bisect_left, bisect_right
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import count, islice
from math import inf
from operator import attrgetter
from statistics import median_low
from typing import Literal, NamedTuple

from model.bills import Unit
from model.expense import Expense, payee
from model.period import DAY

RECENT = 6  # payments that show what a series is like now
SMALLEST_SHARE = 0.01  # of a period's spending; without a note, anything smaller is coincidence
EARLY_SHARE = 0.1  # a payment this large is believed after two months, if there are no more
ESTABLISHED = 4  # payments after which a series outlives one that is missed
GRACE = 3  # days late that are not yet a miss
# Ratios by which two amounts of one payment may differ.
PRICE_CHANGE = 2  # if it has a name, or nothing else resembles it
SAME_BILL = 1.25  # if only its category is known

_day = attrgetter("day")


class Rule(NamedTuple):
    """One way to repeat. The looser its amounts, the more it must stand alone."""

    unit: Literal["week", "month"]
    every: int
    slack: int  # days either side of the due day
    drift: float  # the ratio by which an amount may differ from the next
    crowd: float  # other expenses within this ratio are strays,
    strays: float  # and there may be this many for each payment
    needed: int  # payments

    @property
    def days(self) -> int:
        return self.every * (7 if self.unit == "week" else 31)


BY_NOTE = (
    Rule("month", 1, slack=10, drift=2, crowd=10, strays=0.35, needed=3),
    Rule("month", 3, slack=10, drift=1.25, crowd=10, strays=0, needed=3),
    Rule("week", 1, slack=1, drift=1, crowd=2, strays=0.2, needed=5),
    Rule("week", 2, slack=2, drift=1, crowd=2, strays=0.2, needed=4),
)
BY_CATEGORY = (
    Rule("month", 1, slack=4, drift=1, crowd=1, strays=0.5, needed=3),
    Rule("month", 1, slack=4, drift=1.1, crowd=2, strays=0.2, needed=3),
    Rule("month", 1, slack=8, drift=2, crowd=8, strays=0, needed=5),
    Rule("month", 3, slack=4, drift=1, crowd=2, strays=0, needed=3),
    *BY_NOTE[2:],
)


@dataclass(frozen=True, slots=True)
class Recurring:
    name: str  # the note, or the category where there is none
    category: str
    amount: int
    day: int  # of the month
    next: date  # its first due day in the running period or after it
    unit: Unit = "month"
    every: int = 1


@dataclass(frozen=True, slots=True)
class Series:
    """The payments of one thing."""

    rule: Rule
    payments: Sequence[Expense]  # latest first
    alone: bool  # nothing else under its note or in its category comes near its size

    @property
    def amount(self) -> int:
        """The median of the last three: a new price is believed once it is paid twice."""
        latest = [payment.amount for payment in self.payments[:3]]
        return median_low(latest) if len(latest) == 3 else latest[0]

    @property
    def monthday(self) -> int:
        days = [payment.day for payment in self.payments[:5]]
        return min(
            (day.day for day in days),
            key=lambda monthday: sum(abs(_nearest(day, monthday) - day).days for day in days),
        )

    @property
    def punctual(self) -> bool:
        """Whether every recent payment came, and on time."""
        recent = self.payments[:RECENT]
        return len(recent) >= 3 and all(
            abs(payment.day - due).days <= GRACE
            for payment, due in zip(recent, self._due_days(count(0, -1)), strict=False)
        )

    def ahead(self) -> Iterator[date]:
        """The due days after the last payment, without end."""
        return self._due_days(count(1))

    def misses(self, until: date) -> int:
        return next(n for n, due in enumerate(self.ahead()) if (until - due).days < GRACE)

    def has_ended(self, last_logged: date) -> bool:
        return self.misses(last_logged) > (len(self.payments) >= ESTABLISHED)

    def recurring(self, start: date) -> Recurring:
        latest, rule = self.payments[0], self.rule
        first = next(due for due in self.ahead() if due >= start)
        name = latest.note or latest.category
        return Recurring(
            name, latest.category, self.amount, self.monthday, first, rule.unit, rule.every
        )

    def _due_days(self, steps: Iterable[int]) -> Iterator[date]:
        last, monthday = self.payments[0].day, self.monthday
        if self.rule.unit == "month":
            last = _nearest(last, monthday)
        return (_step(last, n, self.rule, monthday) for n in steps)


def find_series(expenses: Iterable[Expense], usual_total: float) -> list[Series]:
    """Every series that ran until lately, largest first. No expense is in two."""
    ordered = sorted(expense for expense in expenses if expense.amount > 0)
    if not ordered:
        return []
    search = _Search(ordered[0].day, ordered[-1].day, usual_total)
    by_payee: defaultdict[str, list[Expense]] = defaultdict(list)
    for expense in ordered:
        by_payee[_payee(expense.note)].append(expense)
    found = [
        series
        for name, group in by_payee.items()
        if name and len(group) > 1
        for series in search.take(group, BY_NOTE, smallest=0)
    ]
    by_category: defaultdict[str, list[Expense]] = defaultdict(list)
    for expense in sorted(expense for group in by_payee.values() for expense in group):
        by_category[expense.category].append(expense)
    for group in by_category.values():
        found += search.take(group, BY_CATEGORY, smallest=SMALLEST_SHARE * usual_total)
    return sorted(found, key=lambda series: (-series.amount, series.payments[0]))


def pays(expense: Expense, name: str, amount: int, category: str) -> bool:
    """Whether an expense looks like a payment of what was announced so, whatever its date."""
    if not within(expense.amount, amount, PRICE_CHANGE):
        return False
    if _payee(expense.note) and _payee(name):
        return may_be_the_same(expense.note, name)
    return expense.category == category and within(expense.amount, amount, SAME_BILL)


def within(a: float, b: float, ratio: float) -> bool:
    return a <= ratio * b and b <= ratio * a


@lru_cache(maxsize=4096)
def may_be_the_same(note: str, other: str) -> bool:
    """Notes rule out a match only if both have words, and none in common."""
    if note == other:
        return True
    words, others = _payee(note).split(), _payee(other).split()
    return not words or not others or not set(words).isdisjoint(others)


@dataclass(frozen=True, slots=True)
class _Search:
    first: date
    last: date
    usual_total: float

    def take(self, group: list[Expense], rules: Sequence[Rule], smallest: float) -> list[Series]:
        """Move the series out of a group of expenses that come oldest first."""
        found: list[Series] = []
        earliest = self.last - (max(rule.days for rule in rules) + 31) * DAY
        for latest in reversed(_dated(group, earliest, self.last)):
            if latest.amount < smallest or any(latest in series.payments for series in found):
                continue
            tried = (self._series(group, latest, rule) for rule in rules)
            if series := max(filter(None, tried), key=lambda s: len(s.payments), default=None):
                found.append(series)
                for payment in series.payments:
                    group.remove(payment)
        return found

    def _series(self, group: Sequence[Expense], latest: Expense, rule: Rule) -> Series | None:
        if (self.last - latest.day).days > 2 * rule.days + GRACE:
            return None
        # Most expenses are one of many, which shows without following them back.
        cycle = rule.days * DAY
        lately = _dated(group, latest.day - cycle, latest.day + cycle)
        if next(islice(_alike(lately, latest, rule.crowd), 4, None), None):
            return None
        payments = self._follow(group, latest, rule)
        if len(payments) < rule.needed and not self._is_early(payments, rule):
            return None
        recent = payments[:RECENT]
        cycles = round((latest.day - recent[-1].day) / cycle) + 1
        around = _dated(group, recent[-1].day - cycle * 0.4, latest.day + cycle * 0.4)
        amounts = [payment.amount for payment in recent]
        others = [e.amount for e in _alike(around, latest, inf) if e not in recent]
        least, most = min(amounts) / rule.crowd, max(amounts) * rule.crowd
        strays = sum(least <= amount <= most for amount in others)
        strays += sum(around.count(payment) - 1 for payment in recent)
        if len(recent) < 0.75 * cycles or strays > rule.strays * len(recent):
            return None
        rivals = sum(within(amount, latest.amount, 2) for amount in others)
        return Series(rule, payments, alone=max(rivals, strays) <= len(recent) / 3)

    def _follow(self, group: Sequence[Expense], latest: Expense, rule: Rule) -> list[Expense]:
        """Step back a cycle at a time, until two in a row have no payment."""
        payments, missed, slack = [latest], 0, rule.slack * DAY
        for n in count(-1, -1):
            due, later = _step(latest.day, n, rule, latest.day.day), payments[-1]
            if missed == 2 or due + slack < self.first:
                break
            near = _alike(_dated(group, due - slack, due + slack), later, rule.drift)
            payment = min(
                near, key=lambda e: (abs(e.amount - later.amount), abs(e.day - due)), default=None
            )
            missed = 0 if payment else missed + 1
            payments += [payment] if payment else []
        return payments

    def _is_early(self, payments: Sequence[Expense], rule: Rule) -> bool:
        """Whether two large payments are all that so short a history could show."""
        return (
            len(payments) == 2
            and (rule.unit, rule.every) == ("month", 1)
            and (payments[1].day - self.first).days < rule.days - GRACE
            and (self.last - payments[0].day).days < rule.days
            and payments[0].amount >= EARLY_SHARE * self.usual_total
            and rule.needed == 3
            and within(payments[0].amount, payments[1].amount, 1.1)
        )


_payee = lru_cache(maxsize=4096)(payee)


def _alike(expenses: Iterable[Expense], model: Expense, ratio: float) -> Iterator[Expense]:
    least, most = model.amount / ratio, model.amount * ratio
    return (
        e for e in expenses if least <= e.amount <= most and may_be_the_same(e.note, model.note)
    )


def _dated(group: Sequence[Expense], first: date, last: date) -> Sequence[Expense]:
    return group[bisect_left(group, first, key=_day) : bisect_right(group, last, key=_day)]


def _step(day: date, cycles: int, rule: Rule, monthday: int) -> date:
    if rule.unit == "week":
        return day + cycles * rule.days * DAY
    return _in_month(day.year * 12 + day.month - 1 + cycles * rule.every, monthday)


def _nearest(day: date, monthday: int) -> date:
    month = day.year * 12 + day.month - 1
    return min((_in_month(month + n, monthday) for n in (0, -1, 1)), key=lambda d: abs(d - day))


@lru_cache(maxsize=4096)
def _in_month(months_since_year_0: int, monthday: int) -> date:
    year, month = divmod(months_since_year_0, 12)
    return date(year, month + 1, min(monthday, monthrange(year, month + 1)[1]))
