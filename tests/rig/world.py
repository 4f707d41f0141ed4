"""The real application in this process, with a clock that the test moves."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack, closing, contextmanager
from datetime import UTC, datetime

from bot.settings import Config
from bot.telegram.application import running
from storage.folder import DataFolder
from storage.ledger.shelf import Shelf
from storage.service import Service
from tests.rig.people import Person, Said
from tests.rig.standin import TOKEN

LONGEST_STEP = 12 * 3600  # a longer one would look like an outage


def instant(moment):
    """From an ISO date and time, in UTC unless it says otherwise."""
    parsed = datetime.fromisoformat(str(moment))
    return (parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)).timestamp()


class Place:
    """A data folder and the Telegram that its bot talks to."""

    now: float

    def __init__(self, telegram, root):
        self.telegram = telegram
        self.folder = DataFolder(root)
        self.settings = {"token": TOKEN, "data": root, "api_url": telegram.url}
        self.settings |= {"allow": "everyone", "send_rate": 0}

    def person(self, user, name="Ada", language="en"):
        return Person(self, user, user, name, language)

    @contextmanager
    def ledger(self, chat):
        with closing(Shelf(self.folder, patience=5)) as shelf:
            assert shelf.has(chat)
            yield shelf.open(chat)

    def entries(self, chat):
        with self.ledger(chat) as ledger:
            return list(ledger.expenses.within())

    def stored_bytes(self, pattern="**/*"):
        files = (path for path in self.folder.root.glob(pattern) if path.is_file())
        return b"".join(path.read_bytes() for path in files)


class World(Place):
    def __init__(self, telegram, root, workers):
        super().__init__(telegram, root)
        self.now = instant("2026-04-02 12:00")
        self.bot = None
        self._workers = workers
        self._heard = defaultdict(int)
        self._toasts_heard = 0

    async def start(self, **settings):
        """Also restarts, with the earlier settings and these."""
        await self.stop()
        self.settings |= settings
        self.folder.prepare()
        self._stack = AsyncExitStack()
        config = Config(_env_file=None, **self.settings)
        self.bot = await self._stack.enter_async_context(
            running(config, self._workers, lambda: self.now)
        )
        self._polling = asyncio.create_task(self.bot.receiver.poll())
        await self.settle()

    async def stop(self):
        if self.bot:
            self._polling.cancel()
            await asyncio.wait([self._polling])
            self.bot = None
            await self._stack.aclose()

    async def begin_at(self, moment, **settings):
        """Be switched off until then."""
        await self.stop()
        self.now = instant(moment)
        await self.start(**settings)

    async def settle(self):
        async with asyncio.timeout(90):
            await self.telegram.confirmed()
            await self.bot.idle()

    async def look(self):
        await self.settle()
        await self.bot.rounds.look()
        await self.bot.idle()
        await self.bot.rounds.look()
        await self.bot.idle()

    async def run_until(self, moment):
        """The clock stops at each time that the bot has noted as due, as it would pass them."""
        end = instant(moment)
        await self.look()
        while self.now < end:
            with closing(Service(self.folder)) as service:
                due = service.db.raw.execute("SELECT min(due) FROM chat").fetchone()[0]
            self.now = min(end, self.now + LONGEST_STEP, max(due or end, self.now + 1))
            await self.look()

    async def said(self, chat):
        await self.settle()
        messages = self.telegram.to(chat)
        said = Said(messages[self._heard[chat] :])
        said.toast = "".join(self.telegram.toasts[self._toasts_heard :])
        self._heard[chat], self._toasts_heard = len(messages), len(self.telegram.toasts)
        return said
