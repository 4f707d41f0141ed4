"""The stretch of days that a command's argument names: `march`, `last week`, `2025`, `上个月`."""

from collections.abc import Callable
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from bot.reading.dating import date_phrases
from bot.reading.days import MONTHS_IN, RESOLVERS, day_of, latest_day, step_of, year_in
from bot.reading.phrases import Phrase, find_phrases, longest_first
from bot.reading.results import MAX_TEXT, Context
from bot.reading.tables import Senses
from bot.reading.tokens import Token, at, tokenise
from model.expense import EARLIEST_DAY
from model.period import DAY, Period, Span


def read_period(text: str, today: date, payday: int) -> tuple[Span | None, str]:
    """The days named, if any, and the rest of the text."""
    tokens = tokenise(text) if len(text) <= MAX_TEXT else []
    context = Context(today, "")
    days = [p for p in date_phrases(tokens, context) if _is_a_day(p, tokens)]
    phrases = longest_first([*find_phrases(tokens, tuple(_SPANS)), *days], (*_SPANS, *RESOLVERS))
    named = [
        (phrase, span)
        for phrase in phrases
        if _is_at_an_end(phrase, phrases, tokens) and (span := _span(phrase, context, payday))
    ]
    if not named:
        return None, text.strip()
    (first, span), (last, other) = named[0], named[-1]
    if last.first == first.stop + 1 and "through" in tokens[first.stop].senses:
        if span.start >= other.end:  # `march to may`, asked in April
            other = _span(last, Context(today + relativedelta(years=1), ""), payday) or other
        span = Span(min(span.start, other.start), max(span.end, other.end))
    else:
        last = first
    before, after = text[: tokens[first.first].start], text[tokens[last.stop - 1].end :]
    return span, f"{before.strip()} {after.strip()}".strip()


def month_in(slots: Senses, context: Context) -> date:
    """The first of a named month: the latest begun, or in a plan the next not yet over."""
    month, today = slots.get("month") or slots["mm"], context.today
    if year := year_in(slots, today):
        return date(year, month, 1)
    if context.planning:
        return date(today.year + (month < today.month), month, 1)
    return date(today.year - (month > today.month), month, 1)


def _is_a_day(phrase: Phrase, tokens: list[Token]) -> bool:
    """`4.10` is an amount to search for, and `3/4` needs a date order that is not given here."""
    if phrase.kind == "numeric":
        return "year" in tokens[phrase.first].senses or (
            phrase.slots["day"] > 12 and ("year" in phrase.slots or phrase.length > 1)
        )
    return phrase.kind in RESOLVERS and phrase.kind != "vague"


def _is_at_an_end(phrase: Phrase, phrases: list[Phrase], tokens: list[Token]) -> bool:
    """A period comes before or after a search word; `sun cream` and `day care` have none."""
    if phrase.length == len(tokens):
        return True
    is_a_word = "everyday" in tokens[phrase.first].senses or phrase.slots.keys() == {"step"}
    in_range = "through" in at(tokens, phrase.first - 1).senses
    return not is_a_word and (in_range or phrase.first == 0 or phrase.stop == len(tokens))


def _span(phrase: Phrase, context: Context, payday: int) -> Span | None:
    if phrase.kind in RESOLVERS:
        day = day_of(phrase.kind, phrase.slots, context)
        return Span(day, day + DAY) if day else None
    try:
        span = _SPANS[phrase.kind](phrase.slots, context.today, payday)
    except (ValueError, OverflowError):  # `last 9999 years`
        return None
    return span if EARLIEST_DAY <= span.start < span.end <= latest_day(context.today) else None


def _beginning_in(month: date, payday: int) -> Period:
    return Period.around(month + relativedelta(day=31), payday)


def _months(first: date, count: int, payday: int) -> Span:
    after = _beginning_in(first + relativedelta(months=count), payday)
    return Span(_beginning_in(first, payday).start, after.start)


def _month(slots: Senses, today: date, payday: int) -> Span:
    if slots.get("nearest") == -1 and slots["month"] == today.month:  # `last April`, in April
        return _beginning_in(today - relativedelta(years=1), payday)
    period = _beginning_in(month_in(slots, Context(today, "")), payday)
    is_early = period.start > today and not year_in(slots, today)
    return period.previous if is_early else period


def _year(slots: Senses, today: date, payday: int) -> Span:
    return _months(date(year_in(slots, today) or today.year, 1, 1), 12, payday)


def _stretch(slots: Senses, today: date, payday: int) -> Span:
    """This or another day, week, month, quarter or year."""
    step, shift = slots["step"], slots.get("shift", 0)
    if step not in MONTHS_IN:
        start = today + timedelta(shift * step - (today.weekday() if step > 1 else 0))
        return Span(start, start + timedelta(step))
    months, now = MONTHS_IN[step], Period.around(today, payday).start
    first = now + relativedelta(day=1, months=shift * months - (now.month - 1) % months)
    return _beginning_in(first, payday) if months == 1 else _months(first, months, payday)


def _recent(slots: Senses, today: date, payday: int) -> Span:
    return Span(today + DAY - step_of(slots), today + DAY)


_SPANS: dict[str, Callable[[Senses, date, int], Span]] = {
    "month": _month,
    "year": _year,
    "stretch": _stretch,
    "recent": _recent,
}
