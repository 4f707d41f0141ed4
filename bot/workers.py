"""Other processes for heavy turns, so that a fit, a chart or a file holds up no other chat."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial

from bot.conversation import Bug, Outcome, converse
from bot.event import Event
from bot.logs import start_logging
from bot.turn import Host
from storage.ledger.shelf import Shelf

LONGEST_TURN = 300  # seconds; a worker that takes longer is killed
IDLE_LIFE = 600  # seconds for which an unused pool keeps its memory

log = logging.getLogger(__name__)


class Pool:
    """Its processes start when they are first needed, and again after one has died."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size = size
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._used = 0.0
        self._in_hand = 0
        self._alone = asyncio.Semaphore(2)

    @property
    def is_full(self) -> bool:
        """Each process has a turn, and two more are queued so that none waits for its next."""
        return self._in_hand >= self._size + 2

    async def converse(self, event: Event, host: Host, instant: int, upload: bytes) -> Outcome:
        """A death breaks every turn in the pool, so each is then tried in a process of its own."""
        turn, loop = partial(_turn, event, host, instant, upload), asyncio.get_running_loop()
        self._used = time.monotonic()
        shared = self._executor = self._executor or self._start(self._size)
        self._in_hand += 1
        try:
            return await loop.run_in_executor(shared, turn)
        except BrokenProcessPool:
            if self._executor is shared:
                self._executor = None
        finally:
            self._in_hand -= 1
        async with self._alone:
            own = self._start(1)
            try:
                return await loop.run_in_executor(own, turn)
            except BrokenProcessPool:
                log.error("A %s event killed its worker twice", event.kind)
                raise Bug from None
            finally:
                own.shutdown(wait=False)

    def _start(self, size: int) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            size, multiprocessing.get_context("spawn"), _begin, (self._niceness,)
        )

    def rest(self) -> None:
        if self._executor and time.monotonic() - self._used > IDLE_LIFE:
            self._executor.shutdown(wait=False)
            self._executor = None


class Workers:
    def __init__(self) -> None:
        self.replies = Pool(size=2, niceness=5)  # one large import leaves room for a chart
        self.rounds = Pool(size=1, niceness=15)

    def rest(self) -> None:
        self.replies.rest()
        self.rounds.rest()

    def close(self) -> None:
        """A turn that is cut short changes nothing, and runs again at the next start."""
        for process in multiprocessing.active_children():
            process.kill()


def _begin(niceness: int) -> None:
    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too, but is for the parent
    start_logging()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _turn(event: Event, host: Host, instant: int, upload: bytes) -> Outcome:
    signal.alarm(LONGEST_TURN)
    try:
        with closing(Shelf(host.folder, patience=0.1)) as shelf:
            return converse(shelf.open(event.chat), event, host, instant, upload=upload)
    finally:
        signal.alarm(0)
