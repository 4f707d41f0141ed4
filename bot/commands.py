"""Which action an event runs. One table feeds the commands, /help and Telegram's menu."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot import schedule
from bot.actions import Result, Resume, run_press
from bot.answers import run_answer
from bot.event import Kind
from bot.features.access import leaving, members, presence
from bot.features.bills import commands as bills
from bot.features.budgets import commands as budgets
from bot.features.categories import commands as categories
from bot.features.currencies import change as currency
from bot.features.currencies import commands as rates
from bot.features.currencies.rates import MissingRate
from bot.features.expenses import entering, listing, undo
from bot.features.forecast import commands as forecast
from bot.features.forecast import models
from bot.features.imports import chat as imports
from bot.features.imports import export
from bot.features.reports import report
from bot.features.settings import overview, preferences, zone
from bot.reply import Reply, Slip, lines
from bot.turn import Turn
from bot.words import N_, _


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    run: Callable[[Turn, str], Result]
    summary: str
    in_menu: bool = True


def show_help(turn: Turn, _argument: str) -> Reply:
    return Reply(
        lines(
            _(
                "Type an expense the way you would say it:\n"
                "coffee 4.50\ntaxi 18 yesterday\nlunch 12 EUR #work\nrefund shoes 19.99\n\n"
                "Edit your message to correct it. Deleting a message does not delete its "
                "expense: use /undo or /list.\n"
            ),
            *(f"/{command.name} · {_(command.summary)}" for command in COMMANDS.values()),
        )
    )


COMMANDS = {
    command.name: command
    for command in [
        Command("forecast", forecast.forecast, N_("Where this month will end")),
        Command("list", listing.list_entries, N_("Find and change expenses")),
        Command("undo", undo.undo, N_("Take back your last entry")),
        Command("budget", budgets.budget, N_("Set a monthly budget")),
        Command("report", report.report, N_("Totals by category, with charts")),
        Command("bills", bills.bills, N_("Payments that repeat")),
        Command("plan", bills.plan, N_("A one-off expense that is coming")),
        Command("add", entering.add, N_("Log an expense in a group")),
        Command("categories", categories.categories, N_("Add, rename or merge categories")),
        Command("import", imports.list_imports, N_("Bring in a bank or app file")),
        Command("export", export.export, N_("Get everything as CSV or Excel")),
        Command("model", models.model, N_("How the projection is made")),
        Command("settings", overview.settings, N_("See and change all settings")),
        Command("daily", preferences.daily, N_("The daily message's time, or off")),
        Command("timezone", zone.timezone, N_("Your time zone")),
        Command("currency", currency.currency, N_("Your currency")),
        Command("rate", rates.rate, N_("Your own exchange rates"), in_menu=False),
        Command("payday", preferences.payday, N_("The day your month starts"), in_menu=False),
        Command("language", preferences.language, N_("The language I write in"), in_menu=False),
        Command("invite", members.invite, N_("Let someone else use this bot")),
        Command("users", members.users, N_("List and remove users"), in_menu=False),
        Command("move", leaving.move, N_("Move this ledger into a group"), in_menu=False),
        Command("forget", leaving.forget, N_("Erase this ledger")),
        Command("start", presence.start, N_("The short introduction"), in_menu=False),
        Command("help", show_help, N_("What to type, and all commands")),
    ]
}


def dispatch(turn: Turn) -> Reply | None:
    said = len(turn.later)
    try:
        with turn.ledger.db.attempt():
            result = _HANDLERS[turn.event.kind](turn)
    except MissingRate as missing:
        del turn.later[said:]
        return rates.ask_for_rate(turn, missing)
    if not isinstance(result, Resume):
        return result
    in_hand, replies = turn.event, list[Reply]()
    for event in result.events:
        rank = in_hand.admin if event.user == in_hand.user else bool(event.admin)
        turn.event = replace(event, admin=rank)
        replies += filter(None, [dispatch(turn)])
        turn.typed = None  # the message in hand only set this one going
    turn.later[:0] = replies[1:]
    return replies[0] if replies else None


def _message(turn: Turn) -> Result:
    return _command(turn) if turn.event.is_command else run_answer(turn) or entering.log(turn)


def _edit(turn: Turn) -> Result:
    event = turn.event = replace(turn.event, source=turn.ledger.outbox.source_of(turn.event.source))
    if receipt := turn.ledger.outbox.receipt(event.source):
        if receipt.typed is None and not event.in_group:
            raise Slip(_("Editing that changes nothing. Use /list, or send the command again."))
        if receipt.typed is None or receipt.typed.digest == entering.digest(event.text):
            return None
        turn.typed = receipt.typed
    if not event.is_command:
        return entering.log(turn)
    return _command(turn) if _split(turn)[0] in ("add", "plan") else None


def _command(turn: Turn) -> Result:
    name, argument = _split(turn)
    if name in COMMANDS:
        return COMMANDS[name].run(turn, argument)
    if turn.event.in_group:  # probably another bot's
        return None
    raise Slip(_("I don't know that command. /help lists them all."))


def _split(turn: Turn) -> tuple[str, str]:
    head, *rest = turn.event.text.split(maxsplit=1)
    return head[1:].partition("@")[0].lower(), "".join(rest).strip()


_HANDLERS: dict[Kind, Callable[[Turn], Result]] = {
    "text": _message,
    "edit": _edit,
    "press": run_press,
    "file": imports.receive,
    "media": entering.decline_media,
    "joined": presence.joined,
    "blocked": presence.blocked,
    "unblocked": lambda _turn: None,
    "moved": leaving.follow_group,
    "outage": presence.outage,
    "tick": schedule.tick,
}
