"""Long polling that stores a batch in the inbox before Telegram is told that it arrived.

The library's own poller confirms first, and so loses what it holds when it is killed.
"""

import logging
from collections.abc import Callable
from typing import Any

from telegram.error import TelegramError
from telegram.ext import Application

from bot.event import Event
from bot.telegram.desk import Desk
from bot.telegram.events import ALLOWED_UPDATES, handlers, parse
from bot.telegram.gate import Gate
from bot.telegram.journal import Journal
from bot.telegram.lanes import Lanes
from bot.telegram.pacing import Limit
from bot.telegram.retrying import back_off, is_passing
from bot.telegram.sender import Sender
from bot.words import _, speaking
from storage.codec import decode, encode
from storage.errors import Busy, Unwritable
from storage.folder import DataFolder
from storage.service import Service
from storage.service.agenda import AT_ONCE

LONG_POLL = 20  # seconds
BATCH = 100  # the most that Telegram gives at once
KEPT_BY_TELEGRAM = 24 * 3600
ACTIVE_WITHIN = 30 * 86400  # chats that wrote this shortly before an outage are told of it

log = logging.getLogger(__name__)


class Receiver:
    def __init__(
        self,
        application: Application[Any, Any, Any, Any, Any, Any],
        folder: DataFolder,
        service: Service,
        gate: Gate,
        lanes: Lanes,
        desk: Desk,
        journal: Journal,
        sender: Sender,
        clock: Callable[[], float],
    ) -> None:
        self.caught_up = False  # with what was typed while we could not hear
        self._application = application
        self._folder = folder
        self._service = service
        self._gate = gate
        self._lanes = lanes
        self._desk = desk
        self._journal = journal
        self._sender = sender
        self._clock = clock
        self._arrived: list[Event] = []
        self._told_to_slow_down = Limit(1, 60)
        application.add_handlers(handlers(self._arrived.append))
        application.add_error_handler(_log_error)

    def resume(self) -> None:
        for waiting in self._service.inbox.waiting():
            self._desk.submit(decode(Event, waiting.body), waiting.id)
        agenda = self._service.agenda
        for chat in self._folder.chats() - agenda.chats():  # restored by hand, perhaps
            self._journal.due(chat, AT_ONCE)
        # A chat that is due waits for its tick, which may have a newer daily message.
        for chat in set(agenda.with_mail()).difference(agenda.due(int(self._clock()))):
            self._sender.deliver(chat, urgent=False)

    async def poll(self) -> None:
        """Ends only by raising: for a token that is refused, or a second poller."""
        offset, failures = None, 0
        while True:
            try:
                batch = await self._fetch(offset)
                await self._take(batch)
            except (TelegramError, Busy, Unwritable) as error:
                if isinstance(error, TelegramError) and not is_passing(error):
                    raise
                self.caught_up = False
                self._folder.beat("interrupted", self._clock())
                await back_off(error, failures, "Receiving")
                failures += 1
                continue
            # Not kept past its use: after an idle week, ids start again anywhere.
            offset, failures = batch[-1]["update_id"] + 1 if batch else None, 0
            self.caught_up |= len(batch) < BATCH
            self._folder.beat("polled", self._clock())

    def store(self, events: list[Event]) -> None:
        now = int(self._clock())
        with self._service.db.writing():
            admitted = [e for e in events if self._gate.admits(e, now) and self._has_room(e)]
            rows = [(e.chat, encode(self._journal.storable(e))) for e in admitted]
            ids = self._service.inbox.add(rows) if rows else range(0)
        for event, which in zip(admitted, ids, strict=True):
            self._desk.submit(event, which)

    async def _fetch(self, offset: int | None) -> list[dict[str, Any]]:
        """Unparsed, since `get_updates` fails a whole batch for one update that it cannot read."""
        wait = LONG_POLL if self.caught_up else 0
        asked = {
            "offset": offset,
            "limit": BATCH,
            "timeout": wait,
            "allowed_updates": ALLOWED_UPDATES,
        }
        batch: list[dict[str, Any]] = await self._application.bot.do_api_request(
            "getUpdates", asked
        )
        return batch

    async def _take(self, batch: list[dict[str, Any]]) -> None:
        self._arrived[:] = self._outage_notices()
        for raw in batch:
            try:
                await self._application.process_update(parse(raw, self._application.bot))
            except Exception:
                log.exception("An update could not be read")
        if self._arrived:
            self.store(self._arrived)

    def _outage_notices(self) -> list[Event]:
        lost_until = int(self._clock()) - KEPT_BY_TELEGRAM
        last = int(self._folder.last("polled") or lost_until)
        if last >= lost_until:
            return []
        chats = self._service.agenda.seen_since(last - ACTIVE_WITHIN)
        return [
            Event("outage", chat, f"o{last}", text=str(lost_until), sent=last) for chat in chats
        ]

    def _has_room(self, event: Event) -> bool:
        if not self._lanes.is_full(event.chat):
            return True
        if self._told_to_slow_down.allows(event.chat):
            with speaking(event.language):
                text = _("Too many messages are waiting. New ones are not saved until I catch up.")
            self._sender.tell(event.chat, text)
        return False


async def _log_error(_update: object, context: Any) -> None:
    log.error("An update could not be read", exc_info=context.error)
