"""Which expenses of a message a date applies to."""

from datetime import date
from enum import IntEnum

from bot.reading.dating import Day
from bot.reading.prices import Item
from bot.reading.results import Reason, Unreadable
from bot.reading.tokens import is_content


class _Reach(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


def day_ways(items: list[Item], text: str, today: date) -> list[list[date]]:
    """Each item's day; a second way if a date may or may not be meant for its neighbours."""
    own = [_own_day(item, text) for item in items]
    dated = [(index, day) for index, day in enumerate(own) if day]
    if not dated:
        return [[today] * len(items)]
    wary, generous = [], []
    for index, item in enumerate(items):
        source, day = next((pair for pair in reversed(dated) if pair[0] <= index), dated[0])
        if source >= index and (source == index or source < len(items) - 1):
            reach = _Reach.YES if source == index else _Reach.NO
        else:
            reach = _reach(day, items[source], item, text)
        wary.append(day.day if day.day and reach == _Reach.YES else today)
        generous.append(day.day if day.day and reach else today)
    return [wary] if wary == generous else [generous, wary]


def _own_day(item: Item, text: str) -> Day | None:
    days = [token for token in item.tokens if isinstance(token, Day)]
    for day in days:
        if day.day is None or day.day != days[0].day:
            raise Unreadable(Reason.BAD_DATE, text[day.start : day.end])
    return days[0] if days else None


def _reach(day: Day, source: Item, target: Item, text: str) -> _Reach:
    """Whether the date written with one expense is also that of another, which has none."""

    def same_line(a: int, b: int) -> bool:
        return "\n" not in text[min(a, b) : max(a, b)]

    on_own_line = not same_line(day.start, source.price.start)
    together = same_line(source.price.start, target.price.start)
    precedes_price = day.start < source.price.start
    if target.price.start < source.price.start:  # the message ends with its only date
        if precedes_price:
            return _Reach.NO
        if together and "joiner" in source.tokens[0].senses:
            return _Reach.YES
        return _Reach.MAYBE if together or on_own_line else _Reach.NO
    if precedes_price and not any(is_content(t) for t in source.tokens if t.start < day.start):
        return _Reach.YES if together or on_own_line else _Reach.MAYBE
    if precedes_price and on_own_line:  # a heading: `Trip on Monday:`
        return _Reach.YES
    goes_on = precedes_price or "joiner" in target.tokens[0].senses
    return _Reach.MAYBE if together and goes_on else _Reach.NO
