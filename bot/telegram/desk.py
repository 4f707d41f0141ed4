"""Sees each stored event through: its turn, its replies, and whatever goes wrong."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from telegram import Bot
from telegram.error import TelegramError

from bot.conversation import APOLOGY, Bug, Outcome
from bot.event import Event
from bot.telegram.journal import Journal
from bot.telegram.lanes import Lanes
from bot.telegram.retrying import until_written
from bot.telegram.sender import Sender
from bot.telegram.tasks import Tasks
from bot.telegram.turns import Turns
from bot.turn import Departure, stale
from bot.words import N_, _, speaking
from storage.errors import Busy, Damaged, StorageError, TooNew, Unwritable
from storage.ledger.shelf import Shelf

_PUT_OFF: dict[type[Exception], int] = {Busy: 1, Unwritable: 10}  # seconds; else an hour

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
        self.tasks.start(self._take(event, which))

    async def tick(self, chat: int) -> None:
        """Never waits for a ledger: one that cannot be had is put off."""
        event = Event("tick", chat)
        async with self._lanes.turn(chat):
            try:
                outcome = await self._turns.run(event) if self._shelf.has(chat) else Outcome(None)
                self._note(event, outcome)
            except Exception as error:
                _log(event, error)
                self._journal.due(chat, int(self._clock()) + _PUT_OFF.get(type(error), 3600))

    async def _take(self, event: Event, which: int) -> None:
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
        def on_fault(fault: Unwritable, failures: int) -> None:
            if not failures:
                self._notify(event, fault)
            self._shelf.put_away(event.chat)

        return await until_written(lambda: self._route(event, which), on_fault)

    async def _route(self, event: Event, which: int) -> str:
        """A group's move holds its new lane, and is a turn of the ledger under its old id."""
        if event.kind != "moved":
            return await self._handle(event, which)
        async with self._lanes.turn(old := int(event.text)):
            return await self._handle(replace(event, chat=old, text=str(event.chat)), which)

    async def _handle(self, event: Event, which: int) -> str:
        if not (event.may_begin_ledger or self._shelf.has(event.chat)):
            self._journal.handled(which)
            with speaking(event.language):
                return str(stale())
        outcome = await self._turns.run(event)
        if outcome.departure:
            self._depart(event.chat, which, outcome.departure)
        else:
            self._journal.expect_secret(event, outcome.secret_from)
            self._journal.handled(which)
            self._note(event, outcome)
        return outcome.toast

    def _note(self, event: Event, outcome: Outcome) -> None:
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
        _log(event, error)
        self._shelf.put_away(event.chat)  # a restored file is opened afresh
        self._notify(event, error)
        if _is_chatter(event):
            self._journal.handled(which)
        else:
            self._journal.set_aside(which, int(self._clock()))

    def _notify(self, event: Event, error: Exception) -> None:
        if event.user and not _is_chatter(event):
            with speaking(event.language):
                self._sender.tell(event.chat, _(_NOTICES.get(type(error), APOLOGY)))


def _log(event: Event, error: Exception) -> None:
    if isinstance(error, Bug | Busy):  # logged where it happened, or no fault at all
        return
    if isinstance(error, StorageError):
        log.error("%s", error)
    else:
        log.error("A %s event failed", event.kind, exc_info=error)


def _is_chatter(event: Event) -> bool:
    """As far as can be told without its ledger. It is owed no answer, and is not kept."""
    return event.is_overheard and not event.has_number
