"""/currency. Stored amounts are never relabelled without asking."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.actions import cancel, press
from bot.features.budgets.alerts import restate_alerts
from bot.features.currencies.restating import restate
from bot.reading import read_currency
from bot.regions import local_currency
from bot.reply import Button, Reply, Slip, brief, grid, lines
from bot.turn import Turn, stale
from bot.words import _, money
from model.money import Money
from storage.ledger.expenses import Search

COMMON = ("USD", "EUR", "GBP", "CNY", "INR", "JPY", "CAD", "AUD")


@dataclass(frozen=True, slots=True)
class WhatWasMeant:
    KEY: ClassVar[str] = "currency change"

    old: str
    new: str


def currency(turn: Turn, argument: str) -> Reply:
    current = turn.settings.currency
    if not argument:
        likely = dict.fromkeys(filter(None, [local_currency(turn.settings.zone), current, *COMMON]))
        return Reply(
            _(
                "Your currency is {code}. Tap one, or send /currency CHF for any other.",
                code=current,
            ),
            grid((choose.button(code, code) for code in list(likely)[:8]), 4),
            fresh=True,
        )
    if code := read_currency(argument, current):
        return _change(turn, code)
    raise Slip(_("I don't know the currency “{text}”. Try /currency EUR.", text=brief(argument)))


def offer_local_currency(turn: Turn) -> list[Button]:
    code = local_currency(turn.settings.zone)
    if turn.settings.currency_chosen or code is None:
        return []
    return [choose.button(_("Use {code}", code=code), code), show.button(_("Another currency"))]


@press("currency?")
def show(turn: Turn) -> Reply:
    return currency(turn, "")


@press("currency")
def choose(turn: Turn, code: str) -> Reply:
    if read_currency(code, turn.settings.currency) != code:
        raise stale()
    return _change(turn, code)


def _change(turn: Turn, new: str) -> Reply:
    turn.require_admin()
    ledger, old = turn.ledger, turn.settings.currency
    latest = ledger.expenses.page(Search(), 0, 1) or ledger.expenses.page(
        Search(deleted=True), 0, 1
    )
    amounts = [entry.amount for entry in latest]
    amounts += [standing.bill.amount for standing in ledger.bills.standing().values()]
    amounts += ledger.budgets.of(turn.period).values()
    if new == old or not amounts:
        return _switch(turn, new, convert=False)
    question_id = turn.ask(WhatWasMeant(old, new))
    meant = Money.of(Money(amounts[0], old).major, new)
    return Reply(
        lines(
            _(
                "This ledger already has amounts in {old}, such as {amount}.",
                old=old,
                amount=turn.money(amounts[0]),
            ),
            _("Did that mean {meant}, or shall I convert them all?", meant=money(meant.minor, new)),
        ),
        [
            [settle.button(_("They were meant in {code}", code=new), question_id, False)],
            [settle.button(_("Convert to {code}", code=new), question_id, True)],
            [cancel.button(_("Cancel"), question_id)],
        ],
    )


@press("currency!")
def settle(turn: Turn, question_id: int, convert: bool) -> Reply:
    question = turn.take(question_id, WhatWasMeant)
    if question.old != turn.settings.currency:
        raise stale()
    turn.heavy()
    reply = _switch(turn, question.new, convert)
    restate_alerts(turn)
    return replace(reply, status=True)


def _switch(turn: Turn, new: str, convert: bool) -> Reply:
    if new != turn.settings.currency:
        restate(turn, new, convert)
    turn.configure(currency=new, currency_chosen=True)
    return Reply(_("Your currency is now {code}.", code=new))
