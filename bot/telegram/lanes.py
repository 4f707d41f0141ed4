"""Each chat's events take their turns in order, and a flood slows only its own chat."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.telegram.pacing import Limit

EVENTS_A_MINUTE = 60
MAX_WAITING = 5000  # events of one chat; further ones are refused


class Lanes:
    def __init__(self, paced: bool) -> None:
        self._flood = Limit(EVENTS_A_MINUTE, 60) if paced else None
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: Counter[int] = Counter()

    def is_full(self, chat: int) -> bool:
        return self._flood is not None and self._waiting[chat] >= MAX_WAITING

    def is_busy(self, chat: int) -> bool:
        return chat in self._locks

    @asynccontextmanager
    async def turn(self, chat: int) -> AsyncIterator[None]:
        """First come, first served."""
        lock = self._locks.setdefault(chat, asyncio.Lock())
        self._waiting[chat] += 1
        try:
            async with lock:
                if self._flood:
                    if delay := self._flood.delay(chat):
                        await asyncio.sleep(delay)
                    self._flood.note(chat)
                yield
        finally:
            self._waiting[chat] -= 1
            if not self._waiting[chat]:
                del self._waiting[chat], self._locks[chat]
