"""10,000 ledgers of two years each, under a limit of 1,024 open files. Needs 3 GB of disk."""

import asyncio
import os
import resource
import shutil
import time
from contextlib import closing, suppress
from datetime import UTC, datetime

import psutil

from benchmarks.speed.bench import fill, history, p99_of_replies, quiet_p99, report, serving
from bot.schedule import Rounds
from model.period import DAY
from storage.service import Service
from storage.service.agenda import AT_ONCE

LEDGERS = int(os.environ.get("LEDGERS", 10_000))
KINDS = 50  # of history, each copied to many chats
TELEGRAM_TAKES = 30  # messages a second


def populate(server, ledgers, daily_owed, fitted_ago=0 * DAY):
    shutil.rmtree(server.folder.root)
    server.folder.prepare()
    an_hour_ago = datetime.fromtimestamp(time.time() - 3600, UTC).time()
    for chat in range(1, ledgers + 1):
        if chat > KINDS:
            like = server.folder.ledger(1 + chat % KINDS).parent
            shutil.copytree(like, server.folder.ledger(chat).parent)
            continue
        fill(server.folder, chat, history(730, seed=chat), fitted_ago, daily_at=an_hour_ago)
        with server.ledger(chat) as ledger, ledger.db.writing():
            ledger.documents.put(Rounds(since=0 if daily_owed else int(time.time())))
    set_due(server, ledgers, int(time.time()) + 86400)
    os.sync()


def set_due(server, ledgers, instant):
    with closing(Service(server.folder)) as service, service.db.writing():
        service.agenda.note("due", dict.fromkeys(range(1, ledgers + 1), instant))


def family(server):
    bot = psutil.Process(server.process.pid)
    return [bot, *bot.children(recursive=True)]


async def until_none_is_due(server):
    """Seconds, and the peak resident megabytes of the bot with its workers."""
    began, peak = time.perf_counter(), 0
    with closing(Service(server.folder)) as service:
        while service.db.raw.execute("SELECT 1 FROM chat WHERE due = ?", [AT_ONCE]).fetchone():
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(process.memory_info().rss for process in family(server)))
            await asyncio.sleep(0.5)
    return time.perf_counter() - began, peak / 2**20


async def seconds_to_start(server, **settings):
    times = []
    for _ in range(3):
        await server.kill()
        began = time.perf_counter()
        await server.start(**settings)
        times.append(time.perf_counter() - began)
    return min(times)


async def run():
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))
    async with serving() as server:
        populate(server, 10, daily_owed=False)
        few = await seconds_to_start(server)
        await server.kill()
        populate(server, LEDGERS, daily_owed=True)
        many = await seconds_to_start(server, send_rate=28)
        report(f"Ready with {LEDGERS:,} ledgers", f"{many:.2f} s", f"{many / few:.2f} × with 10")
        await asyncio.sleep(3)
        files = [file.path for process in family(server) for file in process.open_files()]
        report("Ledgers open after three idle ticks", str(sum("ledger.sq" in f for f in files)))

        set_due(server, LEDGERS, AT_ONCE)
        seconds, megabytes = await until_none_is_due(server)
        rate = LEDGERS / seconds
        assert len(server.telegram.sent) > seconds and "Heading" in server.telegram.sent[-1].text
        against = f"{rate / TELEGRAM_TAKES:.1f} × Telegram's {TELEGRAM_TAKES}"
        report("Daily messages prepared a second", f"{rate:.0f}, in {megabytes:.0f} MB", against)

        await server.kill()
        populate(server, LEDGERS, daily_owed=False, fitted_ago=31 * DAY)
        await server.start(send_rate=0)
        quiet = await quiet_p99(server)
        set_due(server, LEDGERS, AT_ONCE)
        refits = asyncio.create_task(until_none_is_due(server))
        busy, samples = await p99_of_replies(server, lambda _n: not refits.done())
        seconds, megabytes = refits.result()
        report(f"All {LEDGERS:,} refit", f"{seconds:.0f} s, in {megabytes:.0f} MB")
        report(
            f"p99 of {samples:,} replies meanwhile",
            f"{busy * 1000:.1f} ms",
            f"{busy / quiet:.1f} × a quiet bot's {quiet * 1000:.1f} ms",
        )
