import pytest

from bot.commands import COMMANDS


async def test_logging_works_before_any_set_up(world):
    newcomer = world.person(7)
    said = await newcomer.say("coffee 4.50")
    assert len(said) == 1
    assert "coffee · $4.50 · Eating out" in said
    assert "April: $4.50 spent, heading for about $" in said
    assert "I'm assuming UTC time and USD." in said
    assert newcomer.amounts() == [450]


async def test_start_takes_three_lines(world):
    said = await world.person(7).say("/start")
    assert len(said.text.splitlines()) == 3
    assert said.buttons == ["Time zone", "Currency", "That's right"]


async def test_the_hosts_defaults_are_assumed(world):
    await world.start(timezone="europe/berlin", currency="eur")
    said = await world.person(7).say("12 lunch")
    assert "€12" in said
    assert "I'm assuming Europe/Berlin time and EUR." in said


async def test_a_zone_is_chosen_by_the_clock_and_offers_its_currency(world):
    newcomer = world.person(7)
    await newcomer.say("/start")
    await newcomer.press("Time zone")
    await newcomer.press("Thu 14:00")
    assert "Europe/Berlin, where it is 14:00" in await newcomer.press("Berlin")
    await newcomer.press("Use EUR")
    said = await newcomer.say("coffee 3")
    assert "€3" in said
    assert "assuming" not in said


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/Berlin", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("北京", "Asia/Shanghai"),
    ],
)
async def test_a_zone_is_chosen_by_name_or_city(ada, typed, zone):
    assert f"Time zone: {zone}," in await ada.say(f"/timezone {typed}")


async def test_settings_act_at_once_and_are_shown_together(ada):
    for command in ("/currency GBP", "/budget 1,500", "/daily 8:30", "/payday 25"):
        await ada.say(command)
    said = await ada.say("/settings")
    for setting in ("GBP", "£1,500", "08:30", "day 25", "Chat id: 1"):
        assert setting in said


@pytest.mark.parametrize(
    "command",
    ["/timezone Atlantis", "/currency ZZZ", "/budget lots", "/daily 25:00", "/payday 32", "/nope"],
)
async def test_a_bad_setting_names_a_next_step_and_changes_nothing(ada, command):
    before = (await ada.say("/settings")).text
    assert "/" in await ada.say(command)
    assert (await ada.say("/settings")).text == before


async def test_an_unreadable_message_gets_an_example_and_saves_nothing(ada):
    said = await ada.say("hello there")
    assert "coffee 4.50" in said
    assert "Nothing was saved." in said
    assert ada.entries() == []


@pytest.mark.parametrize(
    "media",
    [
        {"photo": [{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]},
        {"voice": {"file_id": "a", "file_unique_id": "a", "duration": 1}},
        {"document": {"file_id": "a", "file_unique_id": "a", "mime_type": "application/pdf"}},
    ],
)
async def test_media_gets_a_line_on_what_to_send(ada, media):
    assert "Type the expense" in await ada.say(**media)
    await ada.say(caption="lunch 12", **media)
    assert ada.amounts() == [1200]


async def test_help_and_the_menu_list_the_commands(ada, telegram):
    said = await ada.say("/help")
    assert all(f"/{name} " in said for name in COMMANDS)
    assert "Deleting a message does not delete its expense" in said
    assert {"forecast", "budget", "undo"} < {entry["command"] for entry in telegram.menus[""]}
    assert telegram.menus["zh"] != telegram.menus[""]


async def test_every_command_answers_on_an_empty_ledger(ada):
    for name in COMMANDS:
        assert await ada.say(f"/{name}"), name


async def test_each_chat_has_its_own_file(world, ada):
    ben = world.person(2, "Ben")
    await ada.say("coffee 4.50")
    await ben.say("taxi 18")
    assert (ada.amounts(), ben.amounts()) == ([450], [1800])
    assert b"taxi" not in world.stored_bytes("ledgers/1/*")


async def test_a_chats_messages_keep_their_order(world):
    people = [world.person(user) for user in range(1, 6)]
    for number in range(1, 31):
        for person in people:
            person.post(f"item {number}")
    for person in people:
        said = await person.hear()
        assert [m.text.split(" · ")[1] for m in said] == [f"${n}" for n in range(1, 31)]
