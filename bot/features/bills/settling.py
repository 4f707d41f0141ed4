"""A typed or imported payment settles its bill, so that it is never counted twice."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from bot.features.categories.filing import OTHER
from bot.features.expenses.views import entry_line
from bot.reply import Reply, Slip, lines
from bot.turn import Turn
from bot.words import _
from model.bills import NAMED_SLACK, Instalment, settled_by
from model.period import DAY, Span
from storage.ledger.entry import POSTED, Entry

_day = attrgetter("day")


def settle(turn: Turn, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Link new entries to the instalments they pay. What stood in for a payment gives way."""
    ledger = turn.ledger
    if not ledger.bills.standing() or not entries:
        return entries
    span = Span(_near(min(entries, key=_day)).start, _near(max(entries, key=_day)).end)
    stand_ins = _stand_ins(turn, span)
    open_instalments = sorted(
        {*ledger.bills.unpaid(span), *stand_ins}, key=lambda d: (d.day, d.bill.id)
    )

    def may_pay(entry: Entry, due: Instalment) -> bool:
        """Someone's word that they paid yields only to the same amount."""
        stand_in = stand_ins.get(due)
        return not stand_in or stand_in.origin.startswith(POSTED) or stand_in.amount == entry.amount

    def linked(entry: Entry) -> Entry:
        near = _near(entry)
        start, end = (
            bisect_left(open_instalments, day, key=_day) for day in (near.start, near.end)
        )
        due = instalment_of(entry, [d for d in open_instalments[start:end] if may_pay(entry, d)])
        if due is None:
            return entry
        open_instalments.remove(due)
        if due in stand_ins:
            ledger.expenses.save(stand_ins[due]._replace(deleted=True, heir=entry.origin))
        return paying(entry, due)

    return [linked(entry) for entry in entries]


def resettle(turn: Turn, entry: Entry) -> Entry:
    """A stored entry that was corrected or restored may now pay another instalment, or none."""
    ledger = turn.ledger
    if entry.stands_in and entry.due and not entry.deleted:
        for other in ledger.expenses.paying(Span(entry.due, entry.due + DAY)):
            if other.bill_id == entry.bill_id and other.id != entry.id and not other.deleted:
                raise Slip(_("Another entry pays that bill now. /list shows it."))
    if entry.stands_in or entry.deleted or entry.bill_id not in (None, *ledger.bills.standing()):
        return entry
    loose = unlinked(entry) if entry.bill_id else entry
    ledger.expenses.save(loose)
    return settle(turn, [loose])[0]


def reinstate(turn: Turn) -> None:
    """Bring back what gave way to an entry that has since been taken back."""
    back = [entry._replace(deleted=False, heir=None) for entry in turn.ledger.expenses.orphans()]
    for entry in back:
        turn.ledger.expenses.save(entry)
    if back:
        texts = (entry_line(turn, entry, 40) for entry in back)
        turn.say(Reply(lines(_("This counts again in its place:"), *texts), silent=True))


def instalment_of(entry: Entry, unpaid: Sequence[Instalment]) -> Instalment | None:
    if entry.role == "lump" or not unpaid:
        return None
    known = "" if entry.category == OTHER else entry.category
    return settled_by(entry.expense._replace(category=known), unpaid)


def paying(entry: Entry, instalment: Instalment) -> Entry:
    bill = instalment.bill
    return entry._replace(role=bill.role, bill_id=bill.id, due=instalment.day)


def unlinked(entry: Entry) -> Entry:
    return entry._replace(role="", bill_id=None, due=None)


def _near(entry: Entry) -> Span:
    return Span(entry.day - NAMED_SLACK * DAY, entry.day + (NAMED_SLACK + 1) * DAY)


def _stand_ins(turn: Turn, span: Span) -> dict[Instalment, Entry]:
    expenses, standing = turn.ledger.expenses, turn.ledger.bills.standing()
    live = [entry for entry in expenses.paying(span) if entry.stands_in and not entry.deleted]
    return {
        Instalment(standing[entry.bill_id].bill, entry.due): entry
        for entry in [*live, *(expenses.orphans() if turn.corrects else ())]
        if entry.bill_id in standing and entry.due
    }
