"""How an expense, and a message that could not be read, are put into words."""

from datetime import date

from bot.features.categories.filing import icon, label
from bot.features.currencies.commands import rate_text
from bot.reading import MAX_ENTRIES, Reason, Refusal
from bot.reply import brief
from bot.turn import Turn
from bot.words import N_, _, dated, money
from model.expense import MAX_NOTE
from storage.ledger.entry import Entry

_REFUSALS = {
    Reason.NO_AMOUNT: N_("I found no amount. Try: coffee 4.50"),
    Reason.BAD_AMOUNT: N_("I can't read the amount “{detail}”. Try: desk 1,234.50"),
    Reason.ZERO: N_("The amount is zero. Try: coffee 4.50"),
    Reason.TOO_LARGE: N_("That amount is too large. Try: coffee 4.50"),
    Reason.BAD_DATE: N_("I can't use the date “{detail}”. Try: lunch 12 on 28 March"),
    Reason.INCOME: N_(
        "That looks like income, and I track only spending. For money back, try: refund shoes 20"
    ),
    Reason.TOO_LONG: N_("A note can have at most {note} characters."),
    Reason.TOO_MANY: N_("One message can hold at most {entries} expenses. For more, use /import."),
    Reason.UNCLEAR: N_(
        "I can't tell which number is the amount. Try one expense a line: coffee 4.50"
    ),
    Reason.BAD_SCHEDULE: N_("I can't follow when it repeats. Try: /bills rent 1200 monthly on 1"),
    Reason.NO_NAME: N_("A bill needs a name. Try: /bills rent 1200 monthly on 1"),
}


def refusal_text(refusal: Refusal) -> str:
    reason = _REFUSALS[refusal.reason]
    return _(reason, detail=brief(refusal.detail), note=MAX_NOTE, entries=MAX_ENTRIES)


def day_text(turn: Turn, day: date) -> str:
    return dated(day, "MMMEd" if day.year == turn.today.year else "yMMMd")


def entry_line(turn: Turn, entry: Entry, note_length: int = MAX_NOTE, with_day: bool = True) -> str:
    amount = turn.money(entry.amount)
    if entry.original:
        paid = money(entry.original.minor, entry.original.currency)
        amount += f" ({_conversion(turn, entry, paid)})"
    parts = [
        brief(entry.note, note_length),
        amount,
        label(entry.category),
        day_text(turn, entry.day) if with_day and entry.day != turn.today else "",
        _("refund") if entry.amount < 0 and _("refund") not in entry.note.lower() else "",
        _payment(turn, entry),
        _("outside the budget") if entry.outside else "",
        entry.author if turn.event.in_group else "",
    ]
    return f"{icon(entry.category)} {' · '.join(filter(None, parts))}"


def _payment(turn: Turn, entry: Entry) -> str:
    standing = turn.ledger.bills.standing().get(entry.bill_id) if entry.bill_id else None
    if standing and standing.bill.name.casefold() != entry.note.casefold():
        return _("pays {name}", name=brief(standing.bill.name))
    return (
        {"bill": _("bill paid"), "plan": _("as planned")}.get(entry.role, "") if entry.role else ""
    )


def _conversion(turn: Turn, entry: Entry, paid: str) -> str:
    if entry.rate is None or entry.rate_day is None:
        return paid
    day = dated(entry.rate_day, "MMMd" if entry.rate_day.year == turn.today.year else "yMMMd")
    return _("{paid} at {rate}, rate of {day}", paid=paid, rate=rate_text(entry.rate), day=day)
