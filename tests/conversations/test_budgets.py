import re

import pytest

from tests.rig.histories import steady


@pytest.fixture
async def ada(ada):
    """On 2 April, heading for her usual 2,100."""
    await ada.import_history(steady("2025-10-01", "2026-04-03"))
    return ada


async def test_one_alert_when_the_projection_crosses_and_none_after_a_restart(ada, world):
    assert (await ada.say("/budget 2300")).alerts == []
    (alert,) = (await ada.say("bike 300")).alerts
    assert not alert.silent
    assert re.search(r"April is now heading over budget: \$2,\d+ against \$2,300", alert.text)
    assert re.search(r"\d+% chance of going over, around Apr \d+\.", alert.text)
    assert (await ada.say("food 30")).alerts == []
    await world.start()
    assert (await ada.say("food 30")).alerts == []
    assert (await ada.wait_until("2026-04-02 22:00")).alerts == []


async def test_a_wobbling_projection_sends_one_alert(ada):
    await ada.say("/budget 2200")
    alerts = []
    for _ in range(3):
        alerts += (await ada.say("shoes 150")).alerts
        alerts += (await ada.say("refund shoes 150")).alerts
    assert len(alerts) == 1


async def test_another_alert_comes_when_it_is_much_worse_and_when_it_is_passed(ada):
    await ada.say("/budget 2300")
    await ada.say("bike 250")
    assert "much worse" in (await ada.say("sofa 700")).alerts[0].text
    assert "has passed its budget: $2,310 spent" in (await ada.say("lamp 100")).alerts[0].text
    assert (await ada.say("rug 900")).alerts == []


async def test_one_line_says_when_the_month_is_back_on_track(ada):
    await ada.say("/budget 2400")
    await ada.say("bike 500")
    said = await ada.say("refund bike 500")
    assert "back on track" in said
    assert said.alerts == []
    assert "back on track" not in await ada.say("food 1")


async def test_undoing_a_typo_or_changing_the_budget_arms_the_alert_again(ada):
    await ada.say("/budget 2300")
    assert (await ada.say("coffee 450")).alerts
    await ada.say("/undo")
    assert (await ada.say("bike 400")).alerts
    await ada.say("/budget 2800")
    assert (await ada.say("sofa 500")).alerts


async def test_a_category_alerts_only_when_really_passed(ada):
    assert (await ada.say("/budget groceries 100")).alerts == []
    assert (await ada.say("food 30 #groceries")).alerts == []
    assert "Groceries has passed" in (await ada.say("food 30 #groceries")).alerts[0].text
    assert (await ada.say("food 30 #groceries")).alerts == []


async def test_a_bare_budget_suggests_a_figure(ada):
    await ada.say("/budget")
    assert "Monthly budget: $2,300" in await ada.press("Set $2,300")


async def test_past_periods_keep_their_budget(ada):
    await ada.say("/budget 2500")
    await ada.wait_until("2026-05-01 12:00")
    await ada.say("/budget 3000")
    assert "budget $2,500" in await ada.say("/report april")
    assert "budget $3,000" in await ada.say("/report")
    assert "budget" not in await ada.say("/report march")


async def test_other_corrections_and_changes_repeat_no_alert(ada):
    await ada.say("/budget groceries 50")
    await ada.say("/budget 2200")
    assert (await ada.say("shoes 150")).alerts
    said = await ada.say("refund shoes 100")
    await ada.press("Category")
    said += await ada.press("Gifts")
    said += await ada.say("shoes 100")
    said += await ada.say("/categories rename Groceries to Market")
    await ada.say("/currency EUR")
    said += await ada.press("Convert")
    said += await ada.say("bus 2")
    assert said.alerts == []


async def test_a_small_categorys_budget_does_not_limit_the_one_it_is_merged_into(ada):
    await ada.say("/budget #Beans 30")
    assert "budget for Beans is removed" in await ada.say("/categories merge Beans into Groceries")
    assert (await ada.say("bus 2")).alerts == []
