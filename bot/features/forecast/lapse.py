"""Days that nobody logged: a silence, or the time before a late start. They are not thrift."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Literal

from bot.actions import press
from bot.answers import answer, prompt
from bot.features.categories.filing import OTHER, ensure
from bot.features.currencies.rates import in_ledger_currency
from bot.features.forecast.current import Outlook
from bot.reading import read_amount
from bot.reply import Button, Reply, Slip
from bot.turn import Turn, stale
from bot.words import _, dated
from model.forecast.interface import Gap
from model.period import DAY, Span
from storage.ledger.entry import Entry
from storage.ledger.fits import outdate
from storage.ledger.settings import Gaps

WEEK = 7 * DAY


@dataclass(frozen=True, slots=True)
class Silence:
    KEY: ClassVar[str] = "silence"

    since: date
    written: date | None = None  # when the bot last wrote into it


@dataclass(frozen=True, slots=True)
class HowMuchInAll:
    KEY: ClassVar[str] = "lump"

    span: Span


def note_silence(turn: Turn, figures: Outlook) -> None:
    documents, since = turn.ledger.documents, figures.projection.silent_since
    known = documents.find(Silence)
    if since is None:
        documents.drop(Silence)
    elif known is None or known.since != since:
        documents.put(Silence(since))


def write_into_silence(turn: Turn, figures: Outlook) -> None:
    """Ask once, and after that write only weekly."""
    silence = turn.ledger.documents.find(Silence)
    if silence is None or (silence.written and figures.today - silence.written < WEEK):
        return
    turn.ledger.documents.put(Silence(silence.since, figures.today))
    day = dated(silence.since)
    if silence.written:
        text = _(
            "Still nothing logged from {day} on. "
            "Type an expense to carry on, or /daily off to stop these.",
            day=day,
        )
        turn.say(Reply(text, silent=True, slot="reminder"))
    else:
        text = _(
            "Nothing is logged from {day} on, so I no longer know where this month is heading. "
            "What did you spend in that time?",
            day=day,
        )
        turn.say(Reply(text, gap_buttons(figures), silent=True, slot="daily"))


def welcome_back(turn: Turn) -> None:
    if silence := turn.ledger.documents.find(Silence):
        turn.ledger.documents.drop(Silence)
        span = Span(silence.since, turn.context().today)
        if span.length > 0:
            text = _("Welcome back. What did you spend from {start} to {end}?", **_ends(span))
            turn.say(Reply(text, _answers(span)))


def gap_buttons(figures: Outlook) -> list[list[Button]]:
    projection = figures.projection
    if projection.silent_since:
        return _answers(Span(projection.silent_since, figures.today + DAY))
    if projection.since:
        text = _("Add what I spent before {day}", day=dated(projection.since))
        return [[ask_lump.button(text, figures.period.start, projection.since)]]
    return []


def _answers(span: Span) -> list[list[Button]]:
    ends = span.start, span.end
    return [
        [as_usual.button(_("About as usual"), *ends), ask_lump.button(_("A lump sum"), *ends)],
        [nothing.button(_("Nothing spent"), *ends), by_statement.button(_("Import a statement"))],
    ]


def _ends(span: Span) -> dict[str, str]:
    return {"start": dated(span.start), "end": dated(span.last)}


def _open_span(turn: Turn, start: date, end: date) -> Span:
    """A lump is money in the ledger, so days that have one take no other answer."""
    span = Span(start, end)
    if not start < end <= turn.today + DAY:
        raise stale()
    if any(entry.role == "lump" for entry in turn.ledger.expenses.within(span)):
        raise Slip(_("Those days already have a lump sum. Change it in /list."))
    return span


def _account_for(turn: Turn, span: Span, how: Literal["usual", "lump", "nothing"]) -> None:
    documents = turn.ledger.documents
    others = [g for g in documents.get(Gaps).answered if not span.start <= g.span.start < span.end]
    documents.put(Gaps((*others, Gap(span, how))))
    documents.drop(Silence)
    outdate(documents)


@press("gap-usual")
def as_usual(turn: Turn, start: date, end: date) -> Reply:
    span = _open_span(turn, start, end)
    _account_for(turn, span, "usual")
    text = _(
        "The projection counts {start} to {end} as usual days. No expense was added.", **_ends(span)
    )
    return Reply(text, status=True)


@press("gap-nothing")
def nothing(turn: Turn, start: date, end: date) -> Reply:
    span = _open_span(turn, start, end)
    _account_for(turn, span, "nothing")
    return Reply(_("Noted: nothing spent from {start} to {end}.", **_ends(span)), status=True)


@press("gap-file")
def by_statement(turn: Turn) -> Reply:
    return Reply(_("Send me the statement as a CSV, Excel, OFX or QIF file."), fresh=True)


@press("gap-lump")
def ask_lump(turn: Turn, start: date, end: date) -> Reply:
    span = _open_span(turn, start, end)
    text = _("About how much did you spend from {start} to {end}, in all?", **_ends(span))
    return prompt(turn, HowMuchInAll(span), text)


@answer(HowMuchInAll)
def _told(turn: Turn, question: HowMuchInAll, text: str) -> Reply | None:
    amount = read_amount(text, turn.context())
    if amount is None or amount.minor < 0:
        return None
    span, event = _open_span(turn, question.span.start, question.span.end), turn.event
    left = total = in_ledger_currency(turn, amount)
    start = span.start
    while total and start < span.end:  # each period gets its share, by days
        part = Span(start, min(span.end, turn.period_of(start).end))
        share = left * part.length // (span.end - start).days
        note = _("Lump sum, {start} to {end}", **_ends(part))
        category, origin = ensure(turn.ledger, OTHER), f"{event.source}/{start}"
        entry = Entry(part.last, share, category, note, origin, "lump")
        turn.ledger.expenses.add(entry._replace(author_id=event.user, author=event.name))
        left, start = left - share, part.end
    _account_for(turn, span, "lump" if total else "nothing")
    text = _("Added {amount} for {start} to {end}.", amount=turn.money(total), **_ends(span))
    return Reply(text, status=True)
