"""/timezone: by a zone's name, a city, or the time on the user's clock."""

from datetime import UTC, datetime, timedelta

from bot.actions import press
from bot.features.currencies.change import offer_local_currency
from bot.paging import page_of
from bot.reading import read_time
from bot.regions import city, find_zone, zones_by_offset
from bot.reply import Reply, Slip, brief, grid, lines
from bot.turn import Turn, stale
from bot.words import _, dated, language

MINUTE = timedelta(minutes=1)
CITIES_SHOWN = 12


def zone_text(turn: Turn) -> str:
    now = f"{turn.local(turn.instant):%H:%M}"
    return _("Time zone: {zone}, where it is {time}", zone=turn.settings.zone, time=now)


def timezone(turn: Turn, argument: str) -> Reply:
    now = datetime.fromtimestamp(turn.instant, UTC)
    if not argument:
        clocks = (
            at_offset.button(
                f"{dated((now + offset).date(), 'E')} {now + offset:%H:%M}", offset // MINUTE, 0
            )
            for offset in zones_by_offset(now)
        )
        question = _("What time is it for you? Or send a city: /timezone Berlin")
        return Reply(lines(zone_text(turn), question), grid(clocks, 4), fresh=True)
    if zone := find_zone(argument):
        turn.configure(zone=zone, zone_chosen=True)
        return Reply(zone_text(turn), [offer_local_currency(turn)])
    if clock := read_time(argument):
        ahead = datetime.combine(now.date(), clock, UTC) - now
        day, half = timedelta(days=1), timedelta(hours=12)
        nearest = min(
            zones_by_offset(now), key=lambda offset: abs((offset - ahead + half) % day - half)
        )
        return _cities(turn, nearest // MINUTE, 0)
    raise Slip(
        _(
            "I don't know “{text}”. Try a large city near you, or /timezone for buttons.",
            text=brief(argument),
        )
    )


def _cities(turn: Turn, minutes: int, page: int) -> Reply:
    by_offset = zones_by_offset(datetime.fromtimestamp(turn.instant, UTC))
    zones = next(
        (zones for offset, zones in by_offset.items() if offset // MINUTE == minutes), None
    )
    if zones is None:
        raise stale()
    shown, arrows = page_of(
        zones, page, CITIES_SHOWN, lambda text, to: at_offset.button(text, minutes, to)
    )
    buttons = grid((choose.button(city(zone, language()), zone) for zone in shown), 3)
    return Reply(_("Which of these keeps the same clock as you all year?"), [*buttons, arrows])


@press("offset")
def at_offset(turn: Turn, minutes: int, page: int) -> Reply:
    return _cities(turn, minutes, page)


@press("zone")
def choose(turn: Turn, zone: str) -> Reply:
    return timezone(turn, zone)
