"""One entry with its buttons, and the changes that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from bot.actions import press
from bot.answers import answer, is_new_expense, prompt
from bot.features.bills.settling import resettle, unlinked
from bot.features.categories.filing import ensure, find
from bot.features.categories.picker import picked, picker
from bot.features.currencies.rates import Rate, exchange, priced
from bot.features.expenses.views import entry_line
from bot.reading import read_amount, read_day
from bot.reply import Button, Reply, Slip, grid
from bot.turn import Turn, stale
from bot.words import N_, _
from model.expense import MAX_NOTE, payee
from model.money import Money
from storage.ledger.entry import Entry

_PROMPTS = {
    "amount": N_("What is the right amount?"),
    "day": N_("What is the right date? For example: yesterday, 28 March"),
    "note": N_("What should the note say?"),
    "category": N_("What should the category be called?"),
}


@dataclass(frozen=True, slots=True)
class Correction:
    KEY: ClassVar[str] = "correction"

    entry_id: int
    field: str


def entry_buttons(entries: Sequence[Entry], numbered: bool) -> list[list[Button]]:
    if numbered:
        return grid((open_entry.button(f"✏️ {n}", e.id) for n, e in enumerate(entries, 1)), 5)
    return [
        [set_deleted.button(_("Restore"), entry.id, False)]
        if entry.deleted
        else [
            ask_category.button(_("Category"), entry.id, 0),
            show.button(_("Edit"), entry.id),
            set_deleted.button(_("Undo"), entry.id, True),
        ]
        for entry in entries
    ] + [_unlink_button(entry) for entry in entries]


def _unlink_button(entry: Entry) -> list[Button]:
    guessed = entry.bill_id and not (entry.stands_in or entry.deleted)
    return [unlink.button(_("That's another expense"), entry.id)] if guessed else []


def summary(turn: Turn, entry: Entry) -> str:
    line = entry_line(turn, entry)
    return _("Deleted: {entry}", entry=line) if entry.deleted else line


def _card(turn: Turn, entry: Entry) -> Reply:
    if entry.deleted:
        return Reply(summary(turn, entry), entry_buttons([entry], numbered=False))
    budget = _("Count in the budget") if entry.outside else _("Outside the budget")
    return Reply(
        summary(turn, entry),
        [
            [
                ask.button(_("Amount"), entry.id, "amount"),
                ask.button(_("Date"), entry.id, "day"),
                ask.button(_("Note"), entry.id, "note"),
                ask_category.button(_("Category"), entry.id, 0),
            ],
            [
                set_outside.button(budget, entry.id, not entry.outside),
                set_deleted.button(_("Delete"), entry.id, True),
            ],
            _unlink_button(entry),
        ],
    )


def _entry(turn: Turn, entry_id: int) -> Entry:
    """The entry, for someone who may change it."""
    entry = turn.ledger.expenses.get(entry_id)
    if entry is None or entry.heir:
        raise stale()
    if entry.author_id or entry.role != "bill":  # a bill that posted itself is everyone's
        turn.require_author(entry.author_id)
    return entry


def store(turn: Turn, entry: Entry) -> Entry:
    """Save a change. If it may bear on a bill, look again at which one the entry pays."""
    turn.corrects = True
    before = turn.ledger.expenses.get(entry.id)
    if before and _as_payment(before) != _as_payment(entry):
        entry = resettle(turn, entry)
    turn.ledger.expenses.save(entry)
    return entry


def _as_payment(entry: Entry) -> tuple[object, ...]:
    return entry.day, entry.amount, entry.note, entry.deleted


def _save(turn: Turn, entry: Entry) -> Reply:
    entry = store(turn, entry)
    return Reply(summary(turn, entry), entry_buttons([entry], numbered=False), status=True)


@press("entry")
def show(turn: Turn, entry_id: int) -> Reply:
    return _card(turn, _entry(turn, entry_id))


@press("entry+")
def open_entry(turn: Turn, entry_id: int) -> Reply:
    return replace(_card(turn, _entry(turn, entry_id)), fresh=True)


@press("delete")
def set_deleted(turn: Turn, entry_id: int, deleted: bool) -> Reply:
    return _save(turn, _entry(turn, entry_id)._replace(deleted=deleted))


@press("unlink")
def unlink(turn: Turn, entry_id: int) -> Reply:
    entry = _entry(turn, entry_id)
    if entry.stands_in:
        raise stale()
    return _save(turn, unlinked(entry))


@press("outside")
def set_outside(turn: Turn, entry_id: int, outside: bool) -> Reply:
    return _save(turn, _entry(turn, entry_id)._replace(outside=outside))


@press("file?")
def ask_category(turn: Turn, entry_id: int, page: int) -> Reply:
    entry = _entry(turn, entry_id)
    choices = picker(
        turn,
        page,
        lambda text, category_id: set_category.button(text, entry_id, category_id),
        lambda text, to: ask_category.button(text, entry_id, to),
    )
    last = [ask.button(_("New category"), entry_id, "category"), show.button(_("Back"), entry_id)]
    return Reply(summary(turn, entry), [*choices, last])


@press("file")
def set_category(turn: Turn, entry_id: int, category_id: int) -> Reply:
    return _save(turn, _refile(turn, _entry(turn, entry_id), picked(turn, category_id)))


def _refile(turn: Turn, entry: Entry, category: str) -> Entry:
    if name := payee(entry.note):
        turn.ledger.categories.learn(name, category)
    return entry._replace(category=category)


@press("correct")
def ask(turn: Turn, entry_id: int, field: str) -> Reply:
    if field not in _PROMPTS:
        raise stale()
    entry = _entry(turn, entry_id)
    return prompt(
        turn, Correction(entry_id, field), f"{summary(turn, entry)}\n{_(_PROMPTS[field])}"
    )


@answer(Correction)
def _corrected(turn: Turn, correction: Correction, text: str) -> Reply | None:
    entry = turn.ledger.expenses.get(correction.entry_id)
    if entry is None or entry.heir:
        return None
    if correction.field == "amount":
        paid_in = entry.original.currency if entry.original else turn.settings.currency
        amount = read_amount(text, replace(turn.context(), currency=paid_in))
        return _save(turn, _with_amount(turn, entry, amount)) if amount and amount.minor else None
    if correction.field == "day":
        day = read_day(text, turn.context())
        return _save(turn, _with_day(turn, entry, day)) if day else None
    if is_new_expense(turn) and not turn.event.to_bot:
        return None
    if correction.field == "category":
        category = ensure(turn.ledger, find(turn.ledger, text) or text)
        return _save(turn, _refile(turn, entry, category))
    if len(text) > MAX_NOTE:
        raise Slip(_("A note can have at most {note} characters.", note=MAX_NOTE))
    return _save(turn, entry._replace(note=text))


def _with_amount(turn: Turn, entry: Entry, amount: Money) -> Entry:
    """A refund stays a refund, and a foreign amount keeps its rate."""
    if entry.amount < 0:
        amount = Money(-abs(amount.minor), amount.currency)
    if entry.rate and entry.original and entry.original.currency == amount.currency:
        converted = exchange(amount, turn.settings.currency, Rate(entry.rate, entry.day))
        return entry._replace(amount=converted, original=amount)
    return priced(turn, entry, amount)


def _with_day(turn: Turn, entry: Entry, day: date) -> Entry:
    if day > turn.today:
        raise Slip(_("That day is still to come. Send an earlier date, or use /plan."))
    return entry._replace(day=day)
