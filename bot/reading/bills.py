"""A bill: an expense with a rhythm, maybe a due day, and maybe an end."""

from dataclasses import dataclass, replace
from datetime import date

from dateutil.relativedelta import relativedelta

from bot.reading.dating import date_phrases
from bot.reading.days import MONTHS_IN, RESOLVERS, count_in, day_of, latest_day, step_of
from bot.reading.message import read_tokens
from bot.reading.periods import month_in
from bot.reading.phrases import Phrase, find_phrases, longest_first
from bot.reading.results import (
    MAX_TEXT,
    BillDraft,
    Context,
    Entries,
    Reason,
    Refusal,
    Unreadable,
)
from bot.reading.tokens import Token, any_of, at, blank, is_content, tokenise
from model.bills import Schedule, Unit
from model.period import DAY, Span

_ROLES = {
    "rhythm": "rhythm",
    "due": "due",
    "month_end": "due",
    "lasting": "end",
    "payments": "end",
    "month": "start",
    "year": "start",
}
_LONGEST_RHYTHM = {"week": 104, "month": 60, "year": 10}


@dataclass(slots=True)
class _Terms:
    """The phrases that say when a bill is due."""

    rhythm: Phrase | None = None
    due: Phrase | None = None  # a day of the month or of the week
    start: Phrase | None = None
    end: Phrase | None = None


def read_bill(text: str, context: Context) -> BillDraft | Refusal:
    if len(text) > MAX_TEXT:
        return Refusal(Reason.TOO_LONG)
    context, tokens = replace(context, planning=True), tokenise(text)
    chosen = _phrases_by_role(tokens, context)
    for phrase in sorted(chosen.values(), key=lambda phrase: -phrase.first):
        own = tokens[phrase.first : phrase.stop]
        tokens[phrase.first : phrase.stop] = [blank(own[0], own[-1], "taken")]
    match read_tokens([tokens], text, context):
        case Refusal() as refusal:
            return refusal
        case Entries([entry]) if entry.amount.minor > 0:
            if not entry.note:
                return Refusal(Reason.NO_NAME)
            try:
                schedule = _schedule(_Terms(**chosen), context)
            except Unreadable as slip:
                return slip.refusal
            return BillDraft(entry.note, entry.amount, schedule, entry.tag)
    return Refusal(Reason.UNCLEAR)


def _phrases_by_role(tokens: list[Token], context: Context) -> dict[str, Phrase]:
    """The last phrase of each role, with the words around it; any earlier one is in the name."""
    dates = [p for p in date_phrases(tokens, context) if p.kind in RESOLVERS]
    found = [*find_phrases(tokens, tuple(_ROLES)), *reversed(dates)]  # `gym 30 May 5` costs 30
    chosen = {}
    for phrase in longest_first((p for p in found if _is_meant(p, tokens)), (*_ROLES, *RESOLVERS)):
        before, after = at(tokens, phrase.first - 1), at(tokens, phrase.stop)
        role = _ROLES.get(phrase.kind, "due" if phrase.kind == "weekday" else "start")
        if "until" in before.senses:
            role = "end"
        chosen[role] = phrase._replace(
            first=phrase.first - any_of(before, "until", "from"),
            stop=phrase.stop + ("onward" in after.senses),
        )
    return chosen


def _is_meant(phrase: Phrase, tokens: list[Token]) -> bool:
    """`9.10`, `2026`, `May` and `2nd` say when only where the wording shows it."""
    first, before = tokens[phrase.first], at(tokens, phrase.first - 1)
    after = at(tokens, phrase.stop)
    if any_of(before, "until", "from") or "onward" in after.senses or first.key == "in":
        return True
    if phrase.kind == "numeric":
        return "on" in first.senses or "year" in phrase.slots or any_of(before, "rhythm", "step")
    if phrase.kind == "month":
        return any_of(before, "rhythm", "step", "on") and "year" not in phrase.slots
    describes = any_of(tokens[phrase.stop - 1], "ordinal", "everyday") and is_content(after)
    is_set_apart = "on" in first.senses or any_of(after, "rhythm", "until", "from")
    return phrase.kind != "year" and (is_set_apart or not describes)


def _schedule(terms: _Terms, context: Context) -> Schedule:
    due = (terms.rhythm.slots if terms.rhythm else {}) | (terms.due.slots if terms.due else {})
    unit, every = _rhythm(terms.rhythm, weekly="weekday" in due)
    first = _days_of(terms.start, context).start if terms.start else context.today
    monthday = None
    if "weekday" in due:
        if unit != "week":
            raise Unreadable(Reason.BAD_SCHEDULE)
        first += relativedelta(weekday=due["weekday"])
    elif terms.due:
        day = terms.due.slots.get("n", 31)
        if unit == "week" or not 1 <= day <= 31:
            raise Unreadable(Reason.BAD_SCHEDULE)
        first += relativedelta(months=int(first + relativedelta(day=day) < first), day=day)
        monthday = day if day != first.day else None
    schedule = Schedule(first, unit, every, monthday=monthday)
    if not terms.end:
        return schedule
    until = _last_day(terms.end, schedule, context)
    if until < first:
        raise Unreadable(Reason.BAD_SCHEDULE)
    return replace(schedule, until=until)


def _rhythm(phrase: Phrase | None, weekly: bool) -> tuple[Unit, int]:
    slots = phrase.slots if phrase else {}
    step = slots.get("step") or slots.get("rhythm") or (7 if weekly else 31)
    unit: Unit
    if step == 366:
        unit, every, spare = "year", count_in(slots), 0
    elif step in MONTHS_IN:
        unit, every, spare = "month", count_in(slots) * MONTHS_IN[step], 0
    else:
        unit, (every, spare) = "week", divmod(count_in(slots) * step, 7)
    if spare or not 1 <= every <= _LONGEST_RHYTHM[unit]:
        raise Unreadable(Reason.BAD_SCHEDULE)
    return unit, every


def _days_of(phrase: Phrase, context: Context) -> Span:
    """The day, month or year that a start or an end names."""
    if phrase.kind == "month":
        first = month_in(phrase.slots, context)
        return Span(first, first + relativedelta(months=1))
    if phrase.kind == "year":
        year = phrase.slots.get("year") or context.today.year + phrase.slots["years"]
        return Span(date(year, 1, 1), date(year + 1, 1, 1))
    day = day_of(phrase.kind, phrase.slots, context) if phrase.kind in RESOLVERS else None
    if not day or day > latest_day(context.today):
        raise Unreadable(Reason.BAD_SCHEDULE)
    return Span(day, day + DAY)


def _last_day(end: Phrase, schedule: Schedule, context: Context) -> date:
    if end.kind == "lasting":
        length = step_of(end.slots)
    elif end.kind == "payments":
        step = {"week": 7, "month": 31, "year": 366}[schedule.unit]
        length = step_of({"step": step, "n": end.slots["n"] * schedule.every})
    else:
        return _days_of(end, replace(context, today=max(context.today, schedule.first))).last
    try:
        return schedule.first + length - DAY
    except (ValueError, OverflowError):
        raise Unreadable(Reason.BAD_SCHEDULE) from None
