"""/invite and /users, which are the owner's."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from bot.actions import press
from bot.features.access.policy import is_owner, link
from bot.paging import page_of
from bot.reply import Reply, Slip, brief, lines
from bot.turn import Turn
from bot.words import _
from storage.service import Service
from storage.service.members import INVITATION_DAYS, Members

PAGE = 10


@contextmanager
def _as_owner(turn: Turn) -> Iterator[Members]:
    if turn.host.open_to_all:
        raise Slip(_("This bot is open to everyone: {link}", link=link(turn.host)))
    if turn.event.in_group:
        raise Slip(_("Send that to me in private."))
    with closing(Service(turn.host.folder)) as service, service.db.writing():
        if not is_owner(turn.host, service.members, turn.event.user):
            raise Slip(_("Only this bot's owner can do that."))
        yield service.members


def invite(turn: Turn, _argument: str) -> Reply:
    with _as_owner(turn) as members:
        code = members.invite(turn.instant)
    text = _(
        "This link lets one person in, within {days} days. They get a ledger of their own.",
        days=INVITATION_DAYS,
    )
    return Reply(lines(text, link(turn.host, code)))


def users(turn: Turn, _argument: str) -> Reply:
    with _as_owner(turn) as members:
        return _overview(turn, members, 0)


@press("users")
def turn_page(turn: Turn, page: int) -> Reply:
    with _as_owner(turn) as members:
        return _overview(turn, members, page)


@press("user-drop")
def remove(turn: Turn, user: int) -> Reply:
    with _as_owner(turn) as members:
        if user != turn.event.user:
            members.remove(user)
        return _overview(turn, members, 0)


def _overview(turn: Turn, members: Members, page: int) -> Reply:
    invited = [member for member in members.all() if member.id != turn.event.user]
    shown, arrows = page_of(invited, page, PAGE, turn_page.button)
    by_setting = ", ".join(map(str, turn.host.allowed))
    text = lines(
        _("Invited users. Removing one keeps their ledger and stops their groups:")
        if invited
        else _("Nobody has been invited. /invite makes a link."),
        *(f"• {brief(member.name)} · {member.id}" for member in shown),
        _("Allowed by MONTHEND_ALLOW: {ids}", ids=by_setting) if by_setting else None,
    )
    buttons = [[remove.button(_("Remove {name}", name=brief(m.name)), m.id)] for m in shown]
    return Reply(text, [*buttons, arrows])
