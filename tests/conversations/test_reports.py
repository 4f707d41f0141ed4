from tests.rig.histories import steady


async def test_the_december_report_asked_in_january_is_last_decembers(ada, world):
    await ada.import_history(["2025-12-24,70,Gifts,socks"])
    await world.begin_at("2027-01-04 12:00")
    await ada.say("tree 45 on 20 december")
    assert "December 2026: $45 spent" in await ada.say("/report december")


async def test_a_running_month_is_compared_with_the_same_point_of_the_usual(ada):
    await ada.wait_until("2026-04-10 12:00")
    await ada.import_history(steady("2026-01-01", "2026-04-11", daily=20, rent=0))
    said = await ada.say("/report")
    assert "April: $200 spent" in said
    assert "usually $200 by now" in said
    assert "Groceries $200 · usually $200" in said


async def test_buttons_step_between_periods_and_draw_charts(ada):
    await ada.import_history(steady("2026-01-01", "2026-04-03"))
    await ada.say("/report")
    said = await ada.press("‹")
    assert "March: $2,130 spent" in said
    assert "Largest\n🏠 rent · $1,200" in said
    assert "2026: $7,560 spent" in await ada.press("Year")
    for label in ("Chart by category", "Chart by month"):
        (chart,) = await ada.press(label)
        assert chart.file.content.startswith(b"\x89PNG")


async def test_payday_cuts_every_view_and_loses_nothing(ada):
    await ada.say("a 24 on 24 march\nb 25 on 25 march\nc 2")
    await ada.say("/budget 500")
    said = await ada.say("/payday 25")
    assert "Mar 25 – Apr 24: $27 spent" in said
    assert "budget $500" in said
    assert "day 9 of 31" in await ada.say("/forecast")
    assert "2 expenses · $27" in await ada.say("/list this month")
    assert "Feb 25 – Mar 24: $24 spent" in await ada.say("/report last month")
    (export,) = await ada.say("/export last month")
    assert len(export.file.content.splitlines()) == 2
    assert "Mar 25 – Apr 24 is closed: $27 spent" in await ada.wait_until("2026-04-25 22:00")
    await ada.say("/payday 1")
    assert "March: $49 spent" in await ada.say("/report march")
