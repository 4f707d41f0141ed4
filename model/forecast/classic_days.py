"""What the classic hybrid knows of the running period's days."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from model.forecast.interface import Situation
from model.forecast.logbook import WHOLE_IF_BEGUN_BY, Logbook, spread
from model.period import DAY, Span


@dataclass(frozen=True, slots=True)
class Days:
    """The period up to today, with plans left out and lumps spread."""

    amounts: dict[date, int]  # minor units, for each known day
    since: date | None
    silent_since: date | None


def days_so_far(before: Logbook, situation: Situation) -> Days:
    spending, today = situation.spending, situation.today
    period = spending.period
    amounts = dict(zip(period, spending.daily, strict=True))
    entries = Counter(dict(zip(period, spending.entries, strict=True)))
    for expense in spending.announced:
        if expense.role == "bill":  # it may have posted itself
            entries[expense.day] -= 1
        else:
            amounts[expense.day] -= expense.amount
        if expense.role == "lump":
            for share in spread(expense, situation.gaps, period):
                amounts[share.day] += share.amount

    answered = [gap.span for gap in situation.gaps]
    active = [day for day in +entries if day <= today]
    began = min([before.began or today, *active, *(span.start for span in answered)])
    since = began if period.number(began) > WHOLE_IF_BEGUN_BY else None
    last = max([before.last or began, *active, *(span.last for span in answered)])
    silent_since = last + DAY if (today - last).days >= before.lapse else None

    usual = [gap.span for gap in situation.gaps if gap.answer == "usual"]
    known = {
        day: amounts[day]
        for day in Span(since or period.start, today + DAY)
        if amounts[day] or not any(day in span for span in usual)
    }
    return Days(known, since, silent_since)
