"""A typed or edited message becomes entries, plans, or a question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar
from zlib import crc32

from bot import reading
from bot.actions import cancel, press
from bot.features.bills.keeping import plan_line, record_plans
from bot.features.bills.settling import settle
from bot.features.categories.filing import file_note
from bot.features.currencies.rates import priced
from bot.features.expenses.card import entry_buttons, summary
from bot.features.expenses.undo import undo_message
from bot.features.expenses.views import day_text, entry_line, refusal_text
from bot.features.forecast.lapse import welcome_back
from bot.features.forecast.views import period_name
from bot.reading import Choice, Entries, Refusal, is_chatter, read
from bot.reply import Reply, Slip, brief, lines
from bot.turn import Turn, stale
from bot.words import _, money
from model.expense import payee
from storage.ledger.entry import Entry
from storage.ledger.outbox import Typed

Reading = Sequence[reading.Entry]


@dataclass(frozen=True, slots=True)
class Message:
    """Whose entries these are, and from which message, also when a button picks them later."""

    source: str
    user: int
    name: str
    typed_on: date


@dataclass(frozen=True, slots=True)
class WhichReading:
    KEY: ClassVar[str] = "reading"

    message: Message
    readings: tuple[tuple[reading.Entry, ...], ...]
    planning: bool


def log(turn: Turn) -> Reply | None:
    """In a group, only what looks like an expense gets any answer."""
    event = turn.event
    if event.is_overheard and not turn.typed and is_chatter(event.text, turn.context()):
        return None
    return enter(turn, event.text)


def add(turn: Turn, argument: str) -> Reply:
    return enter(turn, argument)


def decline_media(turn: Turn) -> Reply:
    return Reply(
        _(
            "I can't read photos, voice notes or PDFs. Type the expense, like coffee 4.50, "
            "or send a CSV, Excel, OFX or QIF file."
        )
    )


def digest(text: str) -> int:
    """Tells an edit that changes the text from one that does not."""
    return crc32(text.encode())


def enter(turn: Turn, text: str, planning: bool = False) -> Reply:
    event, context = turn.event, turn.context(planning)
    turn.typed = Typed(digest(event.text), context.today, context.currency)
    message = Message(event.source, event.user, event.name, context.today)
    earlier = []
    if event.kind == "edit":
        turn.ledger.questions.close_from(event.source)
        earlier = turn.ledger.expenses.from_source(f"{event.source}/")
    match read(text, context):
        case Entries(entries):
            return _record(turn, message, entries, earlier, planning)
        case Choice(readings):
            return _offer(turn, WhichReading(message, readings, planning))
        case Refusal() as refusal:
            kept = [entry_line(turn, entry) for entry in earlier if not entry.deleted]
            outcome = _("This stays as it was:") if kept else _("Nothing was saved.")
            raise Slip(lines(refusal_text(refusal), outcome, *kept))


def _offer(turn: Turn, question: WhichReading) -> Reply:
    today = turn.context().today

    def in_short(entry: reading.Entry) -> str:
        amount = money(entry.amount.minor, entry.amount.currency)
        day = day_text(turn, entry.day) if entry.day != today else ""
        return " · ".join(filter(None, [amount, brief(entry.note, 24), day]))

    question_id = turn.ask(question)
    readings = [" + ".join(map(in_short, entries)) for entries in question.readings]
    if len(readings) > 1:
        readings = [f"{number}) {text}" for number, text in enumerate(readings, start=1)]
    buttons = [[choose.button(brief(text), question_id, n)] for n, text in enumerate(readings)]
    # A button shows only so much.
    in_full = readings if any(brief(text) != text for text in readings) else []
    text = _("Which did you mean?") if len(readings) > 1 else _("Did you mean this?")
    return Reply(
        lines(text, *in_full, _("Nothing is saved yet.")),
        [*buttons, [cancel.button(_("Cancel"), question_id)]],
    )


@press("reading")
def choose(turn: Turn, question_id: int, number: int) -> Reply:
    question = turn.take(question_id, WhichReading)
    if not 0 <= number < len(question.readings):
        raise stale()
    earlier = turn.ledger.expenses.from_source(f"{question.message.source}/")
    return _record(turn, question.message, question.readings[number], earlier, question.planning)


def _by_origin(message: Message, entries: Reading) -> dict[str, reading.Entry]:
    """An origin stands for what a line says, so an edit leaves the unchanged lines alone."""
    seen: Counter[str] = Counter()
    by_origin = {}
    for e in entries:
        line = f"{e.day}.{digest(f'{e.amount.minor} {e.amount.currency} {e.tag} {e.note}'):x}"
        seen[line] += 1
        by_origin[f"{message.source}/{line}.{seen[line]}"] = e
    return by_origin


def _record(
    turn: Turn, message: Message, entries: Reading, earlier: Sequence[Entry], planning: bool
) -> Reply:
    expenses = turn.ledger.expenses
    wanted = _by_origin(message, entries)
    ahead = {origin: e for origin, e in wanted.items() if planning or e.day > message.typed_on}
    plans = record_plans(turn, message.source, message.user, ahead)

    saved = {entry.origin: entry for entry in earlier}
    replaced = [saved.pop(origin) for origin in list(saved) if origin not in wanted]
    for entry in replaced:
        expenses.remove(entry)
        turn.corrects = True
    new = [
        _draft(turn, message, origin, typed, replaced)
        for origin, typed in wanted.items()
        if origin not in saved and origin not in ahead
    ]
    saved |= {entry.origin: expenses.add(entry) for entry in settle(turn, new)}
    if new:
        welcome_back(turn)

    shown = [saved[origin] for origin in wanted if origin in saved]
    reply = _confirm(turn, shown, numbered=len(wanted) > 1)
    planned = [plan_line(turn, plan) for plan in plans]
    undo = [[undo_message.button(_("Undo"), message.source)]] if len(wanted) > 1 or plans else []
    return replace(reply, text=lines(reply.text, *planned), buttons=[*reply.buttons, *undo])


def _draft(
    turn: Turn, message: Message, origin: str, typed: reading.Entry, replaced: Sequence[Entry]
) -> Entry:
    """A corrected line keeps what was set on it by button."""
    before = next((e for e in replaced if payee(e.note) == payee(typed.note)), None)
    if before and not typed.tag:
        category = before.category
    else:
        category = file_note(turn.ledger, typed.note, typed.tag)
    entry = Entry(
        before.day if before and f"/{typed.day}." in before.origin else typed.day,
        0,
        category,
        typed.note,
        origin,
        author_id=message.user,
        author=message.name,
        outside=bool(before and before.outside),
    )
    return priced(turn, entry, typed.amount)


def _confirm(turn: Turn, entries: Sequence[Entry], numbered: bool) -> Reply:
    texts = [summary(turn, entry) for entry in entries]
    if numbered:
        texts = [f"{number}. {text}" for number, text in enumerate(texts, start=1)]
    current = turn.period
    for period in sorted({turn.period_of(e.day) for e in entries if e.day not in current})[-3:]:
        total = sum(expense.amount for expense in turn.ledger.expenses.counted(period))
        texts.append(
            _(
                "{period}: {spent} spent",
                period=period_name(period, turn.today),
                spent=turn.money(total),
            )
        )
    turn.largest = max((entry.amount for entry in entries if not entry.role), default=0)
    return Reply(lines(*texts), entry_buttons(entries, numbered), status=True)
