"""The real process, killed and starved."""

import asyncio
import random
import resource
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

import psutil
import pytest

from tests.rig.process import monthend, until

CHATS = range(1, 11)


def confirmed(telegram):
    """How often each of the numbered expenses has been confirmed."""
    return Counter(int(m.text.split(" · ")[1].strip("$").replace(",", "")) for m in telegram.sent)


def type_numbered(server, numbers):
    for number in numbers:
        server.person(CHATS[number % len(CHATS)]).post(f"item {number}")


def stored(place):
    chats = (chat for chat in CHATS if place.folder.ledger(chat).exists())
    return Counter(entry.amount // 100 for chat in chats for entry in place.entries(chat))


async def test_killed_20_times_during_2000_expenses_each_is_stored_once(server, telegram):
    chance = random.Random(8)
    for first in range(1, 2001, 100):
        await server.start()
        type_numbered(server, range(first, first + 100))
        replies = len(telegram.sent) + chance.randrange(100)
        await until(lambda replies=replies: len(telegram.sent) >= replies)
        await asyncio.sleep(chance.random() / 100)
        await server.kill()
        assert confirmed(telegram).keys() <= stored(server).keys()
    await server.start()
    await until(lambda: len(confirmed(telegram)) == 2000)
    assert stored(server) == Counter(range(1, 2001))
    assert len(telegram.sent) <= 2000 + 20 * len(CHATS)  # one send a chat may be under way
    for chat in CHATS:
        amounts = server.person(chat).amounts()
        assert amounts == sorted(amounts)


async def test_a_crash_loses_no_daily_message_and_repeats_only_one_under_way(world, server):
    telegram, people = world.telegram, [world.person(user) for user in range(1, 31)]
    await world.begin_at(datetime.fromtimestamp(time.time() - 3600, UTC))
    for person in people:
        person.post(f"/daily {datetime.fromtimestamp(time.time() - 120, UTC):%H:%M}")
        person.post("coffee 4")
    await world.settle()
    await world.stop()

    def dailies():
        return Counter(m.chat for m in telegram.sent[2 * len(people) :] if "Chart" in m.buttons)

    for reached in (5, 15):
        await server.start(send_rate=10)
        await until(lambda reached=reached: len(dailies()) >= reached)
        await server.kill()
    await server.start(send_rate=0)
    await until(lambda: len(dailies()) == len(people))
    assert await server.terminate() == 0
    assert dailies().total() <= len(people) + 2


async def test_sigterm_finishes_the_work_in_hand_and_repeats_nothing(server, telegram):
    await server.start()
    telegram.delay = 0.05
    type_numbered(server, range(1, 101))
    await until(lambda: telegram.sent)
    assert await server.terminate() == 0
    assert confirmed(telegram) == stored(server) == Counter(range(1, 101))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_confirms_nothing_and_recovers_by_itself(server, telegram):
    """A limit on the size of the process's files stands for the disk."""

    def limit_files(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    await server.start()
    ada = server.person(1)
    for _ in range(40):
        ada.post("tea 1")
    await server.replies(1, 40)

    limit_files(server.folder.ledger(1).stat().st_size + 60_000)  # room in the inbox only
    for _ in range(30):
        ada.post(f"{'cake ' * 90}2")
    await until(lambda: any("not saved yet" in message.text for message in telegram.sent))
    assert sum("$2 ·" in message.text for message in telegram.sent) <= ada.amounts().count(200) < 30

    limit_files(1)  # and now none at all
    polls = telegram.polls
    ada.post("bun 3")
    await until(lambda: telegram.polls > polls + 2)
    assert telegram.updates
    assert (await monthend(server, "health")).status == 1

    limit_files(resource.RLIM_INFINITY)
    await until(lambda: "bun" in telegram.sent[-1].text)
    assert ada.amounts() == [100] * 40 + [200] * 30 + [300]
    assert sum("$2 ·" in message.text for message in telegram.sent) == 30


async def test_a_damaged_or_newer_ledger_affects_only_its_chat_and_is_left_alone(server):
    await server.start()
    people = [server.person(user) for user in (1, 2, 3, 4)]
    for person in people:
        person.post("coffee 4")
        await server.replies(person.chat, 1)
    await server.terminate()
    overwritten, emptied, newer = (server.folder.ledger(chat) for chat in (1, 2, 3))
    overwritten.write_bytes(b"\xff" * 5000 + overwritten.read_bytes()[5000:])
    emptied.write_bytes(b"")
    with closing(sqlite3.connect(newer)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = [path.read_bytes() for path in (overwritten, emptied, newer)]

    await server.start()
    for person, expected in zip(people, ["damaged", "damaged", "newer", "$22 spent"], strict=True):
        person.post("taxi 18")
        assert expected in (await server.replies(person.chat, 2))[1].text
    await server.terminate()
    assert [path.read_bytes() for path in (overwritten, emptied, newer)] == before


async def test_a_worker_that_dies_is_replaced_and_none_outlives_the_bot(server):
    def workers():
        return [child for child in bot.children() if "spawn_main" in " ".join(child.cmdline())]

    await server.start()
    ada, bot = server.person(1), psutil.Process(server.process.pid)
    ada.post("coffee 4")
    ada.post("/export")
    await until(workers)
    workers()[0].kill()
    assert b"coffee" in (await server.replies(1, 2))[1].file.content
    ada.post("/export")
    await server.replies(1, 3)
    orphan = workers()[-1]
    await server.kill()
    await until(lambda: not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE)


async def test_a_backup_under_load_restores_by_the_documented_steps(server, telegram, tmp_path):
    await server.start()
    type_numbered(server, range(1, 101))
    await until(lambda: len(telegram.sent) == 100)
    (tmp_path / "old.csv").write_text("date,amount\n" + "2020-01-01,0.01\n" * 2000)
    beside = asyncio.gather(
        monthend(server, "backup", "copy"), monthend(server, "import", "--chat", 1, "old.csv")
    )
    last = 100
    while not beside.done():
        type_numbered(server, range(last + 1, last + 11))
        last += 10
        await asyncio.sleep(0.05)
    assert [ended.status for ended in beside.result()] == [0, 0]
    await until(lambda: len(telegram.sent) == last)
    assert stored(server) == Counter([*range(1, last + 1), *[0] * 2000])

    await server.terminate()
    server.folder.root.rename(tmp_path / "data.old")
    shutil.copytree(tmp_path / "copy", server.folder.root)
    await server.start()
    server.person(2).post("item 99999")
    await until(lambda: "99,999" in telegram.to(2)[-1].text)
    restored = stored(server)
    assert restored.pop(0, 0) in (0, 2000)
    assert set(restored.values()) == {1}
    assert restored.keys() >= {*range(1, 101), 99999}
