import csv
from io import BytesIO, StringIO

import pytest
import pyzipper

from tests.rig.process import monthend

BANK = """\
Date,Description,Amount
2026-03-02,ACME PAYROLL SALARY,2500.00
2026-03-03,METRO FARE,-2.90
2026-03-03,METRO FARE,-2.90
2026-03-05,ATM CASH WITHDRAWAL,-100.00
2026-03-09,CORNER GROCER,-41.20
"""


def locked(text, password):
    archive = BytesIO()
    with pyzipper.AESZipFile(archive, "w", encryption=pyzipper.WZ_AES) as zipped:
        zipped.setpassword(password.encode())
        zipped.writestr("bill.csv", text)
    return archive.getvalue()


async def test_a_preview_comes_first_and_only_spending_comes_in(ada):
    said = await ada.send_file("bank.csv", BANK)
    assert "3 expenses from Mar 3, 2026 to Mar 9, 2026, $47 in all." in said
    assert "Largest: CORNER GROCER $41.20, METRO FARE $5.80" in said
    assert "Skipped: Income · 1 · $2,500" in said
    assert ada.entries() == []
    await ada.press("Import")
    assert ada.amounts() == [290, 290, 4120]


async def test_one_tap_counts_a_kind_and_the_ledger_remembers(ada):
    await ada.send_file("bank.csv", BANK)
    await ada.press("Count: Cash withdrawals")
    await ada.press("Import")
    await ada.send_file("next.csv", BANK.replace("2026-03", "2026-02"))
    await ada.press("Import")
    assert ada.amounts().count(100_00) == 2


async def test_an_overlapping_statement_adds_only_what_is_new(ada):
    await ada.send_file("bank.csv", BANK)
    await ada.press("Import")
    assert "Import" not in (await ada.send_file("bank.csv", BANK)).buttons
    said = await ada.send_file("more.csv", BANK + "2026-03-10,METRO FARE,-2.90\n")
    assert "3 rows were imported before" in said
    await ada.press("Import")
    assert ada.amounts() == [290, 290, 4120, 290]


async def test_rows_that_match_typed_expenses_are_left_out_unless_wanted(ada):
    await ada.say("shopping 41.20 on 7 march\nfare 2.90 on 3 march")
    said = await ada.send_file("bank.csv", BANK)
    assert "2 rows match expenses that you already have" in said
    assert "1 expense from" in said
    assert "3 expenses from" in await ada.press("Import the matches too")
    await ada.press("Leave out the matches")
    await ada.press("Import")
    assert sorted(ada.amounts()) == [290, 290, 4120]


async def test_an_import_is_undone_whole(ada):
    await ada.say("coffee 4")
    await ada.send_file("bank.csv", BANK)
    await ada.press("Import")
    assert "3 expenses removed" in await ada.press("Undo the import")
    assert ada.amounts() == [400]


async def test_an_open_date_order_is_asked_with_buttons(ada):
    said = await ada.send_file("a.csv", "date,amount,category\n03/02/2026,5,Food\n")
    assert "Does the day or the month come first?" in said
    await ada.press("Month first")
    await ada.press("Import")
    assert str(ada.entries()[0].day) == "2026-03-02"


async def test_an_unreadable_row_is_reported_with_its_line(ada):
    said = await ada.send_file("bank.csv", BANK + "2026-03-10,KIOSK,lots\n")
    assert "Line 7: cannot read the amount “lots”" in said


async def test_a_ledger_whose_currency_nobody_chose_takes_the_files(world):
    newcomer = world.person(7)
    said = await newcomer.import_history(["2026-04-01,1500,JPY"], "date,amount,currency")
    assert "¥1,500 spent" in said


async def test_a_foreign_row_waits_for_its_rate(ada):
    await ada.send_file("a.csv", "date,amount,currency\n2026-04-01,100,AED\n")
    await ada.say("0.27")
    await ada.press("Import")
    assert ada.amounts() == [27_00]


@pytest.mark.parametrize("at_once", [False, True])
async def test_a_zips_password_is_asked_for_and_never_kept(ada, world, at_once):
    if at_once:
        world.telegram.files["zip"] = locked(BANK, "73519284")
        ada.post(document={"file_id": "zip", "file_unique_id": "zip", "file_name": "bill.zip"})
    else:
        assert "needs its password" in await ada.send_file("bill.zip", locked(BANK, "73519284"))
        assert "does not open" in await ada.say("11111111")
        assert b"11111111" not in world.stored_bytes()
    await ada.say("73519284")
    await ada.press("Import")
    await world.look()
    assert ada.amounts() == [290, 290, 4120]
    assert b"73519284" not in world.stored_bytes()


async def test_a_file_past_the_limit_or_out_of_reach_is_refused(ada):
    file = {"file_id": "gone", "file_unique_id": "gone", "file_name": "a.csv"}
    assert "over 20 MB" in await ada.say(document=file | {"file_size": 21 * 2**20})
    assert "could not get that file" in await ada.say(document=file)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_our_export_gives_the_same_expenses_back(ada, world, kind):
    await ada.say("/rate EUR 1.1")
    await ada.say('=HYPERLINK("x") 5\nhotel 80 EUR #Trip\nrefund shoes 19.99\nbus 3')
    await ada.say("tuition 900")
    await ada.press("Edit")
    await ada.press("Outside the budget")
    (export,) = await ada.say(f"/export {kind}")
    ben = world.person(2, "Ben")
    await ben.send_file(*export.file)
    await ben.press("Import")

    def kept(person):
        return [
            (*e.expense, e.original, e.rate, e.rate_day, e.outside, e.author)
            for e in person.entries()
        ]

    assert len(kept(ada)) >= 4
    assert kept(ben) == kept(ada)


async def test_import_and_export_work_beside_the_running_bot(ada, world, tmp_path):
    await ada.say("coffee 4")
    (tmp_path / "a.csv").write_text("date,amount,category\n03/02/2026,5,Food\n2/4/2026,-1.5,Food\n")
    refused = await monthend(world, "import", "--chat", 1, "a.csv")
    assert (refused.status, len(refused.err.splitlines())) == (1, 1)
    assert "--dates" in refused.err
    assert (await monthend(world, "import", "--chat", 1, "--dates", "dmy", "a.csv")).status == 0
    assert "$5.50 spent" in await ada.say("tea 3")
    rows = list(csv.reader(StringIO((await monthend(world, "export", "--chat", 1)).out)))
    assert [row[:5] for row in rows] == [
        ["date", "amount", "currency", "category", "note"],
        ["2026-02-03", "5.00", "USD", "Food", ""],
        ["2026-04-02", "4.00", "USD", "Eating out", "coffee"],
        ["2026-04-02", "-1.50", "USD", "Food", ""],
        ["2026-04-02", "3.00", "USD", "Eating out", "tea"],
    ]


async def test_a_typed_foreign_expense_matches_what_it_came_to(ada):
    await ada.say("/rate EUR 1.10")
    await ada.say("hotel 100 EUR")
    said = await ada.send_file("a.csv", "date,amount,category\n2026-04-02,110,Hotel")
    assert "1 row matches" in said


async def test_a_statement_takes_the_place_of_a_lump_sum_until_it_is_undone(ada):
    await ada.wait_until("2026-04-20 12:00")
    await ada.say("coffee 4")
    await ada.say("/forecast")
    await ada.press("Add what I spent before")
    await ada.say("360")
    said = await ada.import_history(f"2026-04-{day:02},30,Food," for day in range(1, 13))
    assert "It takes the place of: " in said
    assert sum(ada.amounts()) == 364_00
    await ada.press("Undo the import")
    assert ada.amounts() == [360_00, 4_00]


async def test_an_expense_behind_a_password_outlives_a_crash(ada, world, monkeypatch):
    monkeypatch.setattr("bot.telegram.application.FOR_TURNS", 0)
    await ada.send_file("bill.zip", locked(BANK, "73519284"))
    with world.ledger(1) as ledger, ledger.db.writing():
        ada.post("73519284")
        ada.post("coffee 4")
        await world.telegram.confirmed()
        await world.stop()
    assert b"73519284" not in world.stored_bytes()
    await world.start()
    assert "needs its password" in await ada.hear()
    assert ada.amounts() == [400]
