"""The daily message's hour, the day a month starts, the language and the order of dates."""

from datetime import time

from babel import Locale

from bot.actions import press
from bot.features.forecast.views import period_name
from bot.reading import read_time
from bot.regions import city
from bot.reply import Reply, Slip, grid, lines
from bot.turn import Turn
from bot.words import LANGUAGES, _, is_off, speaking
from bot.words import language as current_language

HOURS = (8, 12, 18, 20, 21, 22)


def daily_text(turn: Turn) -> str:
    settings = turn.settings
    if not settings.daily:
        return _("Daily message: off")
    where = city(settings.zone, current_language())
    hour = settings.daily_at.isoformat("minutes")
    return _("Daily message: {time}, {city} time", time=hour, city=where)


def daily(turn: Turn, argument: str) -> Reply:
    if not argument:
        hours = [set_daily.button(f"{hour:02}:00", str(hour)) for hour in HOURS]
        return Reply(
            lines(daily_text(turn), _("Tap a time, or send one: /daily 21:30")),
            [*grid(hours, 3), [set_daily.button(_("Turn off"), "off")]],
            fresh=True,
        )
    hour: time | None = turn.settings.daily_at if argument.lower() == "on" else read_time(argument)
    if hour is not None:
        turn.configure(daily=True, daily_at=hour)
        return Reply(daily_text(turn), fresh=True)
    if not is_off(argument):
        raise Slip(_("I can't read that time. Try /daily 21:00 or /daily off."))
    turn.configure(daily=False)
    text = lines(daily_text(turn), _("Budget alerts still come."))
    return Reply(text, [[set_daily.button(_("Turn on"), "on")]], fresh=True)


@press("daily")
def set_daily(turn: Turn, value: str) -> Reply:
    return daily(turn, value)


def payday_text(turn: Turn) -> str:
    return _(
        "Months start on day {day}. This one is {period}.",
        day=turn.settings.payday,
        period=period_name(turn.period, turn.today),
    )


def payday(turn: Turn, argument: str) -> Reply:
    if not argument:
        days = grid((set_payday.button(str(day), str(day)) for day in range(1, 32)), 7)
        return Reply(
            lines(payday_text(turn), _("Tap the day your month should start.")), days, fresh=True
        )
    digits = argument.lower().rstrip("stndrh.号日")
    if not (digits.isdecimal() and len(digits) <= 2 and 1 <= int(digits) <= 31):
        raise Slip(_("Send a day from 1 to 31, such as /payday 25."))
    turn.configure(payday=int(digits))
    return Reply(payday_text(turn), status=turn.ledger.expenses.exist())


@press("payday")
def set_payday(turn: Turn, day: str) -> Reply:
    return payday(turn, day)


def language_text() -> str:
    return _("Language: {name}", name=_own_name(current_language()))


def _own_name(code: str) -> str:
    return str(Locale(code).get_language_name(code))


def language(turn: Turn, argument: str) -> Reply:
    if not argument:
        choices = [set_language.button(_own_name(code), code) for code in LANGUAGES]
        follow = set_language.button(_("Follow Telegram"), "auto")
        return Reply(language_text(), [*grid(choices, 3), [follow]], fresh=True)
    codes = {
        name.casefold(): code
        for code in LANGUAGES
        for name in (code, _own_name(code), str(Locale(code).english_name))
    }
    code = codes.get(argument.casefold().partition("-")[0])
    if code is None and argument != "auto":
        raise Slip(_("I don't write that language. Send /language to choose."))
    heard = turn.settings.telegram_language
    chosen = heard if code and heard.startswith(code) else code  # en-GB keeps its dates
    turn.configure(language=chosen)
    with speaking(chosen or heard):
        return Reply(language_text())


@press("language")
def set_language(turn: Turn, code: str) -> Reply:
    return language(turn, code)


def date_order_text(turn: Turn) -> str:
    if turn.context().day_first:
        return _("Typed dates: day first, so 3/4 is 3 April")
    return _("Typed dates: month first, so 3/4 is 4 March")


@press("dates")
def set_date_order(turn: Turn, day_first: bool) -> Reply:
    turn.configure(day_first=day_first)
    return Reply(date_order_text(turn), fresh=True)
