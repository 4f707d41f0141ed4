"""One written sum of money: `4.50`, `$1.2k`, `18 500,40 ₽`, `4€50`, `8块5`, `twenty bucks`."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from bot.reading.results import MAX_READINGS
from bot.reading.tables import currencies
from bot.reading.tokens import Token, any_of, at, is_boundary, is_content, is_spaced_word
from model import numerals
from model.money import decimals

_LATEST_MODEL = 30  # `iphone 15` is a product and `iphone 999` a price


@dataclass(slots=True)
class Figure:
    stop: int  # the index after its last token
    value: Decimal | None  # None if its marks make no number
    currencies: tuple[str, ...] = ()  # as typed; several if its symbol is shared
    spelled: bool = False


def figure_at(tokens: Sequence[Token], first: int, ledger: str) -> Figure | None:
    leading = _is_prefix(tokens, first, ledger)
    index = first + leading
    if not any_of(tokens[index], "number", "spelled"):
        return None
    stop = _number_stop(tokens, index, leading)
    scale = _scale(tokens, stop, leading)
    suffix = stop + (scale > 1)
    trailing = _is_suffix(tokens, suffix, ledger)
    codes = currencies_of(tokens[first], ledger) if leading else ()
    if trailing:  # `$12 CAD`: the code says which dollar
        codes = currencies_of(tokens[suffix], ledger)
    places = decimals(codes[0] if codes else ledger)
    if "," in tokens[index].key:
        places = 2 if leading or scale > 1 else places  # `KWD 1,250` is how English groups
    elif scale > 1:
        places = 3
    value = _value(tokens[index:stop], places)
    figure = Figure(suffix + trailing, value and value * scale, codes, tokens[index].key.isalpha())
    if figure.value is not None and figure.stop < len(tokens):
        _add_small_change(figure, figure.value, tokens, scale, ledger)
    return figure


def currencies_of(token: Token, ledger: str) -> tuple[str, ...]:
    """`$` is the ledger's currency if that is a dollar, and else the one it usually means."""
    codes = currencies()[token.key]
    if ledger in codes or "local" in token.senses:
        return (ledger,)
    return codes[: MAX_READINGS if "shared" in token.senses else 1]


def _is_prefix(tokens: Sequence[Token], index: int, ledger: str) -> bool:
    token = tokens[index]
    if "symbol" not in token.senses or "number" not in at(tokens, index + 1).senses:
        return False
    if "everyday" not in token.senses:
        return True
    if ledger in currencies()[token.key]:
        return token.capitals or tokens[index + 1].tight
    is_product = "brand" in token.senses and not is_boundary(at(tokens, index + 2))
    return _stands_out(tokens, index) and not is_product  # `AMD 5600 cpu`


def _is_suffix(tokens: Sequence[Token], index: int, ledger: str) -> bool:
    token, following = at(tokens, index), at(tokens, index + 1)
    if "currency" not in token.senses:
        return False
    opens_next = "symbol" in token.senses and "number" in following.senses and not token.tight
    if opens_next and (following.tight or is_boundary(at(tokens, index + 2))):
        return False  # `iphone 15 $20`
    if "everyday" not in token.senses:
        return True
    closes = not is_content(following) and is_content(at(tokens, index - 2))
    if ledger in currencies()[token.key]:
        return closes or token.capitals or token.tight or "closing" in token.senses
    is_name = token.typed.istitle() and len(token.key) > 2  # `lunch 22 Ron`
    return _stands_out(tokens, index) or (closes and "closing" in token.senses and not is_name)


def _stands_out(tokens: Sequence[Token], index: int) -> bool:
    """`lunch 12 TRY` has a code; `PEN 3` and `RED PEN 3` have only a word."""
    near = tokens[max(0, index - 3) : index + 4]
    return (
        tokens[index].capitals
        and len(tokens[index].key) == 3
        and any(is_content(token) and not token.capitals for token in near)
    )


def _number_stop(tokens: Sequence[Token], first: int, after_symbol: bool) -> int:
    """Where a number of several tokens ends: `18 500,40` or `two hundred and five`."""
    stop = first + 1
    if "spelled" in tokens[first].senses:
        while True:
            link = at(tokens, stop)
            linked = (link.key == "-" and link.tight) or (
                "joiner" in link.senses and tokens[stop - 1].senses["spelled"] >= 100
            )
            if "spelled" not in at(tokens, stop + linked).senses:
                return stop
            stop += 1 + linked
    if len(tokens[first].key) <= 3 and tokens[first].key[0] != "0":
        while "bare" in tokens[stop - 1].senses and _is_group(tokens, stop):
            stop += 1
    ends_word = tokens[first].tight and is_spaced_word(at(tokens, first - 1)) and not after_symbol
    is_name = stop == first + 2 and (ends_word or is_label(tokens, first))
    if is_name and tokens[first + 1].key[0] != "0":
        return first + 1  # `iphone 15 999`, `S24 799`
    return stop


def _is_group(tokens: Sequence[Token], index: int) -> bool:
    token = at(tokens, index)
    digits = token.key.replace(",", ".").partition(".")[0]
    return (
        "number" in token.senses
        and len(digits) == 3
        and digits.isdecimal()
        and not is_measured(tokens, index + 1)
    )


def is_label(tokens: Sequence[Token], index: int) -> bool:
    """Whether the words before a number make it part of a name: `room 12`, `dinner for 2`."""
    before, n = at(tokens, index - 1), tokens[index].senses.get("n", 10_000)
    if "for" in before.senses:
        return 1 <= n <= 12 and "meal" in at(tokens, index - 2).senses
    return "numbered" in before.senses or ("model" in before.senses and n <= _LATEST_MODEL)


def is_measured(tokens: Sequence[Token], index: int) -> bool:
    """Whether a unit stands here. The `m` of `12 m&ms` is none, nor is the `t` of `9 t-shirt`."""
    token, following = at(tokens, index), at(tokens, index + 1)
    if "unit" not in token.senses or "currency" in token.senses:
        return False
    if token.tight:
        return True
    if not is_spaced_word(token):  # `午饭25 包间` has no unit; `买了 2 包` is spaced on both sides
        return token.key == "%" or ("word" in token.senses and not tokens[index - 1].tight)
    return not (following.tight and following.key in ("&", "-", "/"))


def _value(number: Sequence[Token], places: int) -> Decimal | None:
    if "spelled" in number[0].senses:
        return numerals.from_words(t.senses["spelled"] for t in number if "spelled" in t.senses)
    if "chinese" in number[0].senses:
        return numerals.from_chinese(number[0].key)
    return numerals.from_digits(" ".join([token.key for token in number]), places)


def _scale(tokens: Sequence[Token], index: int, after_symbol: bool) -> int:
    """`2k` is 2,000, but `20 k-pop` is 20, and `2m cable` has a length."""
    token, following = at(tokens, index), at(tokens, index + 1)
    if "scale" not in token.senses:
        return 1
    closes = is_boundary(following) or "currency" in following.senses
    if "unit" in token.senses:
        meant = token.tight and (closes or after_symbol)
    else:
        meant = token.tight or closes or not following.tight
    return token.senses["scale"] if meant else 1


def _add_small_change(
    figure: Figure, value: Decimal, tokens: Sequence[Token], scale: int, ledger: str
) -> None:
    """Take in what follows the whole units: `50p`, `4€50`, `8块5毛`, `3 dollars 50`, `1k5`."""
    place = Decimal(scale)  # what the last unit that was named is worth
    if not figure.currencies and value < 100 and _is_subunit(tokens, figure.stop):
        place /= tokens[figure.stop].senses["subunit"]
        value *= place / scale
        figure.stop, figure.currencies = figure.stop + 1, (ledger,)
    while "n" in (small := at(tokens, index := _skip_joiner(tokens, figure.stop))).senses:
        last, unit = tokens[figure.stop - 1], at(tokens, index + 1)
        if not any_of(last, "currency", "subunit", "scale") or small.senses["n"] > 99:
            break
        if "subunit" in unit.senses and figure.currencies:
            place = Decimal(1) / unit.senses["subunit"]
            value += small.senses["n"] * place
            figure.stop = index + 2
        elif (
            index == figure.stop
            and _is_whole(value / place)
            and _is_fraction(tokens, index, ledger)
        ):
            digits = 2 if small.key.startswith("零") else len(small.key)
            value += Decimal(small.senses["n"]).scaleb(-digits) * place
            figure.stop = index + 1
        else:
            break
    if "half" in at(tokens, figure.stop).senses and "currency" in tokens[figure.stop - 1].senses:
        value, figure.stop = value + Decimal("0.5"), figure.stop + 1
    figure.value = value


def _is_whole(value: Decimal) -> bool:
    return value == value.to_integral_value()


def _skip_joiner(tokens: Sequence[Token], index: int) -> int:
    return index + ("joiner" in at(tokens, index).senses)


def _is_subunit(tokens: Sequence[Token], index: int) -> bool:
    token, following = tokens[index], at(tokens, index + 1)
    if "subunit" not in token.senses or "unit" in token.senses:
        return False
    return (token.tight or len(token.key) > 1) and not (following.tight and is_content(following))


def _is_fraction(tokens: Sequence[Token], index: int, ledger: str) -> bool:
    """Whether a number straight after a currency is its cents, not a figure of its own."""
    last, token, following = tokens[index - 1], tokens[index], at(tokens, index + 1)
    if "number" not in token.senses or last.senses.get("subunit", 10) > 10:
        return False
    if is_measured(tokens, index + 1) or "currency" in following.senses:
        return False
    if token.tight:
        return "chinese" not in token.senses or token.senses["n"] < 10
    named = is_spaced_word(last) and "currency" in last.senses and "symbol" not in last.senses
    may_be_weight = named and "unit" in last.senses and ledger not in currencies()[last.key]
    return named and not may_be_weight and len(token.key) == 2 and is_boundary(following)
