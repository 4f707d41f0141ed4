"""Taking back a whole import."""

from bot.actions import press
from bot.reply import Reply, brief
from bot.turn import Turn, stale
from bot.words import _, ngettext

AT_ONCE_WITHIN = 3600  # seconds; later, its rows may have been corrected by hand


def undo_latest_import(turn: Turn, import_id: int) -> Reply:
    if turn.instant - turn.ledger.imports.all()[import_id].at <= AT_ONCE_WITHIN:
        return _undo(turn, import_id)
    return _ask(turn, import_id)


@press("unimport?")
def ask_undo(turn: Turn, import_id: int) -> Reply:
    return _ask(turn, import_id)


def _ask(turn: Turn, import_id: int) -> Reply:
    record = turn.ledger.imports.all().get(import_id)
    if record is None:
        raise stale()
    text = _(
        "Remove all that {name} brought, with any changes you made to it?", name=brief(record.name)
    )
    return Reply(text, [[undo_import.button(_("Undo the import"), import_id)]], fresh=True)


@press("unimport")
def undo_import(turn: Turn, import_id: int) -> Reply:
    return _undo(turn, import_id)


def _undo(turn: Turn, import_id: int) -> Reply:
    """Its rows leave no trace, so that the file can be imported again with other choices."""
    turn.require_admin()
    turn.heavy()
    ledger = turn.ledger
    record = ledger.imports.all().get(import_id)
    if record is None:
        raise stale()
    ledger.expenses.remove_import(import_id)
    ledger.categories.unlearn_import(import_id)
    ledger.imports.remove(import_id)
    turn.corrects = True
    text = ngettext(
        "Import undone: {n} expense removed. Send the file again to bring it back.",
        "Import undone: {n} expenses removed. Send the file again to bring them back.",
        record.rows,
    )
    return Reply(text, status=True)
