"""Taking back all that one message, or one file, brought."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from bot.actions import press
from bot.features.bills.keeping import announced_by, bill_line
from bot.features.expenses.card import store, summary
from bot.features.imports.undo import undo_latest_import
from bot.reply import Reply, Slip, lines
from bot.turn import Turn, stale
from bot.words import _


@dataclass(frozen=True, slots=True)
class Undone:
    KEY: ClassVar[str] = "undone"

    source: str
    entries: tuple[int, ...]
    bills: Mapping[int, str]  # their origins, by id


def undo(turn: Turn, _argument: str) -> Reply:
    """Only ever the sender's own: in a household, two people may be typing at once."""
    ledger, user = turn.ledger, turn.event.user
    entry = ledger.expenses.latest_by(user)
    for standing in reversed(ledger.bills.standing().values()):
        newer = entry is None or standing.after_expense >= entry.id
        if newer and standing.author_id == user:
            return _take_back(turn, standing.origin)
    if entry is None:
        raise Slip(_("There is nothing of yours to undo. /list shows every entry."))
    if entry.import_id:
        return undo_latest_import(turn, entry.import_id)
    return _take_back(turn, entry.origin)


@press("undo")
def undo_message(turn: Turn, source: str) -> Reply:
    return _take_back(turn, source)


def _take_back(turn: Turn, origin: str) -> Reply:
    ledger, source = turn.ledger, origin.partition("/")[0]
    entries = [entry for entry in ledger.expenses.from_source(f"{source}/") if not entry.deleted]
    announced, texts = announced_by(turn, source), []
    for entry in entries:
        turn.require_author(entry.author_id)
        texts.append(summary(turn, store(turn, entry._replace(deleted=True))))
    for standing in announced:
        turn.require_author(standing.author_id)
        texts.append(_("Deleted: {entry}", entry=bill_line(turn, standing.bill)))
        ledger.bills.drop(standing.bill)
    if not texts:
        raise stale()
    turn.corrects = True
    undone = Undone(source, tuple(e.id for e in entries), {s.bill.id: s.origin for s in announced})
    return Reply(lines(*texts), [[restore.button(_("Restore"), turn.ask(undone))]], status=True)


@press("redo")
def restore(turn: Turn, question_id: int) -> Reply:
    ledger, undone = turn.ledger, turn.take(question_id, Undone)
    entries = filter(None, map(ledger.expenses.get, undone.entries))
    texts = [summary(turn, store(turn, entry._replace(deleted=False))) for entry in entries]
    bills = filter(None, [ledger.bills.restore(*bill) for bill in undone.bills.items()])
    texts += (bill_line(turn, bill) for bill in bills)
    if not texts:
        raise stale()
    return Reply(lines(*texts), [[undo_message.button(_("Undo"), undone.source)]], status=True)
