"""What the benchmarks share: a real bot process, made-up ledgers, and timing a reply."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import sample
from bot.event import Event
from bot.features.categories.filing import ensure
from bot.features.forecast.current import fitted
from bot.turn import Host, Turn, settle_in
from model.period import DAY, Span
from storage.ledger.budgets import OVERALL
from storage.ledger.entry import Entry
from storage.ledger.shelf import Shelf
from tests.rig.process import Server
from tests.rig.standin import Telegram


def report(what, figure, baseline=""):
    print(f"{what:<58}{figure:<26}{baseline}", flush=True)


@asynccontextmanager
async def serving(delay=0):
    telegram = await Telegram(delay, checking=False).start()
    with TemporaryDirectory(prefix="monthend-") as scratch:
        server = Server(telegram, Path(scratch, "data"))
        server.folder.prepare()
        try:
            yield server
        finally:
            await server.kill()
            await telegram.stop()


def history(days, households=1, seed=0):
    """The demo's person up to yesterday; more households make each day that much busier."""
    today = datetime.now(UTC).date()
    for day in Span(today - days * DAY, today):
        for n in range(households):
            yield from sample.spent_on(day, seed + n)


def fill(folder, chat, expenses, fitted_ago=0 * DAY, **settings):
    """A ledger with these expenses and a budget, fitted for the period of that day."""
    host, numbers = Host(folder), count()
    with closing(Shelf(folder, patience=5)) as shelf:
        ledger = shelf.open(chat)
        turn = Turn(ledger, Event("tick", chat), host, int(time.time()))
        with ledger.db.writing():
            settle_in(ledger, host)
            ledger.configure(zone_chosen=True, currency_chosen=True, **settings)
            ledger.budgets.set(OVERALL, turn.period, 10**12)
            ledger.expenses.add_all(
                Entry(e.day, e.amount, ensure(ledger, e.category), e.note, f"s{next(numbers)}/")
                for e in expenses
            )
            fitted(turn, turn.period_of(turn.today - fitted_ago))


async def answered(telegram, chat, act, messages=1):
    """Seconds from an act until so many messages have reached its chat."""
    arrived, left = asyncio.Event(), messages

    def note(message):
        nonlocal left
        left -= message.chat == chat
        if not left:
            arrived.set()

    telegram.on_send = note
    began = time.perf_counter()
    act()
    await asyncio.wait_for(arrived.wait(), 300)
    return time.perf_counter() - began


async def reply_time(person, text):
    return await answered(person.world.telegram, person.chat, lambda: person.post(text))


async def p99_of_replies(server, going_on):
    """Of twenty other chats, which type an expense every 20 ms between them, and its samples."""
    people, times = [server.person(10**6 + n) for n in range(20)], []
    while going_on(len(times)):
        times.append(await reply_time(people[len(times) % len(people)], "coffee 4.50"))
        await asyncio.sleep(0.02)
    return sorted(times)[int(0.99 * (len(times) - 1))], len(times)


async def quiet_p99(server):
    await p99_of_replies(server, lambda n: n < 40)  # their ledgers come to exist
    return (await p99_of_replies(server, lambda n: n < 1000))[0]
