"""Sees each stored event through: its turn, its replies, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from telegram import Bot
from telegram.error import TelegramError

from bot.conversation import Bug, Outcome
from bot.event import Event
from bot.telegram.journal import Journal
from bot.telegram.lanes import Lanes
from bot.telegram.retrying import back_off
from bot.telegram.sender import BUSY_WAIT, Sender
from bot.telegram.tasks import Tasks
from bot.telegram.turns import Turns
from bot.turn import Departure, stale
from bot.words import N_, _, speaking
from storage.errors import Busy, Damaged, StorageError, TooNew, Unwritable
from storage.ledger.shelf import Shelf

AFTER_A_FAILED_TICK = 3600  # seconds

_APOLOGY = N_("Sorry, a fault of mine stopped that. Nothing was saved or changed.")
_NOTICES: dict[type[Exception], str] = {
    Damaged: N_(
        "This chat's ledger is damaged, so that was not saved. I have left the file as it is: "
        "ask whoever runs me to restore a backup."
    ),
    TooNew: N_(
        "This chat's ledger is from a newer version of me, so that was not saved. "
        "Ask whoever runs me to upgrade."
    ),
    Unwritable: N_(
        "I can't write to my disk just now, so that is not saved yet. "
        "Don't send it again: I'll confirm it as soon as I can."
    ),
}

log = logging.getLogger(__name__)


class Desk:
    def __init__(
        self,
        bot: Bot,
        shelf: Shelf,
        lanes: Lanes,
        turns: Turns,
        sender: Sender,
        journal: Journal,
        clock: Callable[[], float],
    ) -> None:
        self.tasks = Tasks()
        self._bot = bot
        self._shelf = shelf
        self._lanes = lanes
        self._turns = turns
        self._sender = sender
        self._journal = journal
        self._clock = clock

    def submit(self, event: Event, which: int) -> None:
        """`which` is its row in the inbox."""
        self.tasks.start(self.take(event, which))

    async def take(self, event: Event, which: int = 0) -> None:
        async with self._lanes.turn(event.chat):
            try:
                toast = await self._until_written(event, which)
            except Exception as error:
                toast = ""
                self._give_up(event, which, error)
        if event.press_id:
            with suppress(TelegramError):  # too late, or unheard: the spinner stops by itself
                await self._bot.answer_callback_query(event.press_id, toast or None)

    async def _until_written(self, event: Event, which: int) -> str:
        failures = 0
        while True:
            try:
                return await self._route(event, which)
            except Busy:
                await asyncio.sleep(BUSY_WAIT)
            except Unwritable as fault:
                if event.kind == "tick":  # still due, so it comes again
                    raise
                if not failures:
                    self._notify(event, fault)
                self._shelf.put_away(event.chat)
                await back_off(fault, failures, "Writing")
                failures += 1

    async def _route(self, event: Event, which: int) -> str:
        """A group's move holds its new lane, and is a turn of the ledger under its old id."""
        if event.kind != "moved":
            return await self._handle(event, which)
        async with self._lanes.turn(old := int(event.text)):
            return await self._handle(replace(event, chat=old, text=str(event.chat)), which)

    async def _handle(self, event: Event, which: int) -> str:
        chat, journal = event.chat, self._journal
        if not (event.may_begin_ledger or self._shelf.has(chat)):
            if event.kind in ("tick", "moved"):
                journal.forget(chat, which)
            journal.handled(which)
            with speaking(event.language):
                return str(stale())
        outcome = await self._turns.run(event)
        if outcome.departure:
            self._depart(chat, which, outcome.departure)
        else:
            self._note(event, which, outcome)
        return outcome.toast

    def _note(self, event: Event, which: int, outcome: Outcome) -> None:
        self._journal.expect_secret(event, outcome.secret_from)
        self._journal.handled(which)
        self._journal.due(event.chat, outcome.due)
        if event.user:
            self._journal.seen(event.chat, int(self._clock()))
        if outcome.has_mail:
            self._sender.deliver(event.chat, urgent=bool(event.user))

    def _depart(self, chat: int, which: int, departure: Departure) -> None:
        self._journal.prepare_departure(chat, which, departure.to)
        self._sender.dismiss(chat)
        if departure.to:
            self._sender.dismiss(departure.to)
            self._shelf.move(chat, departure.to)
            self._sender.deliver(departure.to, urgent=True)
        else:
            self._shelf.erase(chat)
        self._journal.forget(chat, which)
        if departure.farewell:
            self._sender.tell(chat, departure.farewell)

    def _give_up(self, event: Event, which: int, error: Exception) -> None:
        if isinstance(error, StorageError):
            log.error("%s", error)
            self._shelf.put_away(event.chat)  # a restored file is opened afresh
        elif not isinstance(error, Bug):
            log.error("A %s event failed", event.kind, exc_info=error)
        now = int(self._clock())
        if event.kind != "tick":
            self._notify(event, error)
            self._journal.set_aside(which, now)
        else:
            self._journal.due(
                event.chat, now + (60 if isinstance(error, Unwritable) else AFTER_A_FAILED_TICK)
            )

    def _notify(self, event: Event, error: Exception) -> None:
        """A group's chatter is owed no answer."""
        overheard = event.in_group and not (event.to_bot or event.is_command or event.press_id)
        if event.user and (not overheard or any(map(str.isnumeric, event.text))):
            with speaking(event.language):
                self._sender.tell(event.chat, _(_NOTICES.get(type(error), _APOLOGY)))
