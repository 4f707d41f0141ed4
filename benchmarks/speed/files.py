"""Importing 100,000 rows: its time and memory, and other chats' replies meanwhile."""

import asyncio
import csv
import random
import sqlite3
import subprocess
import time
from contextlib import closing
from statistics import median

import psutil

from benchmarks.speed.bench import history, p99_of_replies, quiet_p99, report, serving
from tests.rig.process import MONTHEND, environment

ROWS = 100_000


def statement(rows):
    """As a bank gives it: money out is negative, and the same shops have many spellings."""
    chance = random.Random(rows)
    expenses = list(history(5 * 365, households=1 + rows // 3000))[-rows:]
    lines = (
        f"{e.day:%d/%m/%Y},CARD {e.note.upper()} {chance.randrange(9999)},-{e.amount / 100:.2f}"
        for e in expenses
    )
    return "\n".join(["Date,Description,Amount", *lines])


def baseline(path):
    path.with_suffix(".db").unlink(missing_ok=True)
    began = time.perf_counter()
    with closing(sqlite3.connect(path.with_suffix(".db"))) as database, path.open() as file:
        database.execute("CREATE TABLE expense (day, note, amount)")
        database.executemany("INSERT INTO expense VALUES (?, ?, ?)", csv.reader(file))
        database.commit()
    return time.perf_counter() - began


def imported(server, path, chat):
    """Seconds from the command's start to its end, and its peak megabytes."""
    command = [MONTHEND, "import", "--chat", str(chat), path]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, env=environment(server.settings), **quiet) as child:
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss)
            time.sleep(0.01)
    assert child.returncode == 0
    return time.perf_counter() - began, peak / 2**20


async def run():
    async with serving() as server:
        for rows in (100, ROWS // 10, ROWS, 4 * ROWS):
            path = server.folder.root.with_name(f"{rows}.csv")
            path.write_text(statement(rows))
            runs = [(baseline(path), *imported(server, path, rows + n)) for n in range(3)]
            plain, seconds, megabytes = map(median, zip(*runs, strict=True))
            against = f"{seconds / plain:.0f} × csv.reader and executemany" * (rows >= ROWS)
            report(
                f"monthend import, {rows:,} rows", f"{seconds:.2f} s, {megabytes:.0f} MB", against
            )

        await server.start()
        quiet, importer = await quiet_p99(server), server.person(1)
        server.telegram.files["file"] = statement(ROWS).encode()

        async def import_in_chat():
            importer.post(document={"file_id": "file", "file_unique_id": "file"})
            await server.replies(1, 1)
            importer.tap(*importer.button("Import"))
            await server.replies(1, 2)

        importing = asyncio.create_task(import_in_chat())
        busy, samples = await p99_of_replies(server, lambda _n: not importing.done())
        assert len(importer.entries()) == ROWS
        report(
            f"p99 of {samples} replies while a chat imports {ROWS:,} rows",
            f"{busy * 1000:.1f} ms",
            f"{busy / quiet:.1f} × a quiet bot's {quiet * 1000:.1f} ms",
        )
