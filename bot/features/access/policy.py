"""Who may use the bot."""

from bot.turn import Host
from storage.service.members import Members


def is_allowed(host: Host, members: Members, user: int) -> bool:
    return host.open_to_all or user in host.allowed or members.get(user) is not None


def is_owner(host: Host, members: Members, user: int) -> bool:
    if host.allowed:
        return user == host.allowed[0]
    member = members.get(user)
    return member is not None and member.owner


def is_served(host: Host, members: Members, chat: int) -> bool:
    """A group is served for as long as whoever brought the bot in is allowed."""
    if chat > 0 or host.open_to_all:
        return is_allowed(host, members, chat)
    group = members.group(chat)
    return group is not None and is_allowed(host, members, group.sponsor)


def link(host: Host, code: str = "") -> str:
    return f"https://t.me/{host.username}" + (f"?start={code}" if code else "")
