"""What an expense came to, and which way the money went: spent, refunded or earned."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from bot.reading.amounts import Amount, money_of
from bot.reading.figures import currencies_of
from bot.reading.phrases import find_phrases, longest_first
from bot.reading.prices import Item
from bot.reading.results import Reason, Unreadable
from bot.reading.standing import DOZEN, Standing
from bot.reading.tokens import Token, any_of, at, is_plural
from model import numerals
from model.money import Money

_DIRECTIONS = ("spending", "refund", "maybe_refund", "income", "maybe_income")  # by precedence
_MODIFIERS = frozenset({"currency", "number", "amount", "spelled"})
_UNIT_PRICES = ("each", "rate")


class Sums(NamedTuple):
    values: Sequence[Money]  # the likeliest first
    sure: bool  # if not, even a lone value is asked about


def sums_of(item: Item, text: str, ledger: str) -> Sums:
    price = item.price
    signs, sure = _signs(item)
    if price.fault:
        raise Unreadable(price.fault, text[price.start : price.end])
    values: Sequence[Money] = price.values
    if any(not _MODIFIERS.isdisjoint(t.senses) for t in item.tokens if t is not price):
        values = _by_count(item, [*_in_named_currency(item, ledger), *values])
    if signs != (1,):
        values = [Money(sign * value.minor, value.currency) for sign in signs for value in values]
    return Sums(values, sure and price.standing >= Standing.LABEL)


def direction_of(tokens: list[Token]) -> str | None:
    """The kind of phrase that says which way the money went, if there is one."""
    phrases = find_phrases(tokens, _DIRECTIONS)
    if not phrases:
        return None
    kinds = {phrase.kind for phrase in longest_first(phrases, _DIRECTIONS)}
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
    ending = item.tokens[-1] if item.beside_price(1) is item.tokens[-1] else None
    named = (
        token
        for token in item.tokens
        if "currency" in token.senses
        and (
            not any_of(token, "everyday", "unit") or (token is ending and "closing" in token.senses)
        )
    )
    token = next((t for t in named if len(t.key) > 1 or "symbol" in t.senses), None)
    if not token:
        return []
    return money_of(figure.value, currencies_of(token, ledger))


def _by_count(item: Item, values: Sequence[Money]) -> Sequence[Money]:
    """`3 beers 4 each` is 12. With people, it is unsaid whether the writer paid for them all."""
    counts = [index for index, token in enumerate(item.tokens) if _count(token, item.price) != 1]
    if not counts:
        return values
    count, of_people = _count(item.tokens[counts[0]], item.price), _counts_people(item, counts[0])
    place = item.tokens.index(item.price)
    kinds = {p.kind for p in find_phrases(item.tokens, _UNIT_PRICES) if p.first <= place < p.stop}
    if kinds:
        totals = _scaled(values, count)
        if not totals:
            raise Unreadable(Reason.TOO_LARGE)
        return totals if "each" in kinds and not of_people else [*totals, *values]
    if of_people and any("split" in token.senses for token in item.tokens):
        return [*_scaled(values, 1 / count), *values]
    return values


def _scaled(values: Sequence[Money], factor: Decimal) -> list[Money]:
    return [m for v in values for m in money_of(v.major * factor, [v.currency], rounds=True)]


def _count(token: Token, price: Amount) -> Decimal:
    """How many things a token counts; 1 if it is no count."""
    n = token.senses.get("n") or token.senses.get("spelled")
    if isinstance(token, Amount):
        is_price = token is price or (token.standing >= Standing.PLAIN and (n or 0) > DOZEN)
        return Decimal(n if n and not is_price else 1)
    measure = numerals.from_digits(token.key) if "number" in token.senses else None
    return measure or Decimal(n or 1)


def _counts_people(item: Item, index: int) -> bool:
    before, after = at(item.tokens, index - 1), at(item.tokens, index + 1)
    of_things = is_plural(after) or any_of(after, "unit", "keyword", "times", "apiece")
    return not of_things or "people" in after.senses or "for" in before.senses
