"""Telegram's three limits on sending, with replies ahead of a wave of daily messages."""

import asyncio
from collections import OrderedDict, deque
from time import monotonic


class Limit:
    """So many in any stretch of so many seconds, for each chat."""

    def __init__(self, count: int, seconds: float) -> None:
        self._count = count
        self._seconds = seconds
        self._times: OrderedDict[int, deque[float]] = OrderedDict()  # the longest idle first

    def delay(self, chat: int) -> float:
        times = self._times.get(chat)
        if times is None or len(times) < self._count:
            return 0
        return max(0, times[0] + self._seconds - monotonic())

    def note(self, chat: int) -> None:
        now = monotonic()
        self._times.setdefault(chat, deque(maxlen=self._count)).append(now)
        self._times.move_to_end(chat)
        while next(iter(self._times.values()))[-1] + self._seconds < now:
            self._times.popitem(last=False)

    def allows(self, chat: int) -> bool:
        """Count one, if there is room for it."""
        if room := not self.delay(chat):
            self.note(chat)
        return room


class Pacer:
    """A chat has one send under way at a time. A rate of 0 turns all pacing off."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._in_chat = Limit(1, 1)
        self._in_group = Limit(20, 60)
        self._hurried: set[int] = set()
        self._replies: OrderedDict[int, asyncio.Future[None]] = OrderedDict()
        self._wave: OrderedDict[int, asyncio.Future[None]] = OrderedDict()
        self._wave_resumes = 0.0
        self._releasing: asyncio.Task[None] | None = None

    async def wait(self, chat: int) -> None:
        if not self._rate:
            return
        if delay := max(self._in_chat.delay(chat), self._in_group.delay(chat)):
            await asyncio.sleep(delay)
        ticket = asyncio.get_running_loop().create_future()
        (self._replies if chat in self._hurried else self._wave)[chat] = ticket
        if self._releasing is None or self._releasing.done():
            self._releasing = asyncio.create_task(self._release())
        await ticket

    def sent(self, chat: int) -> None:
        """Counted from the answer, so that a slow request cannot bring two arrivals closer."""
        if self._rate:
            self._in_chat.note(chat)
            if chat < 0:
                self._in_group.note(chat)

    def hurry(self, chat: int) -> None:
        """Someone is waiting for this chat's messages, until `relax`."""
        self._hurried.add(chat)
        if ticket := self._wave.pop(chat, None):
            self._replies[chat] = ticket

    def relax(self, chat: int) -> None:
        self._hurried.discard(chat)

    def hold_wave(self, seconds: float) -> None:
        self._wave_resumes = max(self._wave_resumes, monotonic() + seconds)

    async def _release(self) -> None:
        while queue := self._replies or self._wave:
            if queue is self._replies or monotonic() >= self._wave_resumes:
                _chat, ticket = queue.popitem(last=False)
                if ticket.cancelled():
                    continue
                ticket.set_result(None)
            await asyncio.sleep(1 / self._rate)
