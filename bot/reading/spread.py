"""Which expenses of a message a date applies to."""

from datetime import date
from enum import IntEnum

from bot.reading.dating import Day
from bot.reading.prices import Item
from bot.reading.results import Reason, Unreadable
from bot.reading.tokens import Token, is_content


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
    source, day = dated[0]
    wary, generous = [], []
    for index, item in enumerate(items):
        if its_own := own[index]:
            source, day, reach = index, its_own, _Reach.YES
        elif source < index:
            reach = _reach_forward(day, items[source], item, text)
        else:
            is_last = source == len(items) - 1
            reach = _reach_back(day, items[source], item, text) if is_last else _Reach.NO
        meant = day.day or today
        wary.append(meant if reach == _Reach.YES else today)
        generous.append(meant if reach else today)
    return [wary] if wary == generous else [generous, wary]


def _own_day(item: Item, text: str) -> Day | None:
    days = [token for token in item.tokens if isinstance(token, Day)]
    for day in days:
        if day.day is None or day.day != days[0].day:
            raise Unreadable(Reason.BAD_DATE, text[day.start : day.end])
    return days[0] if days else None


def _reach_forward(day: Day, source: Item, target: Item, text: str) -> _Reach:
    """Whether the date written with one expense is also that of a later one, which has none."""
    together = _share_a_line(source.price, target.price, text)
    if day.start > source.price.start:  # `lunch 12 yesterday and taxi 8`
        return _Reach.MAYBE if together and "joiner" in target.tokens[0].senses else _Reach.NO
    if not _share_a_line(day, source.price, text):  # a heading
        return _Reach.YES
    if any(is_content(token) for token in source.tokens if token.start < day.start):
        return _Reach.MAYBE if together else _Reach.NO
    return _Reach.YES if together else _Reach.MAYBE


def _reach_back(day: Day, source: Item, target: Item, text: str) -> _Reach:
    """The same for an earlier expense, where only the last has a date."""
    if day.start < source.price.start:
        return _Reach.NO
    if _share_a_line(target.price, source.price, text):
        return _Reach.YES if "joiner" in source.tokens[0].senses else _Reach.MAYBE
    return _Reach.NO if _share_a_line(source.price, day, text) else _Reach.MAYBE


def _share_a_line(earlier: Token, later: Token, text: str) -> bool:
    return "\n" not in text[earlier.start : later.start]
