"""An expense's note: its text as typed, less the price, the date and the tag."""

from itertools import groupby

from bot.reading.prices import Item
from bot.reading.results import Reason, Unreadable
from bot.reading.tokens import Token, any_of, at
from model.expense import MAX_NOTE

_TAKEN = frozenset({"date", "line", "taken"})
_PUNCTUATION = frozenset({"punctuation"})
_AT_EITHER_END = _PUNCTUATION | {"separator", "joiner"}
_AT_THE_START = _AT_EITHER_END | {"filler"}
_BEFORE_A_VALUE = _AT_THE_START | {"cue", "lead"}


def note_and_tag(item: Item, text: str) -> tuple[str, str | None]:
    tokens = item.tokens
    tag = next((token for token in tokens if "tag" in token.senses), None)
    cut = [t is item.price or t is tag or not _TAKEN.isdisjoint(t.senses) for t in tokens]
    for index in range(1, len(tokens) - 1):
        if cut[index] and (tokens[index - 1].key, tokens[index + 1].key) == ("(", ")"):
            cut[index - 1] = cut[index + 1] = True
    pieces: list[str] = []
    stop = 0
    for is_cut, group in groupby(cut):
        first, stop = stop, stop + len(list(group))
        if not is_cut and (kept := _trimmed(item, first, stop, opens=not pieces)):
            pieces.append(text[kept[0].start : kept[-1].end])
    note = " ".join(pieces)
    if len(note) > MAX_NOTE:
        raise Unreadable(Reason.TOO_LONG)
    return note, text[tag.start + 1 : tag.end] if tag else None


def _trimmed(item: Item, first: int, stop: int, opens: bool) -> list[Token]:
    tokens = item.tokens
    introduces = any_of(at(tokens, stop), "amount", "date")
    closing = _BEFORE_A_VALUE if introduces else _AT_EITHER_END
    while first < stop and _is_spare(tokens, stop - 1, closing):
        stop -= 1
    opening = _AT_THE_START if opens else _PUNCTUATION
    while first < stop and _is_spare(tokens, first, opening):
        first += 1
    if opens and 0 < first < stop - 1 and any_of(tokens[first], "on", "for", "at"):
        first += 1  # `spent 20 on groceries`
    return tokens[first:stop]


def _is_spare(tokens: list[Token], index: int, senses: frozenset[str]) -> bool:
    """The sign in `Disney+` is part of the name, and `paid back` is more than `paid`."""
    token = tokens[index]
    if senses.isdisjoint(token.senses) or (token.tight and "plus" in token.senses):
        return False
    return "particle" not in at(tokens, index + 1).senses
