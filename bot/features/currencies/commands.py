"""Asking for an exchange rate, and /rate."""

from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from bot.actions import answer, awaiting, press
from bot.event import Event
from bot.features.currencies.rates import MissingRate, OwnRates, ecb_rate, remember
from bot.reading import read_currency, read_rate
from bot.reply import Reply, Slip, grid, lines
from bot.turn import QUESTION_LIFE, Turn, stale
from bot.words import _, dated, number


@dataclass(frozen=True, slots=True)
class WhichRate:
    KEY: ClassVar[str] = "rate"

    currency: str
    into: str
    waiting: Event
    suggested: Decimal | None


def rate_text(value: Decimal) -> str:
    return number(value, max(0, 4 - value.adjusted()))


def ask_for_rate(turn: Turn, missing: MissingRate) -> Reply:
    old = ecb_rate(missing.currency, missing.into, turn.today)
    question = WhichRate(missing.currency, missing.into, turn.event, old.value if old else None)
    question_id = turn.ask(question)
    text = _(
        "I have no recent rate for {currency}, so nothing is saved yet. "
        "How many {into} is 1 {currency}? I'll remember it.",
        currency=missing.currency,
        into=missing.into,
    )
    if old is None:
        return awaiting(turn, question_id, text, patience=QUESTION_LIFE)
    offer = _("Use {rate} (ECB, {day})", rate=rate_text(old.value), day=dated(old.day, "yMMMd"))
    return awaiting(
        turn, question_id, text, accept.button(offer, question_id), patience=QUESTION_LIFE
    )


@answer(WhichRate)
def _told(turn: Turn, question: WhichRate, text: str) -> Event | None:
    value = read_rate(text)
    if value is None:
        return None
    remember(turn, question.currency, question.into, value)
    return question.waiting


@press("rate-ok")
def accept(turn: Turn, question_id: int) -> Event:
    question = turn.take(question_id, WhichRate)
    remember(turn, question.currency, question.into, question.suggested)
    return question.waiting


def rate(turn: Turn, argument: str) -> Reply:
    if argument:
        turn.require_admin()
        into = turn.settings.currency
        name, _space, figure = argument.rpartition(" ")
        currency, value = read_currency(name, into), read_rate(figure)
        if currency is None or currency == into or value is None:
            raise Slip(_how(turn))
        remember(turn, currency, into, value)
    return _overview(turn)


@press("rate-drop")
def drop(turn: Turn, currency: str) -> Reply:
    turn.require_admin()
    if f"{currency}/{turn.settings.currency}" not in turn.ledger.documents.get(OwnRates).by_pair:
        raise stale()
    remember(turn, currency, turn.settings.currency, None)
    return _overview(turn)


def _overview(turn: Turn) -> Reply:
    into = turn.settings.currency
    pairs = turn.ledger.documents.get(OwnRates).by_pair
    own = {pair[:3]: rate for pair, rate in sorted(pairs.items()) if pair.endswith(into)}
    return Reply(
        lines(
            _("New entries use these rates. Earlier ones keep theirs.")
            if own
            else _("Foreign amounts use the European Central Bank's rate for their date."),
            *(f"1 {c} = {rate_text(r.value)} {into} · {dated(r.day)}" for c, r in own.items()),
            _how(turn),
        ),
        grid((drop.button(_("Forget {name}", name=c), c) for c in list(own)[:30]), 3),
    )


def _how(turn: Turn) -> str:
    into = turn.settings.currency
    example = "EUR" if into != "EUR" else "GBP"
    return _(
        "To set a rate, send /rate {currency} and what one is worth in {into}, "
        "such as /rate {currency} 1.10.",
        currency=example,
        into=into,
    )
