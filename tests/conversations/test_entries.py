from datetime import date

import pytest

from tests.rig.histories import steady


async def test_an_edit_corrects_the_entry_and_the_reply(ada):
    (reply,) = await ada.say("coffee 45")
    (corrected,) = await ada.edit("coffee 4.5")
    assert corrected is reply
    assert "$4.50 spent" in reply.text
    assert ada.amounts() == [450]


async def test_an_edit_leaves_the_other_lines_and_their_corrections(ada):
    await ada.say("coffee 4\ntaxi 180")
    message = ada.last
    await ada.press("✏️ 1")
    await ada.press("Delete")
    await ada.edit("coffee 4\ntaxi 18\nbread 2", message)
    assert [(entry.note, entry.amount) for entry in ada.entries()] == [
        ("taxi", 1800),
        ("bread", 200),
    ]


async def test_an_edit_that_changes_nothing_adds_nothing(ada, telegram):
    await ada.say("coffee 4")
    await ada.press("Undo")
    assert await ada.edit("coffee 4") == []
    assert ada.amounts() == []


async def test_an_unreadable_edit_keeps_the_entry(ada):
    await ada.say("coffee 4")
    assert "This stays as it was" in await ada.edit("coffee")
    assert ada.amounts() == [400]


async def test_an_edit_mends_an_unreadable_message(ada):
    await ada.say("coffee")
    await ada.edit("coffee 4")
    assert ada.amounts() == [400]


async def test_an_edit_keeps_the_day_of_the_message(ada):
    await ada.say("coffee 45")
    await ada.wait_until("2026-04-04 10:00")
    await ada.edit("coffee 4.50")
    assert [(entry.day, entry.amount) for entry in ada.entries()] == [(date(2026, 4, 2), 450)]


async def test_a_deleted_reply_is_sent_afresh(ada, telegram):
    (reply,) = await ada.say("coffee 45")
    telegram.delete(reply)
    (again,) = await ada.edit("coffee 4.5")
    assert again.id != reply.id


async def test_a_repeated_update_is_one_entry_and_one_reply(ada, telegram):
    update = ada.post("coffee 4.50")
    await ada.hear()
    telegram.repeat(update)
    assert await ada.hear() == []
    assert ada.amounts() == [450]


async def test_update_ids_may_start_again_lower(ada, telegram):
    await ada.say("coffee 4")
    ada.post("tea 3")["update_id"] = 1
    await ada.hear()
    assert ada.amounts() == [400, 300]


async def test_a_forward_is_dated_by_its_original(ada, world):
    origin = {"type": "hidden_user", "sender_user_name": "x", "date": int(world.now) - 86400}
    await ada.say("taxi 18", forward_origin=origin)
    assert ada.entries()[0].day == date(2026, 4, 1)


async def test_undo_takes_back_the_last_message_and_restore_brings_it_back(ada):
    await ada.say("coffee 4")
    await ada.say("taxi 18\nbread 2")
    assert "$4 spent" in await ada.say("/undo")
    await ada.press("Restore")
    assert ada.amounts() == [400, 1800, 200]
    await ada.say("/undo")
    await ada.say("/undo")
    assert "nothing of yours to undo" in await ada.say("/undo")


async def test_two_readings_are_offered_and_only_the_chosen_is_saved(ada):
    said = await ada.say("lunch 12 15")
    assert "Nothing is saved yet" in said
    assert ada.entries() == []
    message, data = ada.button(said.buttons[0])
    await ada.press_data(message, data)
    saved = ada.entries()
    assert saved
    assert "out of date" in (await ada.press_data(message, data)).toast
    assert ada.entries() == saved


async def test_income_is_not_saved(ada):
    assert "income" in await ada.say("salary 3000")
    assert ada.entries() == []


async def test_an_unusually_large_amount_is_saved_and_pointed_out(ada):
    await ada.import_history(steady("2026-01-01", "2026-04-02", rent=0))
    assert "far more than" not in await ada.say("food 45")
    assert "far more than" in await ada.say("food 4500")
    assert ada.amounts()[-1] == 450_000


@pytest.mark.parametrize(
    ("button", "typed", "field", "value"),
    [
        ("Amount", "5.20", "amount", 520),
        ("Date", "yesterday", "day", date(2026, 4, 1)),
        ("Note", "flat white", "note", "flat white"),
    ],
)
async def test_each_field_is_changed_from_the_buttons(ada, button, typed, field, value):
    await ada.say("coffee 4")
    await ada.press("Edit")
    await ada.press(button)
    await ada.say(typed)
    (entry,) = ada.entries()
    assert getattr(entry, field) == value


async def test_the_next_expense_is_not_taken_for_an_answer(ada):
    await ada.say("coffee 4")
    await ada.press("Edit")
    await ada.press("Amount")
    await ada.say("taxi 18")
    assert ada.amounts() == [400, 1800]


async def test_an_entry_outside_the_budget_is_kept_and_not_counted(ada):
    await ada.say("coffee 4")
    await ada.say("tuition 9000")
    await ada.press("Edit")
    assert "April: $4 spent" in await ada.press("Outside the budget")
    assert ada.amounts() == [400, 900_000]


async def test_a_button_pressed_twice_or_late_does_no_harm(ada):
    await ada.say("coffee 4")
    undo = ada.button("Undo")
    await ada.press_data(*undo)
    await ada.say("taxi 18")
    await ada.press_data(*undo)
    assert ada.amounts() == [1800]


@pytest.mark.parametrize(
    "forged",
    [
        "",
        "x",
        "delete",
        "delete:99:True",
        "delete:x:True",
        f"entry:{10**30}",
        "report:0001-01-01:x",
    ],
)
async def test_a_made_up_button_does_no_harm(ada, forged):
    await ada.say("coffee 4")
    message, data = ada.button("Undo")
    said = await ada.press_data(message, f"{data.partition(':')[0]}:{forged}")
    assert "out of date" in said.toast
    assert ada.amounts() == [400]


async def test_one_chats_button_does_nothing_in_another(ada, world):
    ben = world.person(2, "Ben")
    await ada.say("coffee 4")
    await ben.say("taxi 18")
    await ben.press_data(*ada.button("Undo"))
    assert (ada.amounts(), ben.amounts()) == ([400], [1800])


async def test_a_note_is_listed_exactly_as_typed(ada):
    note = 'usb_c *cable* <2m> & {plug} "it\'s" %s'
    await ada.say(f"{note} 12.99")
    assert note in await ada.say("/list")


async def test_half_a_surrogate_pair_loses_nothing(ada):
    await ada.say("coffee \ud83d 4")
    assert ada.amounts() == [400]


async def test_every_one_of_300_entries_is_reachable(ada):
    await ada.import_history(f"2026-04-01,{n},Other,{'long ' * 90}" for n in range(1, 301))
    (page,) = await ada.say("/list april")
    assert "300 expenses" in page.text
    seen = set(page.buttons.values())
    while "›" in page.buttons:
        await ada.press("›", page)
        seen |= set(page.buttons.values())
    assert len({data for data in seen if ":entry+:" in data}) == 300


async def test_the_list_takes_a_period_a_category_or_a_word(ada):
    await ada.say("coffee 4 on 28 march\ntaxi 18\nCoffee beans 9 #groceries")
    assert "1 expense · $4" in await ada.say("/list march")
    assert "1 expense · $18" in await ada.say("/list transport")
    assert "2 expenses · $13" in await ada.say("/list coffee")
    assert "Nothing here" in await ada.say("/list 100%")


async def test_a_deleted_entry_is_restored_from_the_list(ada):
    await ada.say("coffee 4")
    await ada.say("/undo")
    await ada.say("/list")
    await ada.press("Deleted")
    await ada.press("✏️ 1")
    await ada.press("Restore")
    assert ada.amounts() == [400]


@pytest.mark.parametrize(
    ("choice", "amounts"), [("The answer", [95_00]), ("An expense", [400, 95_00])]
)
async def test_a_late_number_is_asked_about(ada, choice, amounts):
    await ada.say("coffee 4")
    await ada.press("Edit")
    await ada.press("Amount")
    await ada.wait_until("2026-04-02 13:00")
    await ada.say("95")
    assert ada.amounts() == [400]
    await ada.press(choice)
    assert ada.amounts() == amounts


async def test_a_mistyped_answer_can_be_tried_again_and_outlasts_an_edit(ada):
    await ada.say("coffee 45")
    message = ada.last
    await ada.press("Edit")
    await ada.press("Date")
    assert "Try again" in await ada.say("yestreday")
    await ada.say("yesterday")
    await ada.edit("coffee 4.5", message)
    assert [(entry.day, entry.amount) for entry in ada.entries()] == [(date(2026, 4, 1), 450)]


async def test_an_edit_finds_its_message_whatever_date_it_carries(ada):
    (reply,) = await ada.say("coffee 45")
    assert await ada.edit("coffee 4.5", ada.last | {"date": ada.last["date"] + 5}) == [reply]
    assert ada.amounts() == [450]


async def test_an_unreadable_quote_costs_no_expense(ada):
    await ada.say("coffee 3", reply_to_message={"photo": [{}]})
    assert ada.amounts() == [300]
