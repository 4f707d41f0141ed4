import csv
import re
from datetime import date
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.failure import Failure
from model.period import DAY, Span


def history(path, last):
    random = Random(0)
    rows = (
        f"{day},{random.randrange(1, 90)}.25,food" for day in Span(date(2026, 1, 1), last + DAY)
    )
    path.write_text("\n".join(["date,amount,category", *rows]))
    return path


def study(file, out, *options):
    arguments = ["study", str(file), "--out", str(out), *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def rows(path):
    return list(csv.reader(path.read_text().splitlines()))


def test_the_page_ties_together_every_table_and_plot(tmp_path):
    out = tmp_path / "new" / "study"
    printed = study(history(tmp_path / "mine&ours.csv", date(2026, 4, 27)), out).stdout
    page = (out / "index.html").read_text()

    assert "4 months, Jan 2026 to Apr 2026" in printed
    assert "Study of mine&amp;ours.csv" in page
    linked = set(re.findall(r'(?:src|href)="(.+?)"', page))
    assert linked == {path.name for path in out.iterdir()} - {"index.html"}
    assert len(linked) == 8
    assert [len(row) for row in rows(out / "coefficients.csv")] == [1 + 30] * (1 + 31)
    assert len(rows(out / "treatments.csv")) == 1 + 6
    month, *days, total = rows(out / "matrix.csv")[2]
    assert (month, days[28:], float(total)) == ("2026-02-01", ["0.00"] * 2, sum(map(float, days)))


def test_months_can_begin_on_payday(tmp_path):
    printed = study(history(tmp_path / "paid.csv", date(2026, 6, 22)), tmp_path, "--payday", "25")
    assert "5 months, Jan 2026 to May 2026" in printed.stdout
    assert rows(tmp_path / "matrix.csv")[1][0] == "2026-01-25"


def test_a_last_month_that_stops_early_is_not_whole(tmp_path):
    with pytest.raises(Failure, match=r"needs 4 whole months, and .* has 3"):
        study(history(tmp_path / "short.csv", date(2026, 4, 26)), tmp_path / "out")
