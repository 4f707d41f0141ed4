"""A typed or imported payment settles its bill, so that it is never counted twice."""

from collections.abc import Sequence

from bot.turn import Turn
from model.bills import PLAN_SLACK, Instalment, settled_by
from model.period import DAY, Span
from storage.ledger.bills import POSTED
from storage.ledger.entry import Entry


def settle(turn: Turn, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Link new entries to the instalments they pay. What a bill posted by itself gives way."""
    ledger = turn.ledger
    standing = ledger.bills.standing()
    if not standing or not entries:
        return entries
    days = [entry.day for entry in entries]
    span = Span(min(days) - PLAN_SLACK * DAY, max(days) + (PLAN_SLACK + 1) * DAY)
    posted = {
        Instalment(standing[entry.bill_id].bill, entry.due): entry
        for entry in ledger.expenses.paying(span)
        if entry.origin.startswith(POSTED) and not entry.deleted
        if entry.bill_id in standing and entry.due
    }
    open_instalments = [*ledger.bills.unpaid(span), *posted]
    earliest = min((due.day for due in open_instalments), default=span.end) - PLAN_SLACK * DAY

    def linked(entry: Entry) -> Entry:
        due = settled_by(entry.expense, open_instalments) if entry.day >= earliest else None
        if due is None or entry.role == "lump":
            return entry
        open_instalments.remove(due)
        if due in posted:
            ledger.expenses.remove(posted[due])
        return paying(entry, due)

    return [linked(entry) for entry in entries]


def paying(entry: Entry, instalment: Instalment) -> Entry:
    bill = instalment.bill
    return entry._replace(role=bill.role, bill_id=bill.id, due=instalment.day)
