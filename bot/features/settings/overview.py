"""/settings, and what the bot assumes until it is told."""

from bot.actions import press
from bot.features.budgets import commands as budgets
from bot.features.currencies import change as currency
from bot.features.settings import preferences, zone
from bot.reply import Reply, grid, lines
from bot.turn import Turn
from bot.words import _
from storage.ledger.budgets import OVERALL


def settings(turn: Turn, _argument: str) -> Reply:
    budget = turn.ledger.budgets.of(turn.period).get(OVERALL)
    text = lines(
        zone.zone_text(turn),
        _("Currency: {code}", code=turn.settings.currency),
        _("Budget: {amount}", amount=turn.money(budget) if budget else _("none")),
        preferences.daily_text(turn),
        preferences.payday_text(turn),
        preferences.language_text(),
        preferences.date_order_text(turn),
        _("Chat id: {id}", id=turn.event.chat),
    )
    buttons = [
        zone.choose.button(_("Time zone"), ""),
        currency.show.button(_("Currency")),
        budgets.show.button(_("Budget")),
        preferences.set_daily.button(_("Daily message"), ""),
        preferences.set_payday.button(_("Month start"), ""),
        preferences.set_language.button(_("Language"), ""),
        preferences.set_date_order.button(_("Swap day and month"), not turn.context().day_first),
    ]
    return Reply(text, grid(buttons, 2))


def assumptions(turn: Turn) -> Reply | None:
    now = turn.settings
    if now.zone_chosen and now.currency_chosen:
        return None
    buttons, assumed = [], []
    if not now.zone_chosen:
        assumed.append(_("{zone} time", zone=now.zone))
        buttons.append(zone.choose.button(_("Time zone"), ""))
    if not now.currency_chosen:
        assumed.append(now.currency)
        buttons.append(currency.show.button(_("Currency")))
    text = _("I'm assuming {settings}.", settings=_(" and ").join(assumed))
    return Reply(text, [[*buttons, confirm.button(_("That's right"))]])


@press("assumed")
def confirm(turn: Turn) -> Reply:
    turn.configure(zone_chosen=True, currency_chosen=True)
    text = lines(zone.zone_text(turn), _("Currency: {code}", code=turn.settings.currency))
    return Reply(text, fresh=True)
