from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from storage.ledger.fits import StoredFit
from tests.rig.histories import days, steady


async def test_just_after_midnight_in_berlin_is_the_new_month(ada, world):
    await ada.say("/timezone Europe/Berlin")
    await world.begin_at("2026-06-30 22:20")
    assert "July: $4 spent" in await ada.say("coffee 4")
    assert ada.entries()[0].day == date(2026, 7, 1)


@pytest.mark.parametrize(
    ("zone", "hour", "start", "end"),
    [
        ("Europe/Paris", "21:00", "2027-03-26", "2027-03-30"),
        ("Europe/Paris", "21:00", "2026-10-23", "2026-10-27"),
        ("Europe/Paris", "02:30", "2027-03-26", "2027-03-30"),  # an hour that is skipped
        ("Europe/Paris", "02:30", "2026-10-23", "2026-10-27"),  # and one that is repeated
        ("Pacific/Auckland", "23:59", "2026-12-30", "2027-01-03"),
        ("America/Los_Angeles", "00:00", "2028-02-27", "2028-03-02"),
    ],
)
async def test_one_daily_message_a_day_at_its_hour(ada, world, telegram, zone, hour, start, end):
    def local(day, clock):
        return datetime.fromisoformat(f"{day} {clock}").replace(tzinfo=ZoneInfo(zone))

    await world.begin_at(local(start, "00:00"))
    world.now -= 60
    await ada.say(f"/timezone {zone}")
    await ada.say(f"/daily {hour}")
    await ada.say("coffee 4")
    sent = []
    telegram.on_send = lambda message: "Turn off" in message.buttons and sent.append(world.now)
    await world.run_until(local(days(start, end).last, "23:59:30"))
    expected = [local(day, hour).timestamp() for day in days(start, end)]
    assert [instant for instant in sent if instant >= expected[0]] == expected


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Asia/Tokyo", "Pacific/Kiritimati"])
async def test_a_change_of_zone_repeats_and_skips_no_day(ada, zone):
    await ada.say("coffee 4")
    dailies = (await ada.wait_until("2026-04-02 22:00")).dailies
    await ada.say(f"/timezone {zone}")
    dailies += (await ada.wait_until("2026-04-05 08:00")).dailies
    assert [daily.text.splitlines()[0].split(" · ")[1] for daily in dailies[:3]] == [
        f"day {number} of 30" for number in (2, 3, 4)
    ]


async def test_after_downtime_the_backlog_keeps_its_dates_and_one_daily_message_goes(ada, world):
    await world.begin_at("2026-04-29 12:00")
    await ada.import_history(steady("2026-01-01", "2026-04-30"))
    await world.stop()
    world.now += 35 * 3600
    ada.post("taxi 18")
    await world.begin_at("2026-05-01 22:00")
    said = await ada.wait_until("2026-05-01 22:01")
    assert ada.entries()[-1].day == date(2026, 4, 30)
    (daily,) = said.dailies
    assert "May 1" in daily.text
    with world.ledger(1) as ledger:
        assert ledger.documents.find(StoredFit).period.start == date(2026, 5, 1)


async def test_a_long_outage_tells_active_chats_once_which_hours_to_send_again(ada, world):
    await ada.say("/timezone Europe/Berlin")
    await world.begin_at("2026-04-03 11:00", allow="1")
    assert await ada.hear() == []
    await ada.say("/list")
    await world.begin_at("2026-04-06 15:00")
    assert "between Fri, Apr 3 13:00 and Sun, Apr 5 17:00" in await ada.hear()
    await world.start()
    assert await ada.hear() == []


async def test_a_clock_that_was_years_ahead_does_not_end_the_daily_messages(ada, world):
    await ada.say("coffee 4")
    await world.begin_at("2036-04-02 21:30")
    await world.look()
    await world.begin_at("2026-04-03 12:00")
    await ada.say("coffee 4")
    assert len((await ada.wait_until("2026-04-03 22:00")).dailies) == 1
