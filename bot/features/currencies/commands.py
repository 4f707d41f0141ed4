"""Asking for an exchange rate, and /rate."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from bot.actions import Result, Resume, press
from bot.answers import answer, awaiting
from bot.event import Event
from bot.features.currencies.rates import MissingRate, OwnRates, ecb_rate, remember
from bot.reading import read_currency, read_rate
from bot.reply import Reply, Slip, grid, lines
from bot.turn import Turn, stale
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
        return awaiting(turn, question_id, text)
    offer = _("Use {rate} (ECB, {day})", rate=rate_text(old.value), day=dated(old.day, "yMMMd"))
    return awaiting(turn, question_id, text, accept.button(offer, question_id))


@answer(WhichRate)
def _told(turn: Turn, question: WhichRate, text: str) -> Resume | None:
    value = _typed_rate(text, question.into)
    return _set(turn, question.currency, question.into, value) if value else None


@press("rate-ok")
def accept(turn: Turn, question_id: int) -> Resume:
    question = turn.question(question_id, WhichRate)
    if question.suggested is None:
        raise stale()
    return _set(turn, question.currency, question.into, question.suggested)


def _typed_rate(text: str, into: str) -> Decimal | None:
    """`0.27`, `$0.27`, `0.27 USD` or `1 AED = 0.27 USD`."""
    found = re.fullmatch(r"(\D*?)([\d.,' ]*\d)(\D*)", text.rpartition("=")[2].strip())
    unit = (found[1] + found[3]).strip() if found else ""
    return (
        read_rate(found[2]) if found and (not unit or read_currency(unit, into) == into) else None
    )


def _set(turn: Turn, currency: str, into: str, value: Decimal) -> Resume:
    """Gives all that was waiting for this rate."""
    remember(turn, currency, into, value)
    questions, waiting = turn.ledger.questions, []
    for question_id, question in questions.of_kind(WhichRate, turn.instant).items():
        if (question.currency, question.into) == (currency, into):
            questions.close(question_id)
            waiting.append(question.waiting)
    return Resume(waiting)


def rate(turn: Turn, argument: str) -> Result:
    if argument:
        turn.require_admin()
        into = turn.settings.currency
        name, _space, figure = argument.partition(" ")
        currency, value = read_currency(name, into), _typed_rate(figure, into)
        if currency is None or currency == into or value is None:
            raise Slip(_how(turn))
        if (waiting := _set(turn, currency, into, value)).events:
            return waiting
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
