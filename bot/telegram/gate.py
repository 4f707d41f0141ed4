"""The one gate that every event passes before anything about it is stored."""

import asyncio
from contextlib import suppress

from telegram import Bot
from telegram.error import TelegramError

from bot.event import Event
from bot.features.access.policy import is_allowed, is_served
from bot.telegram.pacing import Limit
from bot.telegram.retrying import persist
from bot.telegram.sender import Sender
from bot.telegram.tasks import Tasks
from bot.turn import Host
from bot.words import _, speaking
from storage.service.members import Group, Members

# Seconds. A household that becomes a supergroup looks like a stranger's group until the news of
# its new id follows.
BEFORE_LEAVING = 20


class Gate:
    def __init__(
        self, bot: Bot, host: Host, members: Members, sender: Sender, chores: Tasks
    ) -> None:
        self._bot = bot
        self._host = host
        self._members = members
        self._sender = sender
        self._chores = chores
        self._unwelcome: set[int] = set()  # groups that a stranger brought the bot into
        self._told_each = Limit(1, 3600)
        self._told_all = Limit(60, 60)

    def admits(self, event: Event, now: int) -> bool:
        """Call inside a transaction of the service database: an invitation may be used up."""
        if event.kind == "moved":
            return self._follows(int(event.text), event.chat)
        if event.in_group:
            return self._admits_group(event)
        if is_served(self._host, self._members, event.chat):
            return True
        command, _space, code = event.text.partition(" ")
        invited = event.kind == "text" and command == "/start" and code
        if invited and self._members.redeem(code.strip(), event.user, event.name, now):
            return True
        if event.may_begin_ledger:
            self._turn_away(event, bool(invited))
        return False

    def _admits_group(self, event: Event) -> bool:
        chat, joined = event.chat, event.kind == "joined"
        served = is_served(self._host, self._members, chat)
        # Its joining may have been missed. A removed user's group needs a command to come back.
        wanted = not served and (event.is_command or self._members.group(chat) is None)
        brings_in = joined or (wanted and event.kind == "text" and chat not in self._unwelcome)
        if brings_in and is_allowed(self._host, self._members, event.user):
            self._members.admit_group(Group(chat, event.title, event.user))
            return True
        if joined and not served and chat not in self._unwelcome:
            self._unwelcome.add(chat)
            self._chores.start(self._leave(chat))
        return served

    def _follows(self, old: int, new: int) -> bool:
        if group := self._members.group(old):
            self._members.admit_group(group._replace(id=new))
        return is_served(self._host, self._members, old)

    def _turn_away(self, event: Event, had_invitation: bool) -> None:
        if self._told_each.delay(event.chat) or not self._told_all.allows(0):
            return
        self._told_each.note(event.chat)
        with speaking(event.language):
            if had_invitation:
                text = _("That invitation is used or has expired. Ask for a new one.")
            else:
                text = _(
                    "This bot is private. Ask its owner for an invitation. Your id is {id}.",
                    id=event.user,
                )
        self._sender.tell(event.chat, text, urgent=False)

    async def _leave(self, chat: int) -> None:
        await asyncio.sleep(BEFORE_LEAVING)
        if not is_served(self._host, self._members, chat):
            with suppress(TelegramError):  # it was removed meanwhile
                await persist(lambda: self._bot.leave_chat(chat), "Leaving a group")
        self._unwelcome.discard(chat)
