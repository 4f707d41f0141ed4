"""What is still to be paid: announced bills and plans, and the payments found to repeat."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from model.bills import DUE_DAY_SLACK
from model.expense import Expense, payee
from model.forecast.attendance import Mark
from model.forecast.everyday import Past
from model.forecast.interface import Due, Situation
from model.forecast.recurring import GRACE, PRICE_CHANGE, Series, may_be_the_same, pays
from model.forecast.spending import Spending
from model.period import DAY, Period

LARGE_SHARE = 0.1  # of a period's spending


@dataclass(frozen=True, slots=True)
class Expected:
    """One due day of a found payment, and how to know it when it comes."""

    due: Due
    payee: str
    least: int
    most: int
    opens: date
    closes: date
    overdue: date  # from this day on it is asked about if it is `kept`, and forgotten if not
    kept: bool  # large and well known, like a direct debit that nobody types
    sure: bool  # it has come on time, every time


class Payments(NamedTuple):
    due: tuple[Due, ...]
    paid: Sequence[Expense]  # those without a role that settled a found payment
    doubtful: int  # of what is due, how much may never come,
    late: int  # and how much of that should have come by now
    planned: int  # paid and unpaid plans, less those that are a found payment


def expect(past: Past, period: Period) -> tuple[Expected, ...]:
    """The strictest come first, so that a loose one does not take another's payment."""
    expected = (one for series in past.series for one in _expect(series, past, period))
    return tuple(sorted(expected, key=lambda one: one.most / one.least))


def _expect(series: Series, past: Past, period: Period) -> Iterator[Expected]:
    latest, amount, rule = series.payments[0], series.amount, series.rule
    name, missed = latest.note or latest.category, series.misses(past.last_logged)
    sure = series.punctual and not missed
    large = amount >= LARGE_SHARE * past.usual_total
    ratio = PRICE_CHANGE if series.alone else rule.drift
    if not series.alone:
        reach = min(rule.slack + 2, rule.days // 2)
    else:  # after a miss, a payment early in the period is the late one
        reach = rule.days // 2 if missed or rule.unit == "week" else period.length
    for day in takewhile(lambda day: day < period.end, series.ahead()):
        if day + GRACE * DAY < period.start:
            continue
        carried_over = day < period.start
        key = f"found:{latest.category}:{name}:{amount}:{day}"
        yield Expected(
            Due(key, name, latest.category, amount, max(day, period.start), "found"),
            payee(latest.note),
            least=ceil(amount / ratio),
            most=int(amount * ratio),
            opens=day - reach * DAY,
            closes=day + (min(reach, rule.slack + 2) if carried_over else reach) * DAY,
            overdue=day + GRACE * DAY,
            kept=large and not carried_over and (sure or bool(latest.note)),
            sure=sure and not carried_over,
        )


def settle(expected: Iterable[Expected], situation: Situation, marks: Sequence[Mark]) -> Payments:
    """Each expense or announcement settles one found payment at most."""
    spending, today = situation.spending, situation.today
    due: list[Due] = []
    announced = [expense for expense in spending.announced if expense.role != "lump"]
    for instalment in situation.unpaid:
        bill = instalment.bill
        due.append(Due.of(instalment))
        announced.append(Expense(instalment.day, bill.amount, bill.category, bill.name, bill.role))

    paid: list[Expense] = []
    doubtful = late = 0
    for one in expected:
        if announced and (same := _announcement(one, announced)):
            announced.remove(same)
        elif payment := _payment(one, spending, paid):
            paid.append(payment)
        elif one.due.key not in situation.dismissed:
            index = (one.due.day - spending.period.start).days
            mark = marks[index] if index < len(marks) else "logged"
            overdue = today >= one.overdue
            if mark == "lump" or (overdue and not one.kept and mark != "usual"):
                continue
            due.append(replace(one.due, ask=True) if overdue and one.kept else one.due)
            if overdue or not one.sure:
                doubtful += one.due.amount
                late += one.due.amount if one.due.day <= today else 0
    planned = sum(expense.amount for expense in announced if expense.role == "plan")
    return Payments(tuple(sorted(due, key=lambda due: due.day)), paid, doubtful, late, planned)


def _announcement(one: Expected, announced: Iterable[Expense]) -> Expense | None:
    """A bill or plan for the same thing: by its name, or by its very amount on about its day."""
    due = one.due
    for expense in announced:
        if expense.amount == due.amount and abs((expense.day - due.day).days) <= DUE_DAY_SLACK:
            return expense
        fits = expense.role == "bill" or one.least <= expense.amount <= one.most
        in_time = one.opens <= expense.day <= one.closes
        if fits and in_time and pays(expense, one.payee, due.amount, due.category):
            return expense
    return None


def _payment(one: Expected, spending: Spending, taken: Sequence[Expense]) -> Expense | None:
    """The unclaimed expense that is nearest in amount, if one looks like this payment."""
    amount = one.due.amount
    candidates = spending.between(one.least, one.most, one.due.category)
    if one.payee:
        candidates = [
            e for e in candidates if e.amount == amount or may_be_the_same(e.note, one.payee)
        ]
        named = spending.by_payee.get(one.payee, ())
        candidates += [
            e for e in named if e.category != one.due.category and one.least <= e.amount <= one.most
        ]
    if one.kept and not candidates:  # a large, exact amount is known under any name
        candidates = spending.between(amount, amount)
    best = None
    for expense in candidates:
        if (
            one.opens <= expense.day <= one.closes
            and (best is None or abs(expense.amount - amount) < abs(best.amount - amount))
            and (expense not in taken or taken.count(expense) < candidates.count(expense))
        ):
            best = expense
    return best
