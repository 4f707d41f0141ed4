"""What an expense came to, and which way the money went: spent, refunded or earned."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.reading.amounts import Amount, money_of
from bot.reading.figures import currencies_of
from bot.reading.phrases import find_phrases, longest_first
from bot.reading.prices import Item
from bot.reading.results import Reason, Unreadable
from bot.reading.standing import Standing
from bot.reading.tokens import Token, any_of, at, is_plural
from model.money import MAX_MINOR, Money

_DIRECTIONS = ("spending", "refund", "maybe_refund", "income", "maybe_income")  # by precedence
_MODIFIERS = frozenset({"currency", "each", "apiece", "split"})


class Sums(NamedTuple):
    values: Sequence[Money]  # the likeliest first
    sure: bool  # if not, even a lone value is asked about


def sums_of(item: Item, text: str, ledger: str) -> Sums:
    price = item.price
    signs, sure = _signs(item)
    if price.fault:
        raise Unreadable(price.fault, text[price.start : price.end])
    values: Sequence[Money] = price.values
    if any(not _MODIFIERS.isdisjoint(token.senses) for token in item.tokens):
        values = _for_everyone(item, [*_in_named_currency(item, ledger), *values])
    if signs != (1,):
        values = [Money(sign * value.minor, value.currency) for sign in signs for value in values]
    return Sums(values, sure and price.standing >= Standing.LABEL)


def direction_of(tokens: list[Token]) -> str | None:
    """The kind of phrase that says which way the money went, if there is one."""
    phrases = find_phrases(tokens, _DIRECTIONS)
    if not phrases:
        return None
    phrases.sort(key=lambda phrase: _DIRECTIONS.index(phrase.kind))
    kinds = {phrase.kind for phrase in longest_first(phrases)}
    return next((kind for kind in _DIRECTIONS[1:] if kind in kinds), "spending")


def _signs(item: Item) -> tuple[tuple[int, ...], bool]:
    """1 for spending and -1 for a refund, and whether the wording leaves no doubt of it."""
    direction, senses = direction_of(item.tokens), item.price.senses
    if direction == "refund":
        return (-1,), True
    if "plus" in senses:
        raise Unreadable(Reason.INCOME)
    if direction in ("income", "maybe_income"):
        says_spent = any("cue" in t.senses for t in item.tokens[:1]) or "minus" in senses
        if says_spent or (direction == "maybe_income" and item.category):
            return (1, -1), False  # `paid wages 80`, `Tom sent me 20 for pizza`
        raise Unreadable(Reason.INCOME)
    if direction == "maybe_refund" or "minus" in senses:  # some write all spending with a minus
        return (-1, 1), False
    return (1,), True


def _in_named_currency(item: Item, ledger: str) -> list[Money]:
    """A currency apart from the price may be its currency: `lunch 12 in euros`."""
    figure = item.price.figure
    if figure.currencies or not figure.value:
        return []
    named = (t for t in item.tokens if "currency" in t.senses and not any_of(t, "everyday", "unit"))
    token = next((t for t in named if len(t.key) > 1 or "symbol" in t.senses), None)
    if not token:
        return []
    return money_of(figure.value, currencies_of(token, ledger))


def _for_everyone(item: Item, values: list[Money]) -> list[Money]:
    """`3 beers 4 each` is 12. With people, it is unsaid whether the writer paid for them all."""
    count, of_people = _count(item)
    if count < 2:
        return values
    if "each" in item.beside_price(1).senses or "apiece" in item.beside_price(-1).senses:
        totals = [Money(value.minor * count, value.currency) for value in values]
        if any(total.minor > MAX_MINOR for total in totals):
            raise Unreadable(Reason.TOO_LARGE)
        return totals + values if of_people else totals
    if any("split" in token.senses for token in item.tokens):
        shares = [Money.of(value.major / count, value.currency) for value in values]
        return [share for share in shares if share.minor] + values
    return values


def _count(item: Item) -> tuple[int, bool]:
    """The first whole number beside the price, and whether it may count people."""
    for index, token in enumerate(item.tokens):
        n = token.senses.get("n") or token.senses.get("spelled")
        if n and token is not item.price:
            before, after = at(item.tokens, index - 1), at(item.tokens, index + 1)
            of_things = is_plural(after) or any_of(after, "unit", "keyword", "times")
            is_name = isinstance(token, Amount) and token.standing == Standing.NAME
            return (
                n,
                is_name or not of_things or "people" in after.senses or "link" in before.senses,
            )
    return 1, False
