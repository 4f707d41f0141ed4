"""Answers that are one value and nothing else: an amount, a day, a time, a currency, a rate."""

import re
from datetime import date, time
from decimal import Decimal

from bot.reading.amounts import Amount, fold_amounts
from bot.reading.dating import date_phrases
from bot.reading.days import RESOLVERS, day_of
from bot.reading.figures import currencies_of
from bot.reading.phrases import find_phrases
from bot.reading.results import Context, Reason
from bot.reading.tokens import Token, any_of, fold, tokenise
from model import numerals
from model.money import Money

_LONGEST = 100  # characters
_RATES = Decimal("1e-9"), Decimal("1e9")
_CLOCK_WITHOUT_COLON = re.compile(r"\b(\d\d?)\.?(\d\d)(?!\d)")  # 21.30, 2130


def read_amount(text: str, context: Context) -> Money | None:
    """It may be zero, or negative if written with a minus."""
    match fold_amounts(_answer(text), context.currency):
        case [Amount(fault=Reason.ZERO)]:
            return Money(0, context.currency)
        case [Amount(values=[value], senses=senses)]:
            return Money(-value.minor, value.currency) if "minus" in senses else value
    return None


def read_day(text: str, context: Context) -> date | None:
    tokens = _answer(text)
    if len(tokens) == 1 and "day" in tokens[0].senses:
        return day_of("monthday", tokens[0].senses, context)
    for phrase in date_phrases(tokens, context):
        if phrase.length == len(tokens) and phrase.kind in RESOLVERS:
            return day_of(phrase.kind, phrase.slots, context)
    return None


def read_time(text: str) -> time | None:
    tokens = _answer(_CLOCK_WITHOUT_COLON.sub(r"\1:\2", fold(text)))
    whole = (p.slots for p in find_phrases(tokens, ("time", "clock")) if p.length == len(tokens))
    slots = next(whole, {})
    hour = slots.get("hour", slots.get("hour_name"))
    if hour is None:
        return None
    if "meridiem" in slots and not 1 <= hour <= 12:
        return None
    earliest = slots.get("meridiem", slots.get("daypart"))
    if earliest is not None and hour <= 12:
        hour = earliest + (hour - earliest) % 12
    return time(hour % 24, 30 if "half" in slots else slots.get("minute", 0))


def read_currency(text: str, current: str) -> str | None:
    """A code, a symbol or a name; None for one that several share, such as `kr`."""
    match _answer(text):
        case [token] if "currency" in token.senses:
            codes = currencies_of(token, current)
            return codes[0] if len(codes) == 1 else None
    return None


def read_rate(text: str) -> Decimal | None:
    """Rates have many decimals, so `1.085` is not a thousand; `16,000` still is."""
    digits = fold(text).strip()
    if len(digits) > _LONGEST:
        return None
    rate = numerals.from_digits(digits, places=2 if "," in digits else 3)
    return rate if rate and _RATES[0] <= rate <= _RATES[1] else None


def _answer(text: str) -> list[Token]:
    """The tokens of an answer, less the words and stops around it: `about 300.`"""
    tokens = tokenise(text.strip()) if len(text) <= _LONGEST else []
    while tokens and any_of(tokens[0], "lead", "filler", "cue"):
        del tokens[0]
    while tokens and "separator" in tokens[-1].senses:
        del tokens[-1]
    return tokens
