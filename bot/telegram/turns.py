"""Running one turn to its end: here if it is light, and again each time it lacked something."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from telegram import Bot, ChatMember
from telegram.error import TelegramError

from bot.conversation import Outcome, converse
from bot.event import Event
from bot.telegram.retrying import persist
from bot.turn import Host, NeedsRank, NeedsWorker
from bot.workers import Pool, Workers
from storage.files import MAX_BYTES
from storage.ledger.shelf import Shelf

DOWNLOAD_ATTEMPTS = 6
FILES_AT_ONCE = 4  # bounds the memory that uploads take


class Turns:
    def __init__(
        self, bot: Bot, host: Host, shelf: Shelf, workers: Workers, clock: Callable[[], float]
    ) -> None:
        self._bot = bot
        self._host = host
        self._shelf = shelf
        self._workers = workers
        self._clock = clock
        self._files = asyncio.Semaphore(FILES_AT_ONCE)

    async def run(self, event: Event) -> Outcome:
        """Raises `Bug` or a `StorageError`, and has then changed nothing."""
        try:
            return await self._run(event)
        except NeedsRank as lack:
            return await self._run(
                replace(event, admin=await self._is_admin(event.user, lack.group))
            )

    async def _run(self, event: Event) -> Outcome:
        """A tick is tried here only in a wave, while its worker has its hands full."""
        is_tick = event.kind == "tick"
        if is_tick and not self._workers.rounds.is_full:
            return await self._in_worker(self._workers.rounds, event)
        try:
            ledger = self._shelf.open(event.chat)
            return converse(ledger, event, self._host, int(self._clock()), may_be_heavy=False)
        except NeedsWorker:
            pool = self._workers.rounds if is_tick else self._workers.replies
        if event.kind != "file":
            return await self._in_worker(pool, event)
        async with self._files:
            return await self._in_worker(pool, event, await self._download(event))

    async def _in_worker(self, pool: Pool, event: Event, upload: bytes = b"") -> Outcome:
        return await pool.converse(event, self._host, int(self._clock()), upload)

    async def _is_admin(self, user: int, group: int) -> bool:
        try:
            member = await persist(
                lambda: self._bot.get_chat_member(group, user), "Asking for a rank"
            )
        except TelegramError:
            return False
        return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

    async def _download(self, event: Event) -> bytes:
        """Empty if Telegram will not give it."""

        async def fetch() -> bytes:
            file = await self._bot.get_file(event.file_id)
            return bytes(await file.download_as_bytearray())[: MAX_BYTES + 1]

        try:
            return await persist(fetch, "Downloading", DOWNLOAD_ATTEMPTS)
        except TelegramError:
            return b""
