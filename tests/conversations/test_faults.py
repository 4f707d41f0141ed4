"""Telegram's faults and limits. Only lower bounds on time are asserted: a slow host passes."""

import asyncio
import time

import pytest

from bot.telegram import lanes
from tests.rig.process import until
from tests.rig.standin import Refusal

BLOCKED = Refusal(403, "Forbidden: bot was blocked by the user")


async def test_429_waits_as_told_and_other_chats_go_on(ada, world, telegram):
    telegram.faults["sendMessage"].append(Refusal(429, "Too Many Requests", retry_after=1))
    began = time.monotonic()
    ada.post("coffee 4")
    await until(lambda: not telegram.faults["sendMessage"])
    (other,) = await world.person(2).say("taxi 18")
    (reply,) = await ada.hear()
    assert other.at < reply.at
    assert reply.at - began >= 1


async def test_5xx_is_retried_and_keeps_the_order(ada, telegram):
    telegram.faults["sendMessage"] += [Refusal(502), Refusal(500)]
    telegram.faults["getUpdates"].append(Refusal(503))
    ada.post("first 1")
    first, second = await ada.say("second 2")
    assert ("first" in first.text, "second" in second.text) == (True, True)


async def test_a_time_out_is_retried(ada, world, telegram, monkeypatch):
    monkeypatch.setattr("bot.telegram.request.READ_TIMEOUT", 0.3)
    await world.start()
    telegram.on_send = lambda _message: setattr(telegram, "delay", 0 if telegram.delay else 5)
    assert len(await ada.say("coffee 4")) == 2  # Telegram had taken the first
    assert ada.amounts() == [400]


async def test_a_network_that_is_down_at_start_is_waited_for(ada, world, telegram, caplog):
    await world.stop()
    await telegram.stop()
    ada.post("coffee 4")
    starting = asyncio.create_task(world.start())
    await until(lambda: "Reaching Telegram failed" in caplog.text)
    await telegram.start(telegram.port)
    await starting
    assert "coffee" in await ada.hear()


async def test_a_message_waits_in_the_outbox_through_a_restart(ada, world, telegram, monkeypatch):
    monkeypatch.setattr("bot.telegram.application.FOR_REPLIES", 0)
    await ada.say("coffee 4")
    telegram.refusing[1] = Refusal(502)
    world.now += 9 * 3600
    await until(lambda: _has_mail(world))
    await world.stop()
    del telegram.refusing[1]
    await world.start()
    assert len((await ada.wait_until("2026-04-02 22:00")).dailies) == 1


def _has_mail(world):
    with world.ledger(1) as ledger:
        return ledger.outbox.has_mail()


async def test_403_stops_the_pushes_until_the_user_returns(ada, telegram):
    await ada.say("coffee 4")
    telegram.refusing[1] = BLOCKED
    await ada.wait_until("2026-04-02 22:00")
    del telegram.refusing[1]
    assert await ada.wait_until("2026-04-04 22:00") == []
    assert len(await ada.say("coffee 4")) == 1
    assert len((await ada.wait_until("2026-04-05 22:00")).dailies) == 1


async def test_blocking_and_unblocking_are_heard(ada):
    await ada.say("coffee 4")
    await ada.set_bot_status("member", "kicked")
    assert await ada.wait_until("2026-04-03 22:00") == []
    await ada.set_bot_status("kicked", "member")
    assert len((await ada.wait_until("2026-04-04 22:00")).dailies) == 1


async def test_default_pacing_keeps_the_limits_and_replies_pass_a_wave(world, telegram):
    people = [world.person(user) for user in range(1, 81)]
    for person in people:
        person.post("coffee 4")
    await world.settle()
    del world.settings["send_rate"]
    await world.start()
    before = len(telegram.sent)
    world.now += 9 * 3600 + 60
    await until(lambda: len(telegram.sent) > before + 20)
    typist, asked_at = world.person(500), len(telegram.sent)
    typist.post("tea 3")
    await typist.say("bun 2")
    sent = telegram.sent[before:]
    assert len(sent) == 82
    assert all(later.at - earlier.at >= 1 for earlier, later in zip(sent, sent[30:], strict=False))
    first, second = telegram.to(500)
    assert second.at - first.at >= 1
    assert telegram.sent.index(first) - asked_at < 20


async def test_a_flood_slows_only_its_own_chat_and_is_refused_past_a_limit(world, monkeypatch):
    monkeypatch.setattr(lanes, "EVENTS_A_MINUTE", 5)
    monkeypatch.setattr(lanes, "MAX_WAITING", 10)
    for name in ("FOR_TURNS", "FOR_REPLIES"):
        monkeypatch.setattr(f"bot.telegram.application.{name}", 0)
    await world.start(send_rate=28)
    flooder, other = world.person(1), world.person(2)
    for _ in range(15):
        flooder.post("spam 1")
    await until(lambda: world.telegram.to(1))
    flooder.post("spam 1")
    other.post("coffee 4")
    await until(lambda: world.telegram.to(2) and "Too many" in world.telegram.to(1)[-1].text)
    assert len(flooder.entries()) == 5
    await world.start(send_rate=0)
    assert len(flooder.entries()) == 15


@pytest.mark.parametrize(
    "refusal", [Refusal(413), Refusal(400, "Bad Request: not enough rights to send documents")]
)
async def test_a_refused_file_is_said_and_holds_up_nothing(ada, telegram, refusal):
    await ada.say("coffee 4")
    telegram.faults["sendDocument"] += [refusal] * 9
    assert "would not take the file" in await ada.say("/export")
    assert (await ada.wait_until("2026-04-02 22:00")).dailies


async def test_a_locked_ledger_holds_up_no_other_chats_daily_message(ada, world):
    ben = world.person(2)
    await ada.say("coffee 4")
    await ben.say("taxi 18")
    await world.run_until("2026-04-02 20:59:58")
    with world.ledger(1) as ledger, ledger.db.writing():
        assert (await ben.wait_until("2026-04-02 21:00:01")).dailies
    assert (await ada.wait_until("2026-04-02 21:01")).dailies


async def test_a_ledger_that_the_service_database_does_not_know_is_found_at_start(ada, world):
    await ada.say("coffee 4")
    await world.stop()
    world.folder.service.unlink()
    await world.start()
    assert (await ada.wait_until("2026-04-02 22:00")).dailies
