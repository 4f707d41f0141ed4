"""How much a number looks like a price, by its form and the words around it."""

import re
from collections.abc import Sequence
from enum import IntEnum

from bot.reading.figures import Figure, is_label, is_measured
from bot.reading.tokens import Token, any_of, at, is_boundary, is_content, is_plural, is_spaced_word

FEW = 9  # a number up to this, before a noun, usually counts it
HANDFUL = 5  # and one up to this, before a plural, nearly always does
DOZEN = 12  # the most that a party or a basket is taken to hold
_LONGEST_PRICE = 7  # digits; people group longer sums, but not phone or order numbers
_CLOCK = re.compile(r"[12]?\d\.(?:00|15|30|45)")
_VERSION = re.compile(r"\d+(?:\.\d+)+\.\d\d?")
_YEARS = range(2015, 2040)


class Standing(IntEnum):
    """How much a number looks like the price. From LABEL up, it is if it has no rival."""

    QUANTITY = 0  # 2 coffees
    NAME = 1  # iphone 15, dinner for 2
    LABEL = 2  # room 12, 4k monitor
    LEADING = 3  # 5 coffee
    PLAIN = 4  # 12
    PRICED = 5  # 4.50, spent 12
    MARKED = 6  # $12


def standing_of(tokens: Sequence[Token], first: int, figure: Figure) -> Standing | None:
    """None for a number that cannot be the amount: a size, a time, part of a word."""
    token, before, after = tokens[first], at(tokens, first - 1), at(tokens, figure.stop)
    if "，" in token.key and is_content(before) and is_content(after):
        return Standing.NAME  # `咖啡18，100打车` may be two expenses
    if "aside" in before.senses:
        return Standing.LABEL if "keyword" in at(tokens, first - 2).senses else Standing.NAME
    if figure.stop == first + 2 and "subunit" in tokens[first + 1].senses:
        return Standing.PLAIN  # in `4 50 cents` it must not outrank the 4
    if figure.currencies:
        return Standing.LEADING if _is_weight(tokens, first, figure) else Standing.MARKED
    if after.tight and "minus" in after.senses and _is_tight_number(at(tokens, figure.stop + 1)):
        return None  # `10-15`, `555-123-4567`
    is_product = any("times" in part.senses for part in tokens[first + 1 : figure.stop])
    if (_is_size(tokens, figure.stop) and not is_product) or _is_code(tokens, first):
        return None
    if word := _attached_word(tokens, first, figure.stop):
        has_cents = token.key[-3:-2] in (".", ",")
        meant = has_cents or ("keyword" in word.senses and "model" not in word.senses)
        if not meant:
            return None
        return Standing.LABEL if after.key == "-" and after.tight else Standing.PLAIN  # `7-day`
    if figure.spelled:
        return _spelled_standing(tokens, first, figure)
    is_per = "per" in after.senses and (after.tight or "word" in after.senses)
    if is_per and "word" in at(tokens, figure.stop + 1).senses:
        return Standing.LABEL
    if figure.stop == first + 1 and "bare" in token.senses:
        return _bare_standing(tokens, first)
    return _written_standing(tokens[first : figure.stop], before, after)


def _is_tight_number(token: Token) -> bool:
    return token.tight and "number" in token.senses


def _is_weight(tokens: Sequence[Token], first: int, figure: Figure) -> bool:
    """`2 pounds of apples 5`, `两块蛋糕30`: some currencies are measures too."""
    if "unit" not in tokens[figure.stop - 1].senses or (figure.value or 0) > FEW:
        return False
    after = at(tokens, figure.stop)
    opens = not is_content(at(tokens, first - 1))
    return any_of(after, "number", "symbol") or (opens and "word" in after.senses)


def _is_size(tokens: Sequence[Token], index: int) -> bool:
    """Whether a unit follows, maybe after more numbers: `2 L`, `6x330ml`, `2-3 kg`, `6-pack`."""
    token = at(tokens, index)
    if any_of(token, "times", "over", "minus"):
        if "number" in at(tokens, index + 1).senses and (token.tight or "times" in token.senses):
            return is_measured(tokens, index + 2)
        return token.tight and (
            "times" in token.senses or ("minus" in token.senses and is_measured(tokens, index + 1))
        )
    return is_measured(tokens, index)


def _is_code(tokens: Sequence[Token], first: int) -> bool:
    """`#12`, `007`, or a later part of `555-123-4567`."""
    token, before = tokens[first], at(tokens, first - 1)
    if "bare" in token.senses and token.key[0] == "0" and token.key.strip("0"):
        return True
    if not token.tight:
        return False
    earlier = at(tokens, first - 2)
    if any_of(before, "times", "over") and before.tight and any_of(earlier, "times", "over"):
        return True  # `2**8`
    chained = before.key in ("-", ":") and before.tight and "bare" in earlier.senses
    return chained or before.key in ("#", "_", "<")


def _attached_word(tokens: Sequence[Token], first: int, stop: int) -> Token | None:
    """The word that a number is written onto: `ps5`, `7up`, `covid-19`, `lunch12`."""
    if tokens[first].tight:
        before = tokens[first - 1]
        if before.key == "-" and before.tight:
            before = tokens[first - 2]
        if is_spaced_word(before) and not before.key[-1].isdecimal():
            return before
    after = at(tokens, stop)
    if after.key == "-" and after.tight:
        after = at(tokens, stop + 1)
    return after if after.tight and is_spaced_word(after) else None


def _spelled_standing(tokens: Sequence[Token], first: int, figure: Figure) -> Standing | None:
    """Number words abound in names (`三明治`, `Five Guys`), so one must stand apart to count."""
    token, before, after = tokens[first], at(tokens, first - 1), at(tokens, figure.stop)
    if figure.value is None:
        return None
    runs_on = is_content(after) and (after.tight or "spelled" in token.senses)
    if "cue" in before.senses and not (runs_on and figure.value < 10):
        return Standing.PRICED
    if runs_on:
        return Standing.LEADING if figure.value >= 20 and is_boundary(before) else None
    if figure.value < 10:
        closes = is_boundary(after) and (is_boundary(before) or "keyword" in before.senses)
        return Standing.NAME if closes else None
    return Standing.PLAIN if is_boundary(after) or figure.value > 12 else Standing.LABEL


def _bare_standing(tokens: Sequence[Token], index: int) -> Standing | None:
    token, before, after = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
    n = token.senses.get("n", 10_000)
    if "each" in after.senses or "apiece" in before.senses:
        return Standing.PLAIN
    if "at" in before.senses and "hour" in token.senses:
        return None
    if (standing := _name_standing(tokens, index, n)) is not None:
        return standing
    if n <= DOZEN and ("counted" in after.senses or "times" in before.senses):
        return Standing.QUANTITY
    if is_plural(after) and _counts_on(tokens, index, n):
        return Standing.QUANTITY
    if "for" in after.senses and n < at(tokens, index + 2).senses.get("n", 0):
        return Standing.LEADING  # `2 for 5`
    if is_content(after) and not is_content(before) and not any_of(before, "number", "currency"):
        plural = is_plural(after) or (n <= 24 and is_plural(at(tokens, index + 2)))
        if plural and n <= HANDFUL and "cue" not in before.senses:
            return Standing.QUANTITY
        if plural or n <= FEW:
            return Standing.LEADING
    return Standing.PRICED if "cue" in before.senses else Standing.PLAIN


def _counts_on(tokens: Sequence[Token], index: int, n: int) -> bool:
    """A count in mid-sentence: `lunch 2 burgers`, `3 coffees 2 teas`, `12.50 2 chairs`."""
    before = at(tokens, index - 1)
    in_a_list = is_plural(before) and "n" in at(tokens, index - 2).senses
    if in_a_list or "number" in before.senses:
        return n <= HANDFUL
    return n <= 3 and any_of(before, "shop", "meal")


def _name_standing(tokens: Sequence[Token], index: int, n: int) -> Standing | None:
    """For a whole number that the words before it claim: `room 12`, `for 2`, `March 2026`."""
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    if is_label(tokens, index):
        may_be_price = "numbered" in before.senses or ("for" in before.senses and n > 6)
        return Standing.LABEL if may_be_price else Standing.NAME
    if len(tokens[index].key) > _LONGEST_PRICE:
        return Standing.LABEL
    follows_price = at(tokens, index - 2).senses.get("n", 0) > n
    if (
        "for" in before.senses
        and n <= DOZEN
        and (follows_price or any_of(after, "number", "symbol"))
    ):
        return Standing.LABEL  # `tickets 80 for 2`, `tickets for 2 80`
    if n in _YEARS and ("month" in before.senses or is_content(after)):
        return Standing.LABEL
    is_person = "link" in at(tokens, index - 2).senses  # `lunch with April 12`
    return Standing.NAME if "month" in before.senses and n <= 31 and not is_person else None


def _written_standing(own: Sequence[Token], before: Token, after: Token) -> Standing:
    """For a figure with marks. Some are no price: `usb 3.0`, `at 7.30`, `4k monitor`, `4x4`."""
    first = own[0]
    if len(own) == 1:
        if "dotted" not in first.senses:
            return Standing.PRICED
        version = any_of(before, "numbered", "model") and first.key[-2] == "."
        clock = "at" in before.senses and _CLOCK.fullmatch(first.key)
        is_name = version or (clock and not any_of(after, "each") and "apiece" not in before.senses)
        return Standing.NAME if is_name or _VERSION.fullmatch(first.key) else Standing.PRICED
    if "scale" in own[1].senses and len(own) == 2:
        if "unit" in own[1].senses:
            return Standing.NAME  # `1.2m`
        describes = first.senses.get("n", 100) <= 24 and is_content(after)
        return Standing.LABEL if describes else Standing.PRICED
    if first.key == "(":
        return Standing.LABEL if len(own) == 3 and "bare" in own[1].senses else Standing.PRICED
    pair = len(own) == 3 and "bare" in first.senses and "bare" in own[2].senses
    describes = pair and own[1].tight and "plus" not in own[1].senses and not is_content(before)
    return Standing.LABEL if describes else Standing.PRICED
