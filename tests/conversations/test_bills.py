from datetime import date

from tests.rig.histories import steady


def paid(person, name):
    return [(entry.day, entry.amount) for entry in person.entries() if entry.note == name]


async def test_a_bill_asks_on_its_day_and_is_paid_once(ada):
    await ada.say("/bills rent 1200 monthly on 5")
    assert "rent, $1,200, is due" in await ada.wait_until("2026-04-05 12:00")
    button = ada.button("Paid")
    await ada.press_data(*button)
    assert "already settled" in (await ada.press_data(*button)).toast
    assert paid(ada, "rent") == [(date(2026, 4, 5), 1200_00)]


async def test_a_bill_takes_another_amount_or_is_skipped(ada):
    await ada.say("/bills power 80 monthly on 3")
    await ada.wait_until("2026-04-03 12:00")
    await ada.press("Other amount")
    await ada.say("91.20")
    await ada.wait_until("2026-05-03 12:00")
    await ada.press("Skip")
    assert paid(ada, "power") == [(date(2026, 4, 3), 91_20)]
    assert "bills due" not in await ada.say("/forecast")


async def test_typing_a_payment_early_settles_its_bill(ada):
    await ada.say("/bills rent 1200 monthly on 5")
    await ada.press("Post it for me")
    assert "$1,200 bills due" in await ada.say("/forecast")
    assert "bill paid" in await ada.say("rent 1200")
    assert "bills due" not in await ada.say("/forecast")
    await ada.wait_until("2026-04-06 12:00")
    assert len(paid(ada, "rent")) == 1


async def test_typing_or_importing_a_payment_late_replaces_what_the_bill_posted(ada):
    await ada.say("/bills rent 1200 monthly on 3")
    await ada.press("Post it for me")
    await ada.wait_until("2026-04-06 12:00")
    await ada.say("rent 1210")
    await ada.wait_until("2026-05-08 12:00")
    await ada.import_history(["2026-05-07,1200,Housing,RENT MAY"])
    assert ada.amounts() == [1210_00, 1200_00]


async def test_a_bill_on_the_31st_falls_on_a_short_months_last_day(ada, world):
    await ada.say("/bills gym 40 monthly on 31")
    await ada.press("Post it for me")
    await world.begin_at("2026-07-01 12:00")  # off across three due dates
    await world.look()
    await world.start()
    await world.look()
    assert [day for day, _amount in paid(ada, "gym")] == [
        date(2026, 4, 30),
        date(2026, 5, 31),
        date(2026, 6, 30),
    ]


async def test_a_weekly_bill_ends(ada):
    await ada.say("/bills cleaner 50 every 2 weeks on friday until 20 april")
    await ada.press("Post it for me")
    await ada.wait_until("2026-05-04 12:00")
    assert [day for day, _amount in paid(ada, "cleaner")] == [date(2026, 4, 3), date(2026, 4, 17)]


async def test_the_allowance_leaves_room_for_bills(ada):
    await ada.say("food 300")
    await ada.wait_until("2026-04-20 12:00")
    await ada.say("/budget 900")
    await ada.say("/bills insurance 400 monthly on 28")
    assert "$20 a day keeps you inside" in await ada.say("/forecast")


async def test_a_found_payment_becomes_a_bill_with_one_tap_and_is_expected_once(ada):
    gym = [f"2026-{month:02}-15,200,Health,gym" for month in (1, 2, 3)]
    await ada.import_history([*steady("2026-01-01", "2026-04-03"), *gym])
    await ada.say("/bills")
    assert "next Wed, Apr 15" in await ada.press("＋ gym")
    assert "+ $200 bills due" in await ada.say("/forecast")


async def test_a_plan_counts_in_the_projection_and_not_as_spent_until_it_is_paid(ada):
    await ada.say("food 30")
    assert "April: $30 spent" in await ada.say("/plan dentist 300 on the 20th")
    assert "$30 spent + $300 bills due" in await ada.say("/forecast")
    await ada.wait_until("2026-04-08 12:00")
    assert "as planned" in await ada.say("dentist 320")
    assert "bills due" not in await ada.say("/forecast")


async def test_a_future_day_makes_a_plan_that_can_be_moved_and_dropped(ada):
    await ada.say("concert 80 tomorrow")
    assert ada.entries() == []
    await ada.say("/plan")
    await ada.press("concert")
    await ada.press("Move")
    await ada.say("3 may")
    assert "bills due" not in await ada.say("/forecast")
    await ada.press("Remove")
    assert "concert" not in await ada.say("/plan")


async def test_undo_takes_back_a_plan(ada):
    await ada.say("food 30")
    await ada.say("/plan dentist 300 on the 20th")
    assert "Deleted: " in await ada.say("/undo")
    assert ada.amounts() == [30_00]
    assert "bills due" not in await ada.say("/forecast")
