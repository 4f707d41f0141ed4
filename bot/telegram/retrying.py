"""Which faults of Telegram or the disk pass with time, and how long to wait for each."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError

from bot.logs import redacted
from storage.errors import Busy, Unwritable

T = TypeVar("T")

FIRST_WAIT, LONGEST_FOR_TELEGRAM, LONGEST_FOR_DISK = 0.25, 30, 5  # seconds
BUSY_WAIT = 0.05  # seconds

log = logging.getLogger(__name__)


def is_passing(error: TelegramError) -> bool:
    """`BadRequest` inherits from `NetworkError`; a bare error is an answer that is not JSON."""
    passing = isinstance(error, RetryAfter | NetworkError) or type(error) is TelegramError
    return passing and not isinstance(error, BadRequest)


def wait_after(error: Exception, failures: int) -> float:
    if isinstance(error, RetryAfter):
        told = error.retry_after
        return told.total_seconds() if isinstance(told, timedelta) else told
    longest = LONGEST_FOR_TELEGRAM if isinstance(error, TelegramError) else LONGEST_FOR_DISK
    return min(FIRST_WAIT * 2.0 ** min(failures, 10), longest) * random.uniform(0.8, 1)


def cause_of(error: Exception) -> str:
    """Without the response, which the library quotes if it cannot parse it."""
    return redacted(str(error).partition(". Parsing")[0])


async def back_off(error: Exception, failures: int, doing: str) -> None:
    wait = wait_after(error, failures)
    log.warning("%s failed (%s); trying again in %.1f s", doing, cause_of(error), wait)
    await asyncio.sleep(wait)


async def persist(call: Callable[[], Awaitable[T]], doing: str, attempts: int | None = None) -> T:
    failures = 0
    while True:
        try:
            return await call()
        except TelegramError as error:
            if not is_passing(error) or failures + 1 == attempts:
                raise
            await back_off(error, failures, doing)
            failures += 1


async def until_written(
    write: Callable[[], Awaitable[T]], on_fault: Callable[[Unwritable, int], None]
) -> T:
    """Waits for another writer, or for room on the disk. `on_fault` is given the earlier count."""
    failures = 0
    while True:
        try:
            return await write()
        except Busy:
            await asyncio.sleep(BUSY_WAIT)
        except Unwritable as fault:
            on_fault(fault, failures)
            await back_off(fault, failures, "Writing")
            failures += 1
