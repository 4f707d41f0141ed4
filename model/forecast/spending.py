"""One period's expenses, gathered so that a projection need not walk through them."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter

from model.expense import Expense, payee
from model.period import Period

_amount = attrgetter("amount")
_size = attrgetter("amount", "day", "category", "note")


class Spending:
    """Grows an expense at a time; the order in which they are added changes nothing."""

    def __init__(self, period: Period, expenses: Iterable[Expense] = ()) -> None:
        self.period = period
        self.daily = [0] * period.length  # minor units
        self.entries = [0] * period.length  # how many expenses each day has
        self.by_category: Counter[str] = Counter()
        self.announced: list[Expense] = []  # those with a role, oldest first
        # The expenses without a role; every list holds the smallest first.
        self.ordinary: list[Expense] = []
        self.by_payee: defaultdict[str, list[Expense]] = defaultdict(list)
        self._in_category: defaultdict[str, list[Expense]] = defaultdict(list)
        for expense in sorted(expenses, key=_size):
            self.add(expense)

    def add(self, expense: Expense) -> None:
        index = (expense.day - self.period.start).days
        self.daily[index] += expense.amount
        self.entries[index] += 1
        self.by_category[expense.category] += expense.amount
        if expense.role:
            insort(self.announced, expense)
            return
        _insert(self.ordinary, expense)
        _insert(self._in_category[expense.category], expense)
        if expense.note:
            _insert(self.by_payee[payee(expense.note)], expense)

    @property
    def total(self) -> int:
        return sum(self.daily)

    def between(self, least: float, most: float, category: str | None = None) -> list[Expense]:
        """The expenses without a role whose amounts lie in this range, smallest first."""
        among = self.ordinary if category is None else self._in_category.get(category, [])
        start = bisect_left(among, least, key=_amount)
        return among[start : bisect_right(among, most, start, key=_amount)]


def _insert(by_size: list[Expense], expense: Expense) -> None:
    if by_size and _size(expense) < _size(by_size[-1]):
        insort(by_size, expense, key=_size)
    else:
        by_size.append(expense)
