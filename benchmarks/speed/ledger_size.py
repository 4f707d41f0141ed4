"""Replies on a ledger of 100,000 expenses against one of 1,000, and one refit."""

import time
from datetime import UTC, datetime
from statistics import median

from benchmarks.speed.bench import fill, history, reply_time, report, serving
from model.forecast.catalogue import MODELS
from model.forecast.habits import usual
from model.forecast.interface import History
from model.period import DAY, Period

SIZES = {1: 1_000, 2: 100_000}  # by chat
FIVE_YEARS = 5 * 365


async def run():
    async with serving() as server:
        payday = (datetime.now(UTC) + 3 * DAY).day  # so that the running month is nearly full
        for chat, households in ((1, 1), (2, 35)):
            expenses = list(history(FIVE_YEARS, households))[-SIZES[chat] :]
            assert len(expenses) == SIZES[chat]
            fill(server.folder, chat, expenses, payday=payday)
        await server.start()
        for text in ("coffee 4.50", "/forecast", "/list", "/list this month"):
            times = {chat: [] for chat in SIZES}
            for _ in range(200):
                for chat in SIZES:
                    times[chat].append(await reply_time(server.person(chat), text))
            small, large = (median(times[chat]) * 1000 for chat in SIZES)
            baseline = f"{large / small:.2f} × {small:.1f} ms on 1,000"
            report(f"`{text}` on 100,000 expenses", f"{large:.1f} ms", baseline)

    period = Period.around(datetime.now(UTC).date())
    past = History(period, [e for e in history(FIVE_YEARS + 31) if e.day < period.start])
    for model in MODELS.values():
        times = []
        for _ in range(5):
            began = time.perf_counter()
            model.fit(past), usual(past)
            times.append(time.perf_counter() - began)
        report(f"One refit of the {model.name} on five years", f"{median(times) * 1000:.0f} ms")
