"""Empties the ledgers' outboxes: in order within a chat, and side by side across chats."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.reply import lines
from bot.telegram.delivery import send
from bot.telegram.pacing import Pacer
from bot.telegram.retrying import back_off, cause_of, until_written, wait_after
from bot.telegram.tasks import Tasks
from bot.words import _, speaking
from storage.errors import StorageError
from storage.ledger import Ledger
from storage.ledger.outbox import Letter, Posted
from storage.ledger.shelf import Shelf

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Courier:
    """Lives for as long as its chat has something to be sent."""

    task: asyncio.Task[None]
    has_mail: bool = False
    notices: deque[Letter] = field(default_factory=deque)
    failures: int = 0  # in a row
    plain: bool = False  # this letter was refused: send it as a new message of text alone


class Sender:
    def __init__(self, bot: Bot, shelf: Shelf, rate: float) -> None:
        self.tasks = Tasks()
        self.on_migration: Callable[[int, int], None] = lambda _old, _new: None
        self._bot = bot
        self._shelf = shelf
        self._pacer = Pacer(rate)
        self._couriers: dict[int, Courier] = {}
        self._in_flight: set[int] = set()
        self._closing = False

    def deliver(self, chat: int, urgent: bool) -> None:
        self._courier(chat, urgent).has_mail = True

    def tell(self, chat: int, text: str, urgent: bool = True) -> None:
        """Send what no ledger can hold. A crash loses it."""
        self._courier(chat, urgent).notices.append(Letter(text))

    def has_mail(self, chat: int) -> bool:
        return chat in self._couriers and self._couriers[chat].has_mail

    def dismiss(self, chat: int) -> None:
        if courier := self._couriers.pop(chat, None):
            courier.task.cancel()
        self._pacer.relax(chat)

    async def close(self, seconds: float) -> None:
        """Let the sends under way be noted, so that the next start repeats none."""
        self._closing = True
        for chat in self._couriers.keys() - self._in_flight:
            self._couriers[chat].task.cancel()
        await self.tasks.finish(seconds)
        await self.tasks.cancel()

    def _courier(self, chat: int, urgent: bool) -> Courier:
        if chat not in self._couriers:
            self._couriers[chat] = Courier(self.tasks.start(self._carry(chat)))
        if urgent:
            self._pacer.hurry(chat)
        return self._couriers[chat]

    async def _carry(self, chat: int) -> None:
        courier = self._couriers[chat]
        try:
            while (courier.notices or courier.has_mail) and not self._closing:
                await self._pacer.wait(chat)
                await self._attempt(chat, courier)
        except StorageError as fault:
            log.error("%s", fault)
        finally:
            if self._couriers.get(chat) is courier and not self._closing:
                del self._couriers[chat]
                self._pacer.relax(chat)

    async def _attempt(self, chat: int, courier: Courier) -> None:
        """Every call to Telegram comes through here, after the pacer: a retry is a send too."""
        try:
            await self._send_next(chat, courier)
            courier.failures, courier.plain = 0, False
        except Forbidden:
            courier.notices.clear()
            courier.has_mail = False
            await self._in_ledger(chat, _shut_out)
        except ChatMigrated as moved:
            courier.notices.clear()
            courier.has_mail = False
            self.on_migration(chat, moved.new_chat_id)
        except BadRequest:
            courier.plain = True
        except TelegramError as error:
            if isinstance(error, RetryAfter):
                self._pacer.hold_wave(wait_after(error, 0))
            await back_off(error, courier.failures, "Sending")
            courier.failures += 1

    async def _send_next(self, chat: int, courier: Courier) -> None:
        if courier.notices:
            await self._send(chat, courier.notices[0], None)
            courier.notices.popleft()
        elif posted := await self._in_ledger(chat, partial(_first, courier.plain)):
            message_id = await self._send(chat, posted.letter, posted.content)
            courier.has_mail = bool(await self._in_ledger(chat, partial(_sent, posted, message_id)))
        else:
            courier.has_mail = False

    async def _send(self, chat: int, letter: Letter, content: bytes | None) -> int | None:
        """Raises `BadRequest` only if a plainer letter may still get through."""
        self._in_flight.add(chat)
        try:
            return await send(self._bot, chat, letter, content)
        except BadRequest as error:
            reason = error.message.lower()
            if "not modified" in reason:
                return letter.replaces
            if letter.replaces or letter.thread or content:
                raise
            if "chat not found" in reason or "enough rights" in reason:
                raise Forbidden(reason) from None
            log.error("Telegram refused a message: %s", cause_of(error))
            return None
        finally:
            self._in_flight.discard(chat)
            self._pacer.sent(chat)

    async def _in_ledger(self, chat: int, action: Callable[[Ledger], T]) -> T | None:
        async def act() -> T | None:
            return action(self._shelf.open(chat)) if self._shelf.has(chat) else None

        return await until_written(act, lambda _fault, _failures: self._shelf.put_away(chat))


def _first(plain: bool, ledger: Ledger) -> Posted | None:
    with ledger.db.reading():
        posted, language = ledger.outbox.first(), ledger.settings.spoken if plain else ""
    if not (posted and plain):
        return posted
    with speaking(language):
        no_file = _("Telegram would not take the file in this chat.") if posted.content else None
    text = lines(posted.letter.text, no_file)
    return Posted(posted.id, replace(posted.letter, text=text, replaces=None, thread=None), None)


def _sent(posted: Posted, message_id: int | None, ledger: Ledger) -> bool:
    with ledger.db.writing(durable=False):
        ledger.outbox.sent(posted, message_id)
        return ledger.outbox.has_mail()


def _shut_out(ledger: Ledger) -> None:
    with ledger.db.writing():
        ledger.shut_out()
