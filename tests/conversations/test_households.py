import pytest

from bot.telegram import gate
from tests.rig.process import until
from tests.rig.standin import Refusal, chat_of

HOME, NEW_HOME = -100, -1001234567890123


@pytest.fixture
async def home(world, telegram):
    """Ada, the only one allowed, is the group's admin; Ben is a member."""
    await world.start(allow="1")
    telegram.admins |= {(HOME, 1), (NEW_HOME, 1)}
    ada, ben = world.person(1).within(HOME), world.person(2, "Ben").within(HOME)
    assert "privacy mode" in await ada.add_bot()
    await ada.press("That's right")
    return ada, ben


async def test_everyone_logs_into_one_ledger_and_the_report_says_who(home):
    ada, ben = home
    await ada.say("coffee 4")
    await ben.say("/add@monthend_bot taxi 18")
    await ben.answer("bread 2")
    assert "Who spent it\n• Ben $20\n• Ada $4" in await ben.say("/report")


async def test_chatter_its_edits_photos_and_other_bots_commands_get_silence(home):
    ada, ben = home
    assert await ben.say("see you at 7") == []
    assert await ben.edit("see you at 8") == []
    assert await ben.say("/add@other_bot taxi 18") == []
    assert await ben.say("/roll") == []
    assert await ben.send_file("minutes.csv", "a,b") == []
    assert await ben.say(voice={"file_id": "a", "file_unique_id": "a", "duration": 1}) == []
    assert ada.entries() == []


async def test_a_member_may_log_there_only(home, world):
    said = await world.person(2, "Ben").say("coffee 4")
    assert "This bot is private" in said
    assert not world.folder.ledger(2).exists()


async def test_only_the_author_or_an_admin_changes_an_entry(home):
    ada, ben = home
    await ada.say("coffee 4")
    assert "Only its author or an admin" in (await ben.press("Undo")).toast
    assert "nothing of yours" in await ben.say("/undo")
    await ben.say("taxi 18")
    await ben.press("Undo")
    await ben.say("bread 2")
    await ada.press("Undo")
    assert ada.amounts() == [400]


@pytest.mark.parametrize(
    "command",
    ["/budget 5", "/currency EUR", "/timezone Berlin", "/daily off", "/payday 2", "/forget"],
)
async def test_only_admins_change_settings_or_erase(home, command):
    ada, ben = home
    assert "Only an admin" in await ben.say(command)
    assert "Only an admin" not in await ada.say(command)


async def test_a_member_cannot_confirm_an_admins_erasure(home):
    ada, ben = home
    await ada.say("coffee 4")
    await ada.say("/forget")
    assert "Only an admin" in (await ben.press("Erase everything")).toast
    assert ada.amounts() == [400]


async def test_an_anonymous_admin_is_an_admin(home, world):
    mask = world.person(1087968824, "Group").within(HOME)
    assert "Monthly budget: $900" in await mask.say("/budget 900", sender_chat=chat_of(HOME))


async def test_a_reply_stays_in_its_topic(home):
    (reply,) = await home[1].say("taxi 18", message_thread_id=7, is_topic_message=True)
    assert reply.thread == 7


async def test_a_stranger_cannot_bring_the_bot_into_a_group(world, telegram, monkeypatch):
    monkeypatch.setattr(gate, "BEFORE_LEAVING", 0.5)
    await world.start(allow="1")
    stranger = world.person(9).within(HOME)
    assert await stranger.add_bot() == []
    assert await stranger.say("/add coffee 4") == []
    await until(lambda: telegram.left == [HOME])
    assert not world.folder.ledger(HOME).exists()


async def test_a_private_ledger_shows_in_a_group_only_after_its_owner_moves_it(home, world):
    ada, ben = home
    alone = world.person(1)
    await alone.say("secret 99")
    assert "secret" not in await ada.say("/list")
    assert "in private" in await ada.say("/move")
    await alone.say("/move")
    assert "now belongs to Home" in await alone.press("Move into Home")
    assert "Ada has moved their ledger" in await ben.hear()
    assert "secret" in await ben.say("/list")
    assert "secret" not in await alone.say("/list")
    assert len((await ada.wait_until("2026-04-02 22:00")).dailies) == 1


async def test_a_group_with_entries_takes_no_private_ledger(home, world):
    alone = world.person(1)
    await alone.say("secret 99")
    await alone.say("/move")
    await home[1].say("taxi 18")
    assert "nothing was moved" in (await alone.press("Move into Home")).toast
    assert (alone.amounts(), home[0].amounts()) == ([99_00], [18_00])


async def test_ledger_budget_and_daily_message_follow_the_group_to_its_new_id(home, world):
    ada, ben = home
    await ada.say("/budget 900")
    await ada.say("coffee 4")
    moved = ben.within(NEW_HOME)
    await moved.add_bot()
    ada.post(migrate_to_chat_id=NEW_HOME)
    moved.post(migrate_from_chat_id=HOME)
    said = await moved.say("taxi 18")
    assert "$22 spent" in said
    assert "budget $900" in said
    assert len((await moved.wait_until("2026-04-02 22:00")).dailies) == 1
    assert not world.folder.ledger(HOME).exists()


async def test_a_move_that_was_missed_is_learnt_from_a_send_and_loses_nothing(home, telegram):
    ada, _ben = home
    await ada.say("coffee 4")
    telegram.refusing[HOME] = Refusal(400, "upgraded", migrate_to_chat_id=NEW_HOME)
    moved = ada.within(NEW_HOME)
    await moved.say("taxi 18")
    assert (await moved.wait_until("2026-04-02 22:00")).dailies
    assert moved.amounts() == [4_00, 18_00]


async def test_chatter_answers_no_question(home):
    ada, _ben = home
    await ada.say("coffee 4")
    await ada.press("Edit")
    await ada.press("Note")
    assert await ada.say("honey are you home tonight?") == []
    await ada.answer("flat white")
    assert ada.entries()[0].note == "flat white"


async def test_only_a_groups_admin_moves_a_ledger_into_it(home, world, telegram):
    alone = world.person(1)
    await alone.say("secret 99")
    await alone.say("/move")
    telegram.admins.clear()
    assert "Only an admin of that group" in (await alone.press("Move into Home")).toast


async def test_members_may_log_again_after_an_erasure(home):
    ada, ben = home
    await ada.say("/forget")
    await ada.press("Erase everything")
    await ben.say("taxi 18")
    assert ben.amounts() == [18_00]
