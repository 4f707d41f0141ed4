import csv
import re
from datetime import date
from io import StringIO

from bot.features.forecast.views import rounded
from model.period import Period
from storage.ledger.fits import StoredFit
from tests.rig.process import monthend


def minor(text):
    return round(float(text.replace(",", "")) * 100)


async def test_a_real_month_typed_day_by_day_agrees_with_backtest(shared, world, tmp_path):
    with (shared / "forecast/histories/people/azbudget.csv").open() as file:
        rows = list(csv.DictReader(file))
    month = Period.around(date.fromisoformat(rows[-1]["date"])).previous.previous
    past = [row for row in rows if row["date"] < str(month.start)]
    with (tmp_path / "past.csv").open("w") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(past)
    await world.begin_at(f"{month.start} 00:30")
    assert (await monthend(world, "import", "--chat", 1, "past.csv")).status == 0

    ada = world.person(1)
    await ada.say("/forecast")
    typed = [row for row in rows if date.fromisoformat(row["date"]) in month]
    budget = round(0.98 * sum(float(row["amount"]) for row in typed))
    said = await ada.say(f"/budget {budget}")
    for day in month:
        said += await ada.wait_until(f"{day} 12:00")
        for row in (row for row in typed if row["date"] == str(day)):
            said += await ada.say(f"{row['amount']} #{row['category'].replace(' ', '_')}")
        if day.day == 15:
            before = (await ada.say("/forecast")).text
            await world.start()
            assert (await ada.say("/forecast")).text == before
    said += await ada.wait_until(f"{month.end} 00:05")

    (tmp_path / "export.csv").write_text((await monthend(world, "export", "--chat", 1)).out)
    with (tmp_path / "export.csv").open("a") as file:
        file.write(f"{month.end},1,USD\n")  # so that the replay reaches the month's end
    replay = await monthend(world, "backtest", "--rows", "export.csv")
    expected = {
        row["day"]: minor(row["projection"]) for row in csv.DictReader(StringIO(replay.out))
    }
    assert len(ada.entries()) == len(past) + len(typed)
    assert len(said.dailies) == month.length
    for day, daily in zip(month, said.dailies, strict=True):
        shown = minor(re.search(r"Heading for \$([\d,.]*\d)", daily.text)[1])
        assert f"day {day.day} of" in daily.text
        assert rounded(expected[str(day)], "USD") == shown or 0 <= shown - expected[str(day)] < 100
    assert sum("now heading over budget" in alert.text for alert in said.alerts) == 1
    with world.ledger(1) as ledger:
        fit = ledger.documents.find(StoredFit)
    assert (fit.period, fit.fitted_on) == (month.next, month.end)
