import re

from storage.ledger.fits import StoredFit
from tests.rig.histories import days, steady


def figure(said):
    return float(re.search(r"eading for (?:about )?\$([\d,.]*\d)", said.text)[1].replace(",", ""))


def fit_of(person):
    with person.world.ledger(person.chat) as ledger:
        return ledger.documents.find(StoredFit)


async def live(person, start, end, text="food 30"):
    """Type the same at noon each day; gives what the bot said unasked."""
    unasked = []
    for day in days(start, end):
        unasked += await person.wait_until(f"{day} 12:00")
        unasked += (await person.say(text))[1:]
    return type(await person.hear())(unasked)


async def test_the_daily_message_has_the_figure_its_range_parts_and_allowance(ada):
    await ada.import_history(steady("2025-10-01", "2026-04-03"))
    await ada.say("/budget 2400")
    await ada.wait_until("2026-04-03 12:00")
    await ada.say("food 30\ndentist 120")
    said = await ada.wait_until("2026-04-03 21:00")
    (daily,) = said
    assert daily.silent
    assert said.buttons == ["Chart", "Why?", "Turn off"]
    assert "Fri, Apr 3 · day 3 of 30" in said
    assert 2150 <= figure(said) <= 2330
    assert "likely between" in said
    assert "$1,410 spent + " in said
    assert re.search(r"Up \$\d+ since yesterday: dentist \$120", said.text)
    assert "$36 a day keeps you inside." in said


async def test_the_daily_message_is_turned_off_by_its_button_and_moved_by_command(ada):
    await ada.say("coffee 4")
    await ada.wait_until("2026-04-02 21:00")
    await ada.press("Turn off")
    assert await ada.wait_until("2026-04-04 07:00") == []
    await ada.say("/daily 8:30")
    assert await ada.wait_until("2026-04-04 08:29") == []
    assert len((await ada.wait_until("2026-04-04 23:00")).dailies) == 1


async def test_rent_on_a_first_day_is_not_multiplied_and_raises_no_alert(ada, world):
    await ada.wait_until("2026-05-01 10:00")
    await ada.say("/budget 1300")
    said = await ada.say("rent 1200")
    assert figure(said) < 5000
    assert "an early guess" in said
    assert said.alerts == []
    early = await live(ada, "2026-05-01", "2026-05-05", "food 20")
    assert early.alerts == []
    assert "take it lightly" in early
    assert len((await live(ada, "2026-05-05", "2026-05-06", "food 10")).alerts) == 1


async def test_a_month_begun_late_is_held_to_its_share_until_the_rest_is_added(ada):
    await ada.wait_until("2026-04-21 10:00")
    await ada.say("/budget 3000")
    said = await ada.say("food 30")
    assert "April since Apr 21" in said
    assert "budget share $1,000" in said
    await ada.say("/forecast")
    await ada.press("Add what I spent before")
    said = await ada.say("1900")
    assert "April: $1,930 spent" in said
    assert "budget $3,000" in said


async def test_a_lapse_is_asked_about_once_then_weekly_and_earns_no_praise(ada):
    await ada.import_history(steady("2025-12-01", "2026-04-03"))
    await ada.say("/budget 2200")
    silence = await ada.wait_until("2026-05-02 10:00")
    assert silence.text.count("I no longer know") == 1
    assert 2 <= silence.text.count("Still nothing logged") <= 3
    assert len(silence.dailies) <= 8
    assert "April is closed" in silence
    assert "under your $2,200 budget" not in silence.text.partition("April is closed")[2]
    said = await ada.say("food 30")
    assert "Welcome back" in said
    assert said.buttons[-4:] == [
        "About as usual",
        "A lump sum",
        "Nothing spent",
        "Import a statement",
    ]


async def test_a_lapse_spent_as_usual_counts_and_one_with_nothing_spent_does_not(ada):
    await ada.import_history(steady("2025-12-01", "2026-04-03"))
    await ada.wait_until("2026-04-20 12:00")
    await ada.say("food 30")
    usual, nothing = ada.button("About as usual"), ada.button("Nothing spent")
    assert 2000 <= figure(await ada.press_data(*usual)) <= 2200
    assert figure(await ada.press_data(*nothing)) < 1700


async def test_a_return_from_a_lapse_is_not_back_on_track_until_its_days_are_accounted_for(ada):
    await ada.import_history(steady("2025-12-01", "2026-04-03"))
    await ada.say("/budget 2000")
    await ada.say("shoes 300")
    await ada.wait_until("2026-04-22 12:00")
    await ada.say("refund shoes 300")
    said = await ada.say("food 30")
    assert "without the days not logged" in said
    said += await ada.wait_until("2026-04-22 22:00")
    assert "19 days were not logged" in said
    assert "back on track" not in said
    assert "under your" not in said


async def test_a_new_plan_is_named_as_what_moved_the_projection(ada):
    await ada.import_history(steady("2025-12-01", "2026-04-04"))
    await ada.wait_until("2026-04-03 12:00")
    await ada.say("/plan dentist 300 on the 20th")
    assert "since yesterday: dentist $300" in await ada.wait_until("2026-04-03 22:00")


async def test_an_overdue_found_payment_stays_and_is_asked_about_once(ada):
    history = steady("2025-10-01", "2026-04-03")
    await ada.import_history(row for row in history if not row.startswith("2026-04-01,1200"))
    said = await live(ada, "2026-04-03", "2026-04-12")
    assert said.text.count("Was it paid?") == 1
    assert figure(await ada.say("/forecast")) > 1900
    assert figure(await ada.press("Not this month")) < 1100


async def test_an_overdue_found_payment_is_logged_with_one_tap(ada):
    history = steady("2025-10-01", "2026-04-03")
    await ada.import_history(row for row in history if not row.startswith("2026-04-01,1200"))
    await live(ada, "2026-04-03", "2026-04-12")
    said = await ada.press("Paid")
    assert "$1,530 spent" in said
    assert 2000 <= figure(said) <= 2200


async def test_why_and_the_chart_explain_the_figure(ada):
    await ada.import_history(steady("2025-10-01", "2026-04-03"))
    await ada.say("/forecast")
    said = await ada.press("Why?")
    assert "$1,260 that you have spent" in said
    assert "regression" in said
    (chart,) = await ada.press("Chart")
    assert chart.file.content.startswith(b"\x89PNG")


async def test_what_if_saves_nothing(ada):
    await ada.import_history(steady("2025-10-01", "2026-04-03"))
    before = ada.entries()
    said = await ada.say("/forecast 250")
    after, without = (int(n.replace(",", "")) for n in re.findall(r"\$([\d,]+)", said.text)[1:3])
    assert 200 <= after - without <= 400
    assert ada.entries() == before


async def test_a_closing_month_is_summed_up_and_refitted(ada):
    await ada.import_history(steady("2025-10-01", "2026-04-03"))
    await ada.say("/budget 2200")
    await live(ada, "2026-04-03", "2026-05-01")
    assert fit_of(ada).period.start.month == 4
    await ada.wait_until("2026-05-01 00:01")
    assert fit_of(ada).period.start.month == 5
    said = await ada.wait_until("2026-05-02 22:00")
    assert said.text.count("April is closed: $2,100 spent.") == 1
    assert re.search(r"I projected \$2,\d{3} on Apr 10 and \$2,\d{3} on Apr 20\.", said.text)
    assert "$100 under your $2,200 budget." in said


async def test_a_change_to_a_past_month_refits(ada):
    await ada.import_history(steady("2026-01-01", "2026-04-03"))
    before = fit_of(ada)
    await ada.say("food 30")
    assert fit_of(ada) == before
    await ada.say("sofa 900 on 10 march")
    assert fit_of(ada).usual != before.usual


async def test_a_fit_from_an_older_model_is_redone(ada, world):
    await ada.import_history(steady("2026-01-01", "2026-04-03"))
    expected, current = (await ada.say("/forecast")).text, fit_of(ada)
    with world.ledger(1) as ledger, ledger.db.writing():
        ledger.documents.change(StoredFit, version="0", coefficients="not even JSON")
    assert (await ada.say("/forecast")).text == expected
    assert fit_of(ada) == current


async def test_model_shows_its_fit_and_scores_and_offers_the_classic(ada):
    await ada.import_history(steady("2025-10-01", "2026-04-03"))
    said = await ada.say("/model")
    assert "Refitted on Apr 2, on 6 whole months" in said
    assert "Coefficients" in said
    assert all(f"• {name}: " in said for name in ("Classic hybrid", "Straight line"))
    assert "needs 6 more whole months" in said
    await ada.press("Use: Classic hybrid")
    assert fit_of(ada).model == "classic"
    assert figure(await ada.wait_until("2026-04-02 21:00")) >= 1260
    assert "day 2" in await ada.say("/model")


async def test_a_year_of_history_can_be_studied(ada):
    rows = (f"{d},{20 + d.toordinal() * 7 % 31},Other," for d in days("2025-01-01", "2026-04-03"))
    await ada.import_history(rows)
    await ada.say("/model")
    findings, *plots = await ada.press("Study my history")
    assert findings.text
    assert len(plots) >= 3
    assert all(plot.file.content.startswith(b"\x89PNG") for plot in plots)
