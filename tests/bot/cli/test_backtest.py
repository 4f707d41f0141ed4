import csv
import os
from decimal import Decimal

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.failure import Failure
from tests.model.forecast.ledgers import daily, days, monthly, on, projected, varied

LEDGER = varied(days("01-02", "06-12")) + monthly(5, range(1, 7))


def write(path, expenses, currency="USD", unit=100):
    lines = (
        f"{e.day},{Decimal(e.amount) / unit},{currency},{e.category},{e.note}" for e in expenses
    )
    path.write_text("\n".join(["date,amount,currency,category,note", *lines]))
    return str(path)


def backtest(*arguments):
    return CliRunner().invoke(app, ["backtest", *arguments], catch_exceptions=False)


def rows(*arguments):
    return list(csv.DictReader(backtest("--rows", *arguments).stdout.splitlines()))


def test_rows_run_from_the_first_of_the_month_to_the_last_expense(tmp_path):
    write(tmp_path / "a.csv", LEDGER)
    name = os.path.join(tmp_path, ".", "a.csv")  # noqa: PTH118 - a Path would drop the dot
    printed = rows(name)
    assert [row["day"] for row in printed] == [str(day) for day in days("01-01", "06-12")]
    assert list(printed[0].values()) == [name, "2026-01-01", "0.00", "0.00", "0.00"]


@pytest.mark.parametrize(("currency", "unit"), [("USD", 100), ("JPY", 1), ("KWD", 1000)])
def test_a_row_is_the_chats_projection_to_the_minor_unit(tmp_path, currency, unit):
    last = rows(write(tmp_path / "a.csv", LEDGER, currency, unit))[-1]
    projection = projected(LEDGER, on("06-12"))
    printed = [Decimal(last[name]) * unit for name in ("projection", "low", "high")]
    assert printed == [projection.total, *projection.range]


def test_classic_rows_have_no_range(tmp_path):
    last = rows("--model", "classic", write(tmp_path / "a.csv", daily("04-01", "04-10")))[-1]
    assert (last["projection"], last["low"], last["high"]) == ("900.00", "", "")


def test_the_scoreboard_goes_to_stdout_and_its_progress_to_stderr(tmp_path):
    short = write(tmp_path / "short.csv", daily("04-01", "04-10"))
    result = backtest(write(tmp_path / "a.csv", LEDGER), write(tmp_path / "b.csv", LEDGER), short)
    for expected in (
        "hybrid",
        "median of 12",
        "Error by file",
        "Months scored: 4",
        "no whole month",
    ):
        assert expected in result.stdout
    assert "Replaying" in result.stderr and "Replaying" not in result.stdout


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Failure, match=r"absent\.csv"):
        backtest(str(tmp_path / "absent.csv"))


def test_on_a_real_diary_the_hybrid_beats_every_baseline(shared):
    table = backtest(str(shared / "forecast/histories/people/careceipts.csv")).stdout
    scored = [line.split("%")[0].split() for line in table.splitlines() if line.count("%") > 2]
    assert len(scored) == 4 and min(scored, key=lambda cells: float(cells[-1]))[0] == "hybrid"
