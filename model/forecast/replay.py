"""What a model would have said each evening of a history."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from model.bills import Instalment
from model.expense import Expense
from model.forecast.interface import FitT, Gap, History, Model, Projection, Situation
from model.forecast.logbook import dated
from model.forecast.spending import Spending
from model.period import DAY, Period, Span


def replay(
    model: Model[FitT],
    expenses: Iterable[Expense],
    payday: int = 1,
    decimals: int = 2,
    gaps: Sequence[Gap] = (),
) -> Iterator[tuple[date, Projection]]:
    """Every day from the start of the first expense's period to the last expense."""
    ordered = sorted(expenses)
    if not ordered:
        return
    period = Period.around(ordered[0].day, payday)
    while period.start <= ordered[-1].day:
        for day, projection in replay_period(model, ordered, period, decimals, gaps):
            if day <= ordered[-1].day:
                yield day, projection
        period = period.next


def replay_period(
    model: Model[FitT],
    expenses: Sequence[Expense],
    period: Period,
    decimals: int = 2,
    gaps: Sequence[Gap] = (),
    announced: Sequence[Instalment] = (),
) -> Iterator[tuple[date, Projection]]:
    """Every day of one period, from expenses that come oldest first.

    A gap is known once it has ended, and an announced payment is unpaid until its day.
    """
    by_day: defaultdict[date, list[Expense]] = defaultdict(list)
    for expense in dated(expenses, period):
        by_day[expense.day].append(expense)
    earlier = dated(expenses, Span(date.min, period.start))
    ended = [gap for gap in gaps if gap.span.end <= period.start]
    fit = model.fit(History(period, earlier, gaps=ended, decimals=decimals, bills_known=False))
    spending = Spending(period)
    for today in period:
        for expense in by_day[today]:
            spending.add(expense)
        unpaid = [due for due in announced if due.day > today]
        ended = [gap for gap in gaps if gap.span.end <= today + DAY]
        yield today, model.project(fit, Situation(spending, today, unpaid, ended))
