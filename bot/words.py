"""The reader's language: translations, and numbers and dates as their locale writes them."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError, dates, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from model.money import Money, decimals

CATALOGUES = Path(__file__).parent / "locales"
LANGUAGES = ("en", *sorted(path.stem for path in CATALOGUES.glob("*.po")))

_locale = ContextVar("locale", default=Locale("en"))  # noqa: B039 - never mutated


@lru_cache(maxsize=256)
def locale_for(tag: str) -> Locale:
    """The locale for a Telegram language code such as `en-GB` or `zh-hans`; else English."""
    try:
        locale = Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return Locale("en")
    return locale if locale.language in LANGUAGES else Locale("en")


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    token = _locale.set(locale_for(tag))
    try:
        yield
    finally:
        _locale.reset(token)


def language() -> str:
    return _locale.get().language


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Catalogues are compiled as they are loaded, so that no install needs a build step."""
    if language == "en":
        return gettext.NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def _(message: str, /, **values: object) -> str:
    return translations(language()).gettext(message).format_map(values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    return translations(language()).ngettext(singular, plural, n).format(n=n, **values)


def N_(message: str) -> str:
    """Mark a message in a table for extraction; `_` translates it where it is shown."""
    return message


@lru_cache(maxsize=512)
def _money_pattern(locale: Locale, currency: str, places: int) -> numbers.NumberPattern:
    pattern = numbers.parse_pattern(locale.currency_formats["standard"].pattern)
    pattern.frac_prec = (places, places)
    symbol = numbers.get_currency_symbol(currency, locale)
    before = symbol + "\N{NO-BREAK SPACE}" if symbol[-1].isalpha() else symbol
    pattern.prefix = (
        pattern.prefix[0].replace("¤", before),
        pattern.prefix[1].replace("¤", before),
    )
    pattern.suffix = (
        pattern.suffix[0].replace("¤", symbol),
        pattern.suffix[1].replace("¤", symbol),
    )
    return pattern


def money(minor: int, currency: str) -> str:
    """An exact amount; a whole one is written without its zero cents."""
    places = decimals(currency) if minor % 10 ** decimals(currency) else 0
    locale = _locale.get()
    return str(_money_pattern(locale, currency, places).apply(Money(minor, currency).major, locale))


def number(value: Decimal | float, places: int = 2) -> str:
    return numbers.format_decimal(value, "#,##0." + "#" * places, _locale.get())


def percent(share: float) -> str:
    return numbers.format_percent(share, locale=_locale.get())


@lru_cache(maxsize=1024)
def _dated(skeleton: str, day: date, locale: Locale) -> str:
    return dates.format_skeleton(skeleton, day, locale=locale)


def dated(day: date, skeleton: str = "MMMd") -> str:
    """A date with the fields of a CLDR skeleton: `MMMd`, `MMMEd`, `yMMMd`, `yMMMM`."""
    return _dated(skeleton, day, _locale.get())


def month_name(day: date) -> str:
    return str(_locale.get().months["stand-alone"]["wide"][day.month])


def is_off(word: str) -> bool:
    """Whether a setting's value means "none", in English or in the reader's language."""
    return word.casefold() in ("off", "none", "no", "0", _("off"))
