"""A whole message. Every pass gives all its ways to read it; only a lone, sure one is saved."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import prod
from typing import TypeVar

from bot.reading.amounts import fold_amounts
from bot.reading.clauses import clause_ways, without_numbering
from bot.reading.dating import fold_days
from bot.reading.notes import note_and_tag
from bot.reading.prices import Item, item_ways
from bot.reading.results import (
    MAX_ENTRIES,
    MAX_READINGS,
    MAX_TEXT,
    Choice,
    Context,
    Entries,
    Entry,
    Reason,
    Refusal,
    Unreadable,
)
from bot.reading.spread import day_ways
from bot.reading.sums import sums_of
from bot.reading.tokens import Token, tokenise

T = TypeVar("T")
Reading = tuple[Entry, ...]


def read(text: str, context: Context) -> Entries | Choice | Refusal:
    if len(text) > MAX_TEXT:
        return Refusal(Reason.TOO_LONG)
    return read_tokens(fold_days(without_numbering(tokenise(text)), context), text, context)


def read_tokens(ways: list[list[Token]], text: str, context: Context) -> Entries | Choice | Refusal:
    """Read a message whose dates have been folded, in each of the `ways` that they can be."""
    readings: dict[Reading, None] = {}  # an ordered set
    refusals: list[Refusal] = []
    sure = True
    for items in _itemised(ways, context.currency, refusals):
        try:
            found, certain = _readings(items, text, context)
        except Unreadable as slip:
            refusals.append(slip.refusal)
            continue
        sure &= certain
        readings |= dict.fromkeys(found)
    if not readings:
        return refusals[0]
    if len(readings) > MAX_READINGS or any(r.reason == Reason.UNCLEAR for r in refusals):
        return Refusal(Reason.UNCLEAR)
    if sure and len(readings) == 1 and not refusals:
        return Entries(*readings)
    return Choice(tuple(readings))


def _itemised(
    ways: list[list[Token]], ledger: str, refusals: list[Refusal]
) -> Iterator[list[Item]]:
    for tokens in ways:
        try:
            for clauses in clause_ways(fold_amounts(tokens, ledger)):
                for runs in _combinations([item_ways(clause) for clause in clauses]):
                    yield list(chain.from_iterable(runs))
        except Unreadable as slip:
            refusals.append(slip.refusal)


def _readings(items: list[Item], text: str, context: Context) -> tuple[list[Reading], bool]:
    items = _without_total(items)
    if len(items) > MAX_ENTRIES:
        raise Unreadable(Reason.TOO_MANY)
    sums = [sums_of(item, text, context.currency) for item in items]
    notes = [note_and_tag(item, text) for item in items]
    readings = [
        tuple(
            [Entry(value, day, *note) for value, day, note in zip(values, days, notes, strict=True)]
        )
        for days in day_ways(items, text, context.today)
        for values in _combinations([each.values for each in sums])
    ]
    return readings, all(each.sure for each in sums)


def _without_total(items: list[Item]) -> list[Item]:
    """A closing `total 5` is no expense, and must agree with the rest."""
    *others, last = items
    if not others or not any("total" in token.senses for token in last.tokens):
        return items
    if last.category:
        return items
    if sum(item.price.figure.value or 0 for item in others) != last.price.figure.value:
        raise Unreadable(Reason.UNCLEAR)
    return others


def _combinations(options: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    if prod(map(len, options)) > MAX_READINGS:
        raise Unreadable(Reason.UNCLEAR)
    return product(*options)
