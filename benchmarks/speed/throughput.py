"""1,500 expenses from 100 chats, each stored, projected, checked against a budget and answered."""

import random
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.speed.bench import fill, history, report, serving
from tests.rig.process import MONTHEND, until

CHATS, EXPENSES = range(1, 101), 1500
NOTES = ["coffee", "lunch with Sam", "bus", "groceries", "cinema", "phone case", "pharmacy"]
OURS = (MONTHEND, "run")
TEXTBOOK = (sys.executable, str(Path(__file__).with_name("textbook.py")))


async def messages_a_second(command, delay):
    """Every chat has written once before the clock starts. Ours have a year of history too."""
    chance = random.Random(1)
    async with serving(delay) as server:
        for chat in CHATS if command == OURS else ():
            fill(server.folder, chat, history(365, seed=chat))
        await server.start(command)
        sent = server.telegram.sent
        for chats in (CHATS, [CHATS[n % len(CHATS)] for n in range(EXPENSES)]):
            expected, began = len(sent) + len(chats), time.monotonic()
            for chat in chats:
                server.person(chat).post(f"{chance.choice(NOTES)} {chance.uniform(1, 60):.2f}")
            await until(lambda expected=expected: len(sent) >= expected, seconds=600)
        return EXPENSES / (sent[-1].at - began)


async def run():
    for delay, repeats in ((0, 3), (0.05, 1)):
        pairs = [
            (await messages_a_second(OURS, delay), await messages_a_second(TEXTBOOK, delay))
            for _ in range(repeats)
        ]
        ours, textbook = map(median, zip(*pairs, strict=True))
        report(
            f"Messages a second, {delay * 1000:.0f} ms of API delay",
            f"{ours:.0f}",
            f"{ours / textbook:.1f} × the textbook bot's {textbook:.0f}",
        )
