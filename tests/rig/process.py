"""The installed `monthend` command as a process of its own."""

import asyncio
import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.rig.world import Place

MONTHEND = str(Path(sys.executable).with_name("monthend"))


class Ended(NamedTuple):
    status: int
    out: str
    err: str


async def until(condition, seconds=90):
    """The limit only ends a test that would hang."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 - nothing signals across processes
            await asyncio.sleep(0.01)


def environment(settings):
    inherited = {name: value for name, value in os.environ.items() if "MONTHEND" not in name}
    return inherited | {f"MONTHEND_{name.upper()}": str(value) for name, value in settings.items()}


async def monthend(place, *arguments, stdin="", **settings):
    process = await asyncio.create_subprocess_exec(
        MONTHEND,
        *map(str, arguments),
        env=environment(place.settings | settings),
        cwd=place.folder.root.parent,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        out, err = await asyncio.wait_for(process.communicate(stdin.encode()), 120)
    finally:
        if process.returncode is None:
            process.kill()
    return Ended(process.returncode, out.decode(), err.decode())


class Server(Place):
    """`monthend run`, on the real clock."""

    process = None

    @property
    def now(self):
        return time.time()

    @property
    def log(self):
        return self._log.read_text()

    async def launch(self, command=(MONTHEND, "run"), **settings):
        self.settings |= settings
        self._log = self.folder.root.with_name("log")
        with self._log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command,
                env=environment(self.settings),
                cwd=self.folder.root.parent,
                stdout=log,
                stderr=log,
            )

    async def start(self, *command, **settings):
        polls = self.telegram.polls
        await self.launch(*command, **settings)
        await until(lambda: self.telegram.polls > polls or self.process.returncode is not None)
        assert self.process.returncode is None, self.log

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()

    async def terminate(self):
        self.process.terminate()
        return await self.process.wait()

    async def replies(self, chat, count):
        await until(lambda: len(self.telegram.to(chat)) >= count)
        return self.telegram.to(chat)
