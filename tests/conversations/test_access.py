import stat

import pytest

from bot.features.expenses import entering
from tests.rig.standin import Message, Refusal


def start_of(link):
    return "/start " + link.rpartition("?start=")[2]


@pytest.fixture
async def owner(world):
    await world.start(allow="")
    owner = world.person(1)
    await owner.say(start_of(world.bot.owner_link()))
    return owner


async def test_a_stranger_stores_nothing_by_any_kind_of_update(world):
    await world.start(allow="1")
    await world.look()
    before = world.stored_bytes("service*3"), world.stored_bytes("*-wal")
    stranger = world.person(987654321, "Mallory")
    assert "This bot is private" in await stranger.say("coffee 4")
    assert await stranger.edit("coffee 5") == []
    assert await stranger.send_file("a.csv", "date,amount\n2026-01-01,5") == []
    assert await stranger.press_data(Message(stranger.id, 1), "x:delete:1:True") == []
    assert await stranger.set_bot_status("kicked", "member") == []
    assert await stranger.within(-5).say("/add coffee 4") == []
    assert await stranger.within(-5).say(migrate_to_chat_id=-6) == []
    await world.look()
    assert list((world.folder.root / "ledgers").iterdir()) == []
    assert (world.stored_bytes("service*3"), world.stored_bytes("*-wal")) == before


async def test_the_owners_link_works_once(world):
    await world.start(allow="")
    first, second = world.bot.owner_link(), world.bot.owner_link()
    assert "Type an expense" in await world.person(1).say(start_of(first))
    assert "used or has expired" in await world.person(2).say(start_of(first))
    assert "used or has expired" in await world.person(3).say(start_of(second))
    assert world.bot.owner_link() is None


async def test_an_invitation_works_once_and_expires(owner, world):
    used, late = [start_of((await owner.say("/invite")).text) for _ in range(2)]
    guest = world.person(2, "Ben")
    await guest.say(used)
    assert "$4 spent" in await guest.say("coffee 4")
    assert "Only this bot's owner" in await guest.say("/invite")
    assert "used or has expired" in await world.person(3).say(used)
    await world.run_until("2026-04-09 12:01")
    assert "used or has expired" in await world.person(4).say(late)


async def test_a_removed_user_and_their_group_are_no_longer_served(owner, world):
    guest = world.person(2, "Ben")
    await guest.say(start_of((await owner.say("/invite")).text))
    await guest.say("coffee 4")
    group = guest.within(-100)
    await group.add_bot()
    await group.say("taxi 18")
    assert "Ben · 2" in await owner.say("/users")
    await owner.press("Remove Ben")
    assert await guest.wait_until("2026-04-03 12:00") == []
    assert "This bot is private" in await guest.say("coffee 4")
    await owner.within(-100).say("hello all")
    assert await group.say("taxi 18") == []
    assert guest.amounts() == [400]


async def test_data_files_are_private(ada, world):
    await ada.say("coffee 4")
    paths = [world.folder.root, *world.folder.root.rglob("*")]
    assert [path for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []


async def test_forget_asks_offers_an_export_and_leaves_no_trace(world):
    user = world.person(7766554433, "Zebulon")
    await user.say("xylophone 4")
    undo = user.button("Undo")
    await world.look()
    await user.say("/forget")
    (export,) = await user.press("Export first")
    assert b"xylophone" in export.file.content
    assert "Erased" in await user.press("Erase everything")
    await world.look()
    assert list((world.folder.root / "ledgers").iterdir()) == []
    for trace in (b"xylophone", b"Zebulon", b"7766554433", user.id.to_bytes(5)):
        assert trace not in world.stored_bytes()
    await world.start()
    assert await user.wait_until("2026-04-03 12:00") == []
    await user.say("coffee 4")
    assert "out of date" in (await user.press_data(*undo)).toast
    assert user.amounts() == [400]


@pytest.mark.faulty
async def test_a_bug_gets_an_apology_and_holds_up_nobody(ada, world, monkeypatch, caplog):
    real = entering.welcome_back

    def failing(turn):
        if "poison" in turn.event.text:
            raise ValueError("a bug")
        real(turn)

    monkeypatch.setattr(entering, "welcome_back", failing)
    ada.post("poison 1")
    said = await ada.say("coffee 4")
    assert "Nothing was saved or changed" in said
    assert ada.amounts() == [400]
    assert caplog.records[-1].exc_info[0] is ValueError
    await world.start()
    assert await ada.hear() == []


@pytest.mark.faulty
async def test_a_bug_in_the_projection_says_that_the_entry_was_saved(ada, monkeypatch):
    monkeypatch.setattr("bot.features.forecast.current.usual", None)
    assert "That is saved, but a fault of mine" in await ada.say("coffee 4")
    assert ada.amounts() == [400]


@pytest.mark.faulty
async def test_an_update_that_cannot_be_parsed_is_passed_over(ada, telegram):
    telegram.push(message={"nonsense": True})
    telegram.push(something_new={})
    await ada.say("coffee 4")
    assert ada.amounts() == [400]


async def test_the_owners_link_dies_once_others_are_allowed(world):
    await world.start(allow="")
    link = world.bot.owner_link()
    await world.start(allow="1")
    assert world.bot.owner_link() is None
    assert "used or has expired" in await world.person(2).say(start_of(link))


async def test_erasing_waits_for_the_export_that_was_asked_first(ada, telegram):
    await ada.say("coffee 4")
    await ada.say("/forget")
    telegram.faults["sendDocument"].append(Refusal(502))
    ada.tap(*ada.button("Export first"))
    export, farewell = await ada.press("Erase everything")
    assert b"coffee" in export.file.content
    assert "Erased" in farewell.text
