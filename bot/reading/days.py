"""The day that a date phrase stands for."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from bot.reading.results import MAX_YEARS_AHEAD, Context
from bot.reading.tables import Senses
from model.expense import EARLIEST_DAY

_NUMERIC = re.compile(
    r"""(?: (?P<year>(?:19|20)\d\d) (?P<mark>[-/.]?) (?P<mm>\d\d?) (?P=mark) (?P<day>\d\d?)
          | (?P<a>\d\d?) [-/.] (?P<b>\d\d?) (?: [-/.] (?P<last>(?:19|20)?\d\d) )? )""",
    re.VERBOSE,
)
MONTHS_IN = {31: 1, 92: 3, 183: 6, 366: 12}  # by the sense "step", which otherwise counts days


def day_of(kind: str, slots: Senses, context: Context) -> date | None:
    """None for a day that does not exist, is too far off, or is too vague to name."""
    day = RESOLVERS[kind](slots, context)
    if not day or slots.get("weekday", day.weekday()) != day.weekday():
        return None
    return day if EARLIEST_DAY <= day <= latest_day(context.today) else None


def latest_day(today: date) -> date:
    return date(today.year + MAX_YEARS_AHEAD, 12, 31)


def numeric_slots(text: str, day_first: bool) -> Senses | None:
    """The fields of `2026-03-15`, `25/12` or `3.4.26`; None for what only looks alike: `90/3`."""
    found = _NUMERIC.fullmatch(text)
    if not found:
        return None
    if found["year"]:
        return {name: int(found[name]) for name in ("year", "mm", "day")}
    a, b, year = int(found["a"]), int(found["b"]), found["last"] or ""
    exists = 1 <= min(a, b) <= 12 and max(a, b) <= 31
    is_slip = "/" in text and min(a, b) >= 1 and max(a, b) <= 35  # `32/1` was meant as a date
    if len(year) < 4 and not (exists or is_slip):
        return None
    day, month = (a, b) if a > 12 or (day_first and b <= 12) else (b, a)
    slots = {"day": day, "mm": month}
    return slots | {"year": int(year if len(year) == 4 else "20" + year)} if year else slots


def step_of(slots: Senses) -> relativedelta:
    """The length of `3 weeks` or `a month`."""
    n, step = count_in(slots), slots["step"]
    if step in MONTHS_IN:
        return relativedelta(months=n * MONTHS_IN[step])
    return relativedelta(days=n * step)


def count_in(slots: Senses) -> int:
    return next((slots[name] for name in ("n", "spelled", "other") if name in slots), 1)


def year_in(slots: Senses, today: date) -> int | None:
    """The year that a phrase names: `2025`, `last year`, `去年`."""
    away = slots.get("years", slots.get("shift"))
    return slots.get("year") if away is None else today.year + away


def _nearest(days: Iterable[date | None], context: Context) -> date | None:
    """The latest that is not after today; in a plan, the earliest that is not before it."""
    if context.planning:
        return min((day for day in days if day and day >= context.today), default=None)
    return max((day for day in days if day and day <= context.today), default=None)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _written(slots: Senses, context: Context) -> date | None:
    month, day = slots.get("month") or slots["mm"], slots.get("day") or slots.get("n", 0)
    if year := year_in(slots, context.today):
        return _date(year, month, day)
    return _nearest((_date(context.today.year + n, month, day) for n in (-1, 0, 1)), context)


def _monthday(slots: Senses, context: Context) -> date | None:
    def in_month(shift: int) -> date | None:
        month = context.today + relativedelta(months=shift)
        return _date(month.year, month.month, slots["day"])

    if "shift" in slots:
        return in_month(slots["shift"])
    return _nearest(map(in_month, range(-2, 3)), context)


def _weekday(slots: Senses, context: Context) -> date | None:
    """`Monday` may be today; `last Monday` and `next Monday` are the nearest that are not."""
    ahead = (slots["weekday"] - context.today.weekday()) % 7
    shift = slots.get("nearest")
    if shift:
        return context.today + timedelta((ahead or 7) if shift > 0 else ahead - 7)
    if shift == 0 and not context.planning:
        return _day_of_week(slots | {"shift": 0}, context)
    return _nearest((context.today + timedelta(days) for days in (ahead, ahead - 7)), context)


def _day_of_week(slots: Senses, context: Context) -> date:
    """A day of a calendar week, which begins on Monday."""
    return context.today + timedelta(
        7 * slots["shift"] + slots["weekday"] - context.today.weekday()
    )


def _stepped(slots: Senses, context: Context, direction: int) -> date | None:
    try:
        return context.today + step_of(slots) * direction
    except (ValueError, OverflowError):
        return None


RESOLVERS: dict[str, Callable[[Senses, Context], date | None]] = {
    "written": _written,
    "numeric": _written,
    "monthday": _monthday,
    "weekday": _weekday,
    "day_of_week": _day_of_week,
    "relative": lambda slots, context: context.today + timedelta(slots["offset"]),
    "ago": lambda slots, context: _stepped(slots, context, -1),
    "ahead": lambda slots, context: _stepped(slots, context, 1),
    "vague": lambda slots, context: None,
}
