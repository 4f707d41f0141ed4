from datetime import date

import pytest

from tests.rig.histories import steady


def paid(person, name):
    return [(entry.day, entry.amount) for entry in person.entries() if entry.note == name]


async def test_a_bill_asks_on_its_day_and_is_paid_once(ada):
    await ada.say("/bills rent 1200 monthly on 5")
    assert "rent, $1,200, is due" in await ada.wait_until("2026-04-05 12:00")
    button = ada.button("Paid")
    await ada.press_data(*button)
    assert "no longer due" in (await ada.press_data(*button)).toast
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


@pytest.fixture
async def tenant(ada):
    """On 6 April, with rent that posted itself on the 3rd."""
    await ada.say("/bills rent 1200 monthly on 3")
    await ada.press("Post it for me")
    await ada.wait_until("2026-04-06 12:00")
    return ada


async def test_what_a_bill_posted_comes_back_when_its_replacement_is_taken_back(tenant):
    await tenant.say("rent 1250")
    message = tenant.last
    assert "This counts again" in await tenant.say("/undo")
    assert tenant.amounts() == [1200_00]
    await tenant.press("Restore")
    await tenant.edit("rent 1260", message)
    assert tenant.amounts() == [1260_00]
    await tenant.edit("coffee 4", message)
    assert tenant.amounts() == [1200_00, 4_00]
    await tenant.import_history(["2026-04-04,1250,Housing,rent"])
    assert tenant.amounts() == [1250_00, 4_00]
    await tenant.press("Undo the import")
    assert tenant.amounts() == [1200_00, 4_00]


async def test_a_wrong_match_is_named_and_undone_with_one_tap(tenant):
    assert "pays rent" in await tenant.say("car rent 1000")
    await tenant.press("That's another expense")
    assert tenant.amounts() == [1200_00, 1000_00]


async def test_a_correction_by_button_settles_the_bill(tenant):
    await tenant.say("rent 120")
    await tenant.press("Edit")
    await tenant.press("Amount")
    await tenant.say("1200")
    assert tenant.amounts() == [1200_00]


@pytest.mark.parametrize(
    ("bill", "typed", "settles"),
    [
        ("/bills rent 1200 monthly on 5", "ACME PROPERTY LLC 1200", True),
        ("/bills 电费 200 每月4号", "交电费 180", True),
        ("/bills gym 30 monthly on 4", "gym shoes 55", False),
        ("/bills apple music 10.99 monthly on 4", "apple 6", False),
        ("/plan birthday dinner 100 on the 15th", "dinner 55", False),
    ],
)
async def test_only_the_payment_itself_settles_a_bill(ada, bill, typed, settles):
    await ada.say(bill)
    await ada.say(typed)
    assert ("bills due" not in await ada.say("/forecast")) == settles


async def test_a_tap_on_paid_or_skip_is_undone_and_the_bill_is_due_again(ada):
    await ada.say("/bills rent 1200 monthly on 3")
    await ada.press("Paid")
    await ada.press("Undo")
    await ada.wait_until("2026-04-03 12:00")
    await ada.press("Skip")
    await ada.press("Undo")
    await ada.press("Paid")
    await ada.say("rent 600")
    assert ada.amounts() == [1200_00, 600_00]


async def test_restoring_a_payment_that_was_made_again_counts_it_once(ada):
    await ada.say("/bills rent 1200 monthly on 3")
    await ada.say("rent 1200")
    await ada.say("/undo")
    await ada.wait_until("2026-04-03 12:00")
    await ada.press("Paid")
    await ada.press("Restore")
    assert ada.amounts() == [1200_00]


async def test_a_bill_sent_again_is_corrected_and_not_expected_twice(tenant):
    said = await tenant.say("/bills rent 1200 monthly on 15")
    assert "It replaces: " in said
    assert "It posts itself" in said
    assert "next Fri, May 15" in said
    await tenant.say("/bills rent 90 monthly on 20")
    assert (await tenant.say("/bills")).text.count("🧾") == 2


async def test_announcing_an_overdue_payment_keeps_it_in_this_month(ada):
    history = steady("2025-10-01", "2026-04-03")
    await ada.import_history(row for row in history if not row.startswith("2026-04-01,1200"))
    assert "next Wed, Apr 1" in await ada.say("/bills rent 1200 monthly on 1")
    assert "+ $1,200 bills due" in await ada.say("/forecast")


async def test_undo_and_restore_take_a_bill_or_plan_with_its_message(ada):
    await ada.say("bus 3\nconcert 50 tomorrow")
    await ada.say("/bills rnet 1200 monthly on 5")
    assert "rnet" in await ada.say("/undo")
    assert "concert" in await ada.say("/undo")
    await ada.press("Restore")
    assert "$3 spent + $50 bills due" in await ada.say("/forecast")


async def test_a_plan_is_edited_until_it_is_paid(ada):
    await ada.say("/plan dentist 30 tomorrow")
    message = ada.last
    assert "$300" in await ada.edit("/plan dentist 300 tomorrow")
    await ada.wait_until("2026-04-03 12:00")
    await ada.press("Paid")
    assert "That plan is settled" in await ada.edit("/plan dentist 320 tomorrow", message)
    assert "bills due" not in await ada.say("/forecast")


async def test_an_unpaid_plan_is_carried_into_the_next_month_and_a_paid_one_retired(ada, world):
    await ada.say("/plan tv 400 on the 30th")
    await ada.say("/plan dentist 300 tomorrow")
    await ada.say("dentist 300")
    await world.begin_at("2026-07-02 22:00")
    await world.look()
    await ada.say("food 5")
    assert "+ $400 bills due" in await ada.say("/forecast")
    with world.ledger(1) as ledger:
        assert [plan.name for plan in ledger.bills.plans()] == ["tv"]


async def test_what_if_knows_a_plan(ada):
    await ada.say("/plan tv 400 on the 5th")
    assert "heads for $400 instead of $400" in await ada.say("/forecast tv 400")
    assert "+ $400 bills due" in await ada.say("/forecast")
