"""A ledger leaves its chat: erased by /forget, handed over by /move, or following its group."""

from contextlib import closing
from dataclasses import dataclass
from typing import ClassVar

from bot.actions import cancel, press
from bot.features.categories.filing import ensure
from bot.features.imports.export import send_export
from bot.reply import Reply, Slip, brief
from bot.turn import Departure, Turn
from bot.words import _
from storage.errors import Busy
from storage.ledger.shelf import Shelf
from storage.service import Service
from storage.service.members import Group

MAX_GROUPS_OFFERED = 20


@dataclass(frozen=True, slots=True)
class ReallyErase:
    KEY: ClassVar[str] = "erase"


@dataclass(frozen=True, slots=True)
class MoveWhere:
    KEY: ClassVar[str] = "move"


def forget(turn: Turn, _argument: str) -> Reply:
    turn.require_admin()
    question_id = turn.ask(ReallyErase())
    return Reply(
        _("Erase this ledger, with all its expenses and settings? It cannot be undone."),
        [
            [send_export.button(_("Export first"), "csv")],
            [
                erase.button(_("Erase everything"), question_id),
                cancel.button(_("Cancel"), question_id),
            ],
        ],
    )


@press("erase")
def erase(turn: Turn, question_id: int) -> None:
    turn.require_admin()
    turn.question(question_id, ReallyErase)
    _wait_for_files(turn)
    turn.departure = Departure(_("Erased. If you write again, I start a new ledger."))


def move(turn: Turn, _argument: str) -> Reply:
    if turn.event.in_group:
        raise Slip(_("Send that to me in private."))
    groups = _empty_groups(turn)[:MAX_GROUPS_OFFERED]
    if not groups:
        raise Slip(
            _("First add me to a group that has no entries yet, then send /move here again.")
        )
    question_id = turn.ask(MoveWhere())
    buttons = [
        [
            hand_over.button(
                _("Move into {name}", name=brief(group.title) or group.id), question_id, group.id
            )
        ]
        for group in groups
    ]
    return Reply(
        _("Every member of the group will see all of this ledger, and this chat starts empty."),
        [*buttons, [cancel.button(_("Cancel"), question_id)]],
    )


@press("move")
def hand_over(turn: Turn, question_id: int, chat: int) -> None:
    turn.question(question_id, MoveWhere)
    group = next((group for group in _empty_groups(turn) if group.id == chat), None)
    if group is None:
        raise Slip(_("That group has entries now, so nothing was moved."))
    if not turn.is_admin_of(chat):
        raise Slip(_("Only an admin of that group can move a ledger into it."))
    _wait_for_files(turn)
    turn.ledger.outbox.clear()
    turn.say(
        Reply(_("{name} has moved their ledger into this group.", name=brief(turn.event.name)))
    )
    turn.departure = Departure(
        _("The ledger now belongs to {name}.", name=brief(group.title)), chat
    )


def follow_group(turn: Turn) -> None:
    """After a long outage, the group may have begun a ledger under its new id: take that in."""
    ledger, to = turn.ledger, int(turn.event.text)
    with closing(Shelf(turn.host.folder, patience=0)) as shelf:
        if shelf.has_entries(to):
            turn.heavy()
            other = shelf.open(to)
            if other.settings.currency != turn.settings.currency or other.bills.standing():
                ledger.shut_out()  # they cannot be merged unasked, so both files stay
                return
            known = ledger.expenses.origins("")
            for entry in other.expenses.within():
                if entry.origin not in known:
                    category = ensure(ledger, entry.category)
                    unlinked = entry._replace(bill_id=None, due=None, import_id=None)
                    ledger.expenses.add(unlinked._replace(category=category))
    ledger.configure(blocked=False)
    turn.departure = Departure("", to)


def _wait_for_files(turn: Turn) -> None:
    if turn.ledger.outbox.has_file():
        raise Busy("an export is still on its way")


def _empty_groups(turn: Turn) -> list[Group]:
    """Of those that this user brought the bot into."""
    with closing(Service(turn.host.folder)) as service:
        groups = service.members.groups_of(turn.event.user)
    with closing(Shelf(turn.host.folder, patience=0)) as shelf:
        return [group for group in groups if not shelf.has_entries(group.id)]
