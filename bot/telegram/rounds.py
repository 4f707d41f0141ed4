"""The scheduler's one job: note finished work, and give each ledger that is due a tick."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.interval import IntervalTrigger

from bot.features.access.policy import is_served
from bot.telegram.desk import Desk
from bot.telegram.journal import Journal
from bot.telegram.lanes import Lanes
from bot.telegram.pacing import Limit
from bot.telegram.receiver import Receiver
from bot.telegram.tasks import Tasks
from bot.turn import Host
from bot.workers import Workers
from storage.errors import StorageError
from storage.service import Service

TICKS_AT_ONCE = 4  # three fill the worker's hands, and one is left for this process
WHILE_NOT_SERVED = 3600  # seconds between looks at a chat whose user has been removed

log = logging.getLogger(__name__)


class _EverySecond(IntervalTrigger):  # type: ignore[misc]
    """Counted from now: after a laptop's sleep, the library would list each second it missed."""

    def get_next_fire_time(self, _previous: datetime | None, now: datetime) -> datetime:
        return now + timedelta(seconds=1)


class Rounds:
    def __init__(
        self,
        host: Host,
        service: Service,
        receiver: Receiver,
        lanes: Lanes,
        desk: Desk,
        journal: Journal,
        workers: Workers,
        clock: Callable[[], float],
    ) -> None:
        self.tasks = Tasks()
        self._host = host
        self._service = service
        self._receiver = receiver
        self._lanes = lanes
        self._desk = desk
        self._journal = journal
        self._workers = workers
        self._clock = clock
        self._slots = asyncio.Semaphore(TICKS_AT_ONCE)
        self._waiting_since: float | None = None  # a round under way last moved on
        self._complaints = Limit(1, 60)
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._scheduler.add_job(self.look, _EverySecond(timezone=UTC), misfire_grace_time=None)

    def start(self) -> None:
        self._host.folder.beat("ticked", self._clock())
        self._scheduler.start()

    async def stop(self) -> None:
        self._scheduler.pause()
        self._scheduler.shutdown(wait=False)
        await self.tasks.cancel()

    async def look(self) -> None:
        """What was typed during an outage comes first, so that no message misses it."""
        now = self._clock()
        self._workers.rest()
        try:
            self._journal.write(int(now))
            if self._receiver.caught_up and self._waiting_since is None:
                with self._service.db.reading():
                    due = self._service.agenda.due(int(now))
                if due:
                    self._waiting_since = now
                    self.tasks.start(self._go_round(due))
        except StorageError as fault:
            if self._complaints.allows(0):
                log.error("%s", fault)
        else:
            self._host.folder.beat("ticked", self._waiting_since or now)

    async def _go_round(self, chats: list[int]) -> None:
        """Ends once the last tick has begun, so that a slow one holds up no later round."""
        try:
            for chat in chats:
                await self._slots.acquire()
                self._waiting_since = self._clock()
                self.tasks.start(self._visit(chat))
        finally:
            self._waiting_since = None

    async def _visit(self, chat: int) -> None:
        try:
            if not is_served(self._host, self._service.members, chat):
                self._journal.due(chat, int(self._clock()) + WHILE_NOT_SERVED)
            elif not self._lanes.is_busy(chat):  # else it is still due at the next look
                await self._desk.tick(chat)
        finally:
            self._slots.release()
