"""The pass that finds what could be an amount, with its sign, its currency and its standing."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from bot.reading.arithmetic import sum_at
from bot.reading.figures import Figure, figure_at
from bot.reading.results import Reason
from bot.reading.standing import HANDFUL, Standing, standing_of
from bot.reading.tokens import (
    Token,
    any_of,
    at,
    is_content,
    is_plural,
    is_spaced_word,
)
from model.money import MAX_MINOR, Money, decimals

# Where these are used, a space is the usual way to group thousands.
_SPACE_GROUPED = frozenset(
    {"EUR", "RUB", "UAH", "BYN", "KZT", "UZS", "PLN", "CZK", "HUF", "BGN", "SEK", "NOK", "ZAR"}
)


@dataclass(slots=True, eq=False, kw_only=True)
class Amount(Token):
    """Tokens folded into one. Its senses are `plus` or `minus` for a sign, `n` if it is bare."""

    standing: Standing
    values: tuple[Money, ...]  # several if it can be read several ways
    fault: Reason | None  # why it has none
    figure: Figure


def fold_amounts(tokens: Sequence[Token], ledger: str) -> list[Token]:
    folded: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        opens = token.key == "(" or any_of(token, "number", "symbol", "spelled")
        figure = sum_at(tokens, index, ledger) if opens else None
        if not figure:
            folded.append(token)
            index += 1
            continue
        standing = standing_of(tokens, index, figure)
        if standing is None:
            folded += tokens[index : figure.stop]
        else:
            sign = folded.pop() if _is_signed(tokens, index) else None
            folded.append(_amount(tokens, index, figure, standing, sign, ledger))
        index = figure.stop
    return folded


def amounts_in(tokens: Sequence[Token]) -> list[Amount]:
    return [token for token in tokens if isinstance(token, Amount)]


def money_of(value: Decimal | None, codes: Sequence[str], rounds: bool = False) -> list[Money]:
    """In each of the currencies that can hold it: `¥4.50` is not yen."""
    return [Money.of(value, code) for code in codes if value and not _fault(value, code, rounds)]


def _is_signed(tokens: Sequence[Token], first: int) -> bool:
    """`-12` and `午饭-12` are; `lunch - 12` and `lunch-12` only have a dash."""
    sign, before = at(tokens, first - 1), at(tokens, first - 2)
    if not any_of(sign, "plus", "minus"):
        return False
    if "plus" in sign.senses and any_of(before, "edge", "line"):
        return True
    joined = sign.tight and (is_spaced_word(before) or any_of(before, "number", "minus"))
    return tokens[first].tight and not joined


def _amount(
    tokens: Sequence[Token],
    first: int,
    figure: Figure,
    standing: Standing,
    sign: Token | None,
    ledger: str,
) -> Amount:
    token, own = tokens[first], tokens[first : figure.stop]
    senses = {"amount": 1}
    if len(own) == 1 and "n" in token.senses:
        senses["n"] = token.senses["n"]
    if sign:
        senses["plus" if "plus" in sign.senses else "minus"] = 1
    codes = figure.currencies or (ledger,)
    calculated = len(own) > 2 and any(any_of(t, "over", "times", "plus", "minus") for t in own)
    values = money_of(figure.value, codes, rounds=calculated)
    if values and len(own) > 1:
        values += money_of(_without_first_group(tokens, first, ledger), codes)
    return Amount(
        "".join([part.key for part in own]),
        (sign or token).start,
        own[-1].end,
        (sign or token).tight,
        senses,
        standing=standing,
        values=tuple(values),
        fault=None if values else _fault(figure.value, codes[0], rounds=calculated),
        figure=figure,
    )


def _without_first_group(tokens: Sequence[Token], first: int, ledger: str) -> Decimal | None:
    """`bus 42 300` is either 42,300 or 300 for the number 42."""
    second = at(tokens, first + 1)
    if "number" not in second.senses or "bare" not in tokens[first].senses or second.key[0] == "0":
        return None
    figure = figure_at(tokens, first, ledger)
    if not figure or figure.stop == first + 1:
        return None
    before, n = at(tokens, first - 1), tokens[first].senses.get("n", 0)
    spaces_usual = ledger in _SPACE_GROUPED or not _SPACE_GROUPED.isdisjoint(figure.currencies)
    looks_whole = spaces_usual or second.key.endswith("00") or "bare" not in second.senses
    is_own = any_of(before, "route", "for") or (is_plural(before) and 1 < n <= HANDFUL)
    if not is_own and (looks_whole or not is_content(before)):
        return None
    rest = sum_at(tokens, first + 1, ledger)
    return rest.value if rest else None


def _fault(value: Decimal | None, currency: str, rounds: bool) -> Reason | None:
    if value is None or value < 0:
        return Reason.BAD_AMOUNT
    minor = value.scaleb(decimals(currency))
    if minor > MAX_MINOR:
        return Reason.TOO_LARGE
    if not rounds and minor != minor.to_integral_value():
        return Reason.BAD_AMOUNT
    return Reason.ZERO if 2 * minor < 1 else None
