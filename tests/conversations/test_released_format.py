"""`released/` holds made-up data as each release stored it. Never rewrite it: add a migration."""

import csv
import shutil
from io import StringIO
from pathlib import Path

import pytest

from tests.rig.process import monthend
from tests.rig.standin import Message
from tests.rig.world import instant

RELEASED = Path(__file__).with_name("released") / "1.0"
HOME = -100


@pytest.fixture
async def stopped(world):
    """The moment after the folder was copied, with a send and an update still waiting."""
    await world.stop()
    shutil.rmtree(world.folder.root)
    shutil.copytree(RELEASED, world.folder.root)
    world.now = instant("2026-04-21 22:00")
    return world


@pytest.mark.parametrize("chat", [1, 2, HOME])
async def test_every_expense_is_there_with_all_that_it_held(stopped, chat):
    exported = csv.DictReader(StringIO((await monthend(stopped, "export", "--chat", chat)).out))
    with (RELEASED / f"expenses.{chat}.csv").open(encoding="utf-8") as file:
        for before, now in zip(csv.DictReader(file), exported, strict=True):
            assert before.items() <= now.items()


async def test_settings_budgets_bills_and_lessons_still_hold(stopped):
    await stopped.start(allow="")
    ada = stopped.person(1)
    for typed, expected in {
        "/settings": ["Europe/Berlin", "EUR", "€1,500", "20:30", "day 25"],
        "/budget": ["Groceries: €47.10 of €50"],
        "/bills": ["rent · €900 · monthly · next Sun, May 3", "gym · €30 · every 2 weeks · until"],
        "/plan": ["dentist · €300"],
        "/import": ["bank.csv"],
        "/users": ["Ben · 2"],
        "/forecast": ["day 29 of 31"],
        "zorblax 1": ["Health"],
        "biscuits 1 #dog": ["Pets"],
        "tea 10 AED": ["€2.50"],
    }.items():
        said = await ada.say(typed)
        assert [words for words in expected if words not in said] == []
        assert said.alerts == []
    await ada.say("/list")
    assert "typo" in await ada.press("Deleted")
    assert "经典" in await stopped.person(2, "Ben", "zh-hans").say("/model")


async def test_what_was_under_way_is_finished(stopped):
    await stopped.start(allow="")
    ada = stopped.person(1)
    assert stopped.telegram.to(2)[0].file.name.endswith(".csv")
    assert ada.within(HOME).amounts() == [200, 300, 400]
    await ada.press_data(Message(1, 80), "OMQg:reading:4:0")
    typed = {"message_id": 77, "date": int(stopped.now), "from": ada.user}
    await ada.edit("coffee 4.50", typed | {"chat": {"id": 1, "type": "private"}})
    assert ada.amounts()[-3:] == [400, 300, 450]
    assert len((await ada.wait_until("2026-04-22 22:00")).dailies) == 1
