"""Taking back all that one message, or one file, brought."""

from bot.actions import press
from bot.features.bills.keeping import plan_line, plans_from
from bot.features.expenses.card import summary
from bot.features.imports.undo import undo_latest_import
from bot.reply import Reply, Slip, lines
from bot.turn import Turn, stale
from bot.words import _


def undo(turn: Turn, _argument: str) -> Reply:
    """Only ever the sender's own: in a household, two people may be typing at once."""
    ledger, user = turn.ledger, turn.event.user
    entry = ledger.expenses.latest_by(user)
    for standing in reversed(ledger.bills.standing().values()):
        newer = entry is None or standing.after_expense >= entry.id
        if newer and standing.author_id == user and standing.bill.role == "plan":
            return _set_deleted(turn, standing.origin.partition("/")[0], True)
    if entry is None:
        raise Slip(_("There is nothing of yours to undo. /list shows every entry."))
    if entry.import_id:
        return undo_latest_import(turn, entry.import_id)
    return _set_deleted(turn, entry.origin.partition("/")[0], True)


@press("undo")
def undo_message(turn: Turn, source: str) -> Reply:
    return _set_deleted(turn, source, True)


@press("redo")
def restore_message(turn: Turn, source: str) -> Reply:
    return _set_deleted(turn, source, False)


def _set_deleted(turn: Turn, source: str, deleted: bool) -> Reply:
    ledger, texts = turn.ledger, []
    entries = ledger.expenses.from_source(f"{source}/")
    for entry in entries:
        turn.require_author(entry.author_id)
        ledger.expenses.save(entry._replace(deleted=deleted))
        texts.append(summary(turn, entry._replace(deleted=deleted)))
    for standing in plans_from(turn, source) if deleted else ():
        turn.require_author(standing.author_id)
        ledger.bills.drop(standing.bill)
        texts.append(_("Deleted: {entry}", entry=plan_line(turn, standing.bill)))
    if not texts:
        raise stale()
    turn.corrects = True
    back = (
        restore_message.button(_("Restore"), source)
        if deleted
        else undo_message.button(_("Undo"), source)
    )
    return Reply(lines(*texts), [[back]] if entries else [], status=True)
