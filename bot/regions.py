"""Time zones by name or by the clock, and what a zone tells of the country's habits."""

import unicodedata
from datetime import datetime, timedelta
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_territory_currencies

from bot.words import LANGUAGES

# Offered first among zones that show the same time: roughly, those where most people live.
_POPULOUS = """
    Europe/London Europe/Berlin Europe/Paris Europe/Madrid Europe/Moscow Europe/Kyiv Europe/Athens
    Europe/Istanbul Europe/Lisbon America/New_York America/Toronto America/Chicago America/Denver
    America/Los_Angeles America/Mexico_City America/Sao_Paulo America/Bogota America/Phoenix
    America/Argentina/Buenos_Aires America/Halifax America/Santiago America/Caracas
    America/Anchorage America/St_Johns Pacific/Honolulu Asia/Shanghai Asia/Singapore Asia/Taipei
    Asia/Hong_Kong Asia/Manila Asia/Kolkata Asia/Jakarta Asia/Bangkok Asia/Tokyo Asia/Seoul
    Asia/Dubai Asia/Karachi Asia/Tashkent Asia/Dhaka Asia/Tehran Asia/Riyadh Africa/Lagos
    Africa/Cairo Africa/Nairobi Africa/Johannesburg Africa/Accra Australia/Sydney
    Australia/Brisbane Australia/Adelaide Australia/Perth Pacific/Auckland UTC
""".split()  # noqa: SIM905

# Large cities that no zone is named after.
_CITIES = {
    "Asia/Shanghai": "Beijing,Guangzhou,Shenzhen,Chengdu,Hangzhou,北京,广州,深圳,成都,杭州",
    "Asia/Kolkata": "Delhi,New Delhi,Mumbai,Bangalore,Bengaluru,Chennai,Hyderabad,Pune",
    "Asia/Tokyo": "Osaka,Kyoto",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Dubai": "Abu Dhabi",
    "America/New_York": "Washington,Boston,Miami,Atlanta,Philadelphia,NYC,EST,EDT,Eastern",
    "America/Chicago": "Houston,Dallas,Austin,Minneapolis,CST,CDT,Central",
    "America/Denver": "Salt Lake City,MST,MDT,Mountain",
    "America/Los_Angeles": "San Francisco,Seattle,San Diego,Portland,Las Vegas,LA,PST,PDT,Pacific",
    "America/Toronto": "Ottawa,Montreal",
    "America/Sao_Paulo": "Rio de Janeiro,Brasilia",
    "Europe/Berlin": "Munich,München,Hamburg,Frankfurt,Cologne,Köln,CET,CEST",
    "Europe/London": "Manchester,Birmingham,Edinburgh,Glasgow,UK",
    "Europe/Madrid": "Barcelona,Valencia",
    "Europe/Moscow": "Saint Petersburg,St Petersburg",
    "Europe/Rome": "Milan,Naples",
    "Europe/Zurich": "Geneva,Bern",
    "Africa/Johannesburg": "Cape Town",
}


def find_zone(text: str) -> str | None:
    """From a zone's name, a city in any of our languages, or a country with one zone."""
    return _names().get(_fold(text))


def zones_by_offset(now: datetime) -> dict[timedelta, list[str]]:
    """The inhabited zones, best known first, by how far their clocks are from UTC just now."""
    inhabited = sorted(zone for zone in _zones() if _territory(zone) not in ("", "AQ"))
    by_offset: dict[timedelta, list[str]] = {}
    for zone in dict.fromkeys([*_POPULOUS, *inhabited]):
        offset = now.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()
        by_offset.setdefault(offset, []).append(zone)
    return dict(sorted(by_offset.items()))


def city(zone: str, language: str) -> str:
    known = Locale(language).time_zones.get(_cldr_name(zone), {})
    return str(known.get("city", zone.rpartition("/")[2].replace("_", " ")))


def local_currency(zone: str) -> str | None:
    return next(iter(get_territory_currencies(_territory(zone))), None)


@lru_cache(maxsize=1024)
def writes_day_first(zone: str, language_tag: str) -> bool:
    """Whether 3/4 is the third of April: by the zone's country, else by the language."""
    if territory := _territory(zone):
        tag = f"und_{territory}"
    else:
        tag = language_tag.replace("-", "_") if language_tag != "en" else ""
    try:
        pattern: str = Locale.parse(tag).date_formats["short"].pattern
    except (ValueError, UnknownLocaleError):
        return True
    return pattern.find("d") < pattern.find("M")


@cache
def _zones() -> set[str]:
    return available_timezones() - {"localtime", "Factory"}


def _cldr_name(zone: str) -> str:
    return str(get_global("zone_aliases").get(zone, zone))


def _territory(zone: str) -> str:
    territory = str(get_global("zone_territories").get(_cldr_name(zone), ""))
    return territory if territory.isalpha() and territory != "ZZ" else ""


@cache
def _names() -> dict[str, str]:
    places = sorted(zone for zone in _zones() if _territory(zone))
    names: dict[str, str] = {}
    for zone in [*reversed(places), *_POPULOUS]:  # of two names for a zone, the later one wins
        country = _territory(zone)
        alone = len(get_global("territory_zones").get(country, ())) == 1
        for language in LANGUAGES:
            names[city(zone, language)] = zone
            if alone or zone in ("Europe/Berlin", "Europe/Madrid", "Asia/Shanghai"):
                names[Locale(language).territories.get(country, zone)] = zone
    names |= {zone.rpartition("/")[2]: zone for zone in places}
    names |= {zone: zone for zone in _zones()}
    names |= {name: zone for zone, cities in _CITIES.items() for name in cities.split(",")}
    # Etc/GMT-2 is two hours ahead: these names have POSIX's sign.
    for hours in [*range(-12, 0), *range(1, 15)]:
        names |= {f"{word}{hours:+}": f"Etc/GMT{-hours:+}" for word in ("", "UTC", "GMT")}
    return {_fold(name): zone for name, zone in names.items()}


def _fold(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if c.isalnum() or c in "/+-")
