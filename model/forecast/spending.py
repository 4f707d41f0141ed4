"""One period's expenses, gathered so that a projection need not walk through them."""

from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter

from model.expense import Expense, payee
from model.period import Period

_amount = attrgetter("amount")


class Spending:
    """Grows an expense at a time; the order in which they are added changes nothing."""

    def __init__(self, period: Period, expenses: Iterable[Expense] = ()) -> None:
        self.period = period
        self.daily = [0] * period.length  # minor units
        self.entries = [0] * period.length  # how many expenses each day has
        self.by_category: Counter[str] = Counter()
        self.by_payee: defaultdict[str, list[Expense]] = defaultdict(list)
        self.announced: list[Expense] = []  # those with a role
        self._by_size: list[Expense] = []
        for expense in expenses:
            self.add(expense)

    def add(self, expense: Expense) -> None:
        index = (expense.day - self.period.start).days
        self.daily[index] += expense.amount
        self.entries[index] += 1
        self.by_category[expense.category] += expense.amount
        if expense.role:
            insort(self.announced, expense)
        else:
            insort(self.by_payee[payee(expense.note)], expense)
            insort(self._by_size, expense, key=lambda e: (e.amount, e))

    @property
    def total(self) -> int:
        return sum(self.daily)

    def between(self, least: float, most: float) -> list[Expense]:
        """The expenses without a role whose amounts lie in this range, smallest first."""
        start = bisect_left(self._by_size, least, key=_amount)
        return self._by_size[start : bisect_right(self._by_size, most, key=_amount)]
