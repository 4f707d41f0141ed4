"""Dates as files spell them, in one order of day and month a file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from model.expense import EARLIEST_DAY
from storage.files.errors import Unclear
from storage.files.statement import DateOrder
from storage.files.text import bare, fold

LATEST_DAY = date(2099, 12, 31)
LONGEST = 60  # characters
MONTH_LANGUAGES = "en de fr es it pt nl pl ru uk sv da nb fi cs tr ro hu".split()  # noqa: SIM905

_CLOCK = re.compile(r"T?\d{1,2}:\d\d[\d:.,]*(?: ?[ap]\.?m\.?)?(?: ?[-+]\d\d:?\d\d)?", re.I)
_NUMERIC = re.compile(
    r"[^\d]{0,12}?(\d{1,4}) ?[-/. 年년] ?(\d{1,2}) ?[-/.' 月월] ?(\d{1,4})"
    r"(?:[^\d]{0,12}|[ T-]\d\d[.h]\d\d[\d.]*)"
)
_COMPACT = re.compile(r"(\d{8})(?:[ T]?\d{4,6}(?:\.\d+)?)?(?: ?\[.*|Z)?")  # as in OFX
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")  # a spreadsheet's count of days
_SERIAL_ZERO = date(1899, 12, 30)
_UNIX = re.compile(r"(1\d{9})(?:\d{3})?")
_DIGITS = re.compile(r"\d+")
_IN_UTC = ("Z", "+00:00", "+0000", " UTC")


class Readings(NamedTuple):
    """What a date is in each order; the same three times if its spelling leaves no doubt."""

    dmy: date | None = None
    mdy: date | None = None
    ymd: date | None = None


def _day(year: str | int, month: str | int, day: str | int) -> date | None:
    number = int(year)
    if len(str(year)) == 2:
        number += 1900 if number >= EARLIEST_DAY.year % 100 else 2000
    with suppress(ValueError):
        if EARLIEST_DAY <= (found := date(number, int(month), int(day))) <= LATEST_DAY:
            return found
    return None


def _certain(day: date | None) -> Readings:
    return Readings(day, day, day)


def _in_any_order(first: str, second: str, third: str) -> Readings:
    if len(first) == 4:
        return _certain(_day(first, second, third))
    dmy, mdy = _day(third, second, first), _day(third, first, second)
    return Readings(dmy, mdy, _day(first, second, third))


@cache
def _months(language: str) -> dict[str, int]:
    from babel import Locale

    return {
        fold(name)[:length]: month
        for context in Locale(language).months.values()
        for width in ("wide", "abbreviated")
        for month, name in context[width].items()
        for length in (3, 4, None)
        if length is None or language in ("en", "de")  # Sep and Sept, Mär and März
    }


def _with_month_name(text: str) -> date | None:
    figures, words = _DIGITS.findall(text), fold(text).split()
    if len(figures) != 2 or not words:
        return None
    year, day = figures if len(figures[0]) == 4 else figures[::-1]
    # The last such word, since a weekday comes first and may look like one: mar. 5 mars
    months = (_months(language).get(w) for language in MONTH_LANGUAGES for w in words[::-1])
    month = len(year) in (2, 4) and len(day) <= 2 and next(filter(None, months), None)
    return _day(year, month, day) if month else None


@lru_cache(maxsize=2**14)
def readings(cell: str) -> Readings:
    text = _CLOCK.sub("", bare(cell)).strip(" ,") if len(cell) <= LONGEST else ""
    if parts := _NUMERIC.fullmatch(text):
        return _in_any_order(*parts.groups())
    if parts := _UNIX.fullmatch(text):
        return _certain(datetime.fromtimestamp(int(parts[1]), UTC).date())
    if parts := _COMPACT.fullmatch(text):
        digits = parts[1]
        day = _day(digits[:4], digits[4:6], digits[6:])
        return _certain(day) if day else _in_any_order(digits[:2], digits[2:4], digits[4:])
    if len(text) == 6 and text.isdecimal():
        return _certain(_day(text[:2], text[2:4], text[4:]))
    if parts := _SERIAL.fullmatch(text):
        day = _SERIAL_ZERO + timedelta(int(parts[1]))
        return _certain(day if day >= EARLIEST_DAY else None)
    return _certain(_with_month_name(text))


def is_date(cell: str) -> bool:
    return any(readings(cell))


def looks_like_date(cell: str) -> bool:
    """For a column without a name, where a bare number is more likely an amount or an id."""
    text = bare(cell)
    numeral = text.replace(".", "", 1).replace(",", "", 1).isdecimal()
    return (not numeral or (len(text) == 8 and text.startswith("20"))) and is_date(cell)


def split_times(cells: Sequence[str]) -> tuple[Sequence[str], list[str]]:
    """Each cell's date, and the minute of its time: the part that no re-saving or zone changes."""
    if ":" not in "".join(cells):
        return cells, [""] * len(cells)
    parts = [cell.partition(":") for cell in cells]
    dates = [
        (head.rstrip("0123456789").rstrip("T ") or colon.join((head, rest))) if colon else head
        for head, colon, rest in parts
    ]
    return dates, [rest[:2].lstrip("0") for _, _, rest in parts]


def read_days(
    cells: Sequence[str], lines: Sequence[int], chosen: DateOrder | None, usual: DateOrder | None
) -> tuple[list[date | None], DateOrder | None]:
    """The days, and the order if it was only the usual one. What the rows prove comes first."""
    known = {cell: readings(cell) for cell in dict.fromkeys(cells)}
    doubtful = {cell: each for cell, each in known.items() if len(set(each)) > 1}
    order, assumed = _proven_order(list(doubtful.values())) or chosen, None
    if order is None:
        differing = [cell for cell, each in doubtful.items() if each.dmy != each.mdy]
        if differing and all(doubtful[cell].dmy and doubtful[cell].mdy for cell in differing):
            assumed = usual or ("dmy" if all("." in cell for cell in differing) else None)
        if differing and not assumed:
            raise Unclear("dates", lines[cells.index(differing[0])], differing[0])
        order = assumed or "dmy"
    days = {cell: getattr(each, order) for cell, each in known.items()}
    return list(map(days.__getitem__, cells)), assumed


def _proven_order(doubtful: list[Readings]) -> str | None:
    if _year_first(doubtful):
        return "ymd"
    day_first = any(each.dmy and not each.mdy for each in doubtful)
    month_first = any(each.mdy and not each.dmy for each in doubtful)
    return None if day_first == month_first else "dmy" if day_first else "mdy"


def _year_first(doubtful: list[Readings]) -> bool:
    """24/01/05 to 24/02/28 is two months of 2024, and not one day a year from 2005 to 2028."""
    if not doubtful or not all(each.ymd for each in doubtful):
        return False
    *others, span = (
        (max(days) - min(days)).days if all(days) else None for days in zip(*doubtful, strict=True)
    )
    return all(other is None or other > 10 * (span or 0) + 300 for other in others)


def local_days(cells: Sequence[str], days: list[date], zone: str | None) -> list[date]:
    """Move the times that are written in UTC into the ledger's zone."""
    if not zone or not cells or not cells[0].endswith(_IN_UTC):
        return days

    def local(cell: str, day: date) -> date:
        with suppress(ValueError):
            instant = datetime.fromisoformat(cell.replace(" UTC", "Z"))
            if instant.tzinfo and any(instant.timetuple()[3:6]):  # midnight is a date alone
                return instant.astimezone(ZoneInfo(zone)).date()
        return day

    return list(map(local, cells, days))
