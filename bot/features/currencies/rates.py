"""The rate at which a foreign amount enters a ledger: the user's own, or the ECB's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Context, Decimal
from functools import cache, lru_cache
from typing import Any, ClassVar, NamedTuple

from bot.reply import Slip
from bot.turn import Turn
from bot.words import _, money
from model.money import MAX_MINOR, Money
from model.period import DAY
from storage.ledger.entry import Entry

FRESH_FOR = 31 * DAY
_DIGITS = Context(prec=8)


class Rate(NamedTuple):
    value: Decimal  # units of the ledger's currency for one foreign unit
    day: date


@dataclass(frozen=True, slots=True)
class OwnRates:
    KEY: ClassVar[str] = "rates"

    by_pair: Mapping[str, Rate] = field(default_factory=dict)  # such as "EUR/USD"


class MissingRate(Exception):
    """Whatever raised this is undone, the user is asked, and it is then run again."""

    def __init__(self, currency: str, into: str) -> None:
        super().__init__(currency, into)
        self.currency = currency
        self.into = into


def remember(turn: Turn, currency: str, into: str, value: Decimal | None) -> None:
    rates = dict(turn.ledger.documents.get(OwnRates).by_pair)
    rates.pop(f"{currency}/{into}", None)
    if value:
        rates[f"{currency}/{into}"] = Rate(_DIGITS.normalize(value), turn.context().today)
    turn.ledger.documents.put(OwnRates(rates))


def rate_for(turn: Turn, currency: str, into: str, day: date) -> Rate:
    """The user's own from the day it was set; before that, the ECB's if it has a fresh one."""
    own = turn.ledger.documents.get(OwnRates).by_pair.get(f"{currency}/{into}")
    if own and own.day <= day:
        return own
    turn.heavy()
    published = ecb_rate(currency, into, day)
    if published and day - published.day <= FRESH_FOR:
        return published
    if own:
        return own
    raise MissingRate(currency, into)


def priced(turn: Turn, entry: Entry, paid: Money, into: str | None = None) -> Entry:
    """The entry with `paid` as its amount, in the ledger's currency unless told another."""
    into = into or turn.settings.currency
    if paid.currency == into:
        return entry._replace(amount=paid.minor, original=None, rate=None, rate_day=None)
    rate = rate_for(turn, paid.currency, into, entry.day)
    amount = exchange(paid, into, rate)
    return entry._replace(amount=amount, original=paid, rate=rate.value, rate_day=rate.day)


def in_ledger_currency(turn: Turn, amount: Money) -> int:
    """At today's rate, for a sum that is not an expense."""
    into = turn.settings.currency
    if amount.currency == into:
        return amount.minor
    return exchange(amount, into, rate_for(turn, amount.currency, into, turn.today))


def exchange(amount: Money, into: str, rate: Rate) -> int:
    converted = amount.convert(into, rate.value).minor
    if abs(converted) > MAX_MINOR:
        shown = money(amount.minor, amount.currency)
        raise Slip(_("{amount} is too large at that rate. /rate changes it.", amount=shown))
    return converted


@lru_cache(maxsize=4096)
def ecb_rate(currency: str, into: str, day: date) -> Rate | None:
    """The last rate published on or before the day, however old."""
    from currency_converter import RateNotFoundError

    table = _ecb_table()
    if not {currency, into} <= table.currencies:
        return None
    day = min(day, table.bounds[currency].last_date, table.bounds[into].last_date)
    for back in range(FRESH_FOR.days):
        try:
            value = table.convert(1, currency, into, day - back * DAY)
        except RateNotFoundError:  # a weekend or a holiday
            continue
        return Rate(_DIGITS.normalize(value), day - back * DAY)
    return None


@cache
def _ecb_table() -> Any:
    from currency_converter import CurrencyConverter

    return CurrencyConverter(decimal=True)
