import json
from pathlib import Path

import pytest
from pytest import approx
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.failure import Failure

HALD = Path(__file__).resolve().parents[3] / "examples" / "hald.csv"


def regress(file, *options):
    arguments = ["regress", str(file), "--response", "y", *map(str, options)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def as_json(file, *options):
    return json.loads(regress(file, "--json", *options), parse_constant=pytest.fail)


@pytest.fixture
def table(tmp_path):
    def write(*lines):
        path = tmp_path / "table.csv"
        path.write_text("\n".join(lines))
        return path

    return write


def test_json_holds_the_selected_fit_its_trace_and_its_predictions():
    found = as_json(HALD, "--stepwise", "--predict", "x2=50, x1=10", "--predict", "10,50,0,0")
    assert found["coefficients"] == approx({"const": 52.5773, "x1": 1.4683, "x2": 0.6623}, abs=5e-5)
    assert (found["r_squared"], found["f"]) == approx((0.978678, 229.504), rel=3e-6)
    assert found["p"] == approx(4.4066e-9, rel=1e-4)
    assert [step["predictor"] for step in found["stepwise"]["steps"]] == ["x3", "x4"]
    assert [p["value"] for p in found["predictions"]] == approx([100.3729] * 2, abs=5e-5)
    assert found["residuals"][0]["interval"] == approx([-6.3953, 3.2473], abs=5e-5)


def test_tables_show_the_same_figures():
    printed = regress(HALD, "--stepwise", "--predict", "x1=10,x2=50")
    assert "y = 52.5773 + 1.46831 x1 + 0.66225 x2" in printed
    for figure in ("47.4834 to 57.6713", "229.504", "-6.39533 to 3.24732", "94.7688 to 105.977"):
        assert figure in printed


def test_selection_can_start_from_nothing():
    assert as_json(HALD, "--start", "none")["predictors"] == ["x1", "x4"]


@pytest.mark.parametrize(
    ("predictors", "files"),
    [("x1,x2,x3", {"residuals.png", "plane.png"}), ("x1", {"residuals.png"})],
)
def test_the_plane_takes_at_least_two_predictors(tmp_path, predictors, files):
    as_json(HALD, "--predictors", predictors, "--plots", tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == files


def test_every_awkward_column_gets_a_note(table):
    rows = ["ann,1,2,5,1", "bob,2,4,5,3", "cy,3,6,5,", "di,4,8,5,4", "ed,5,10,5,9"]
    found = as_json(table("name,x,double,five,y", *rows))
    assert found["notes"] == [
        "'name' holds no numbers and is not a predictor.",
        "Rows where 'y' is empty were left out: line 4.",
        "'x' is collinear with other predictors, and was dropped.",
        "'five' is constant, and was dropped.",
    ]
    assert [residual["line"] for residual in found["residuals"]] == [2, 3, 5, 6]


@pytest.mark.parametrize(
    ("rows", "note", "has_f"),
    [
        (["1,3", "2,5", "3,7", "4,9"], "The fit is exact", False),
        (["1,3", "1,5", "1,4"], "No predictor is left", False),
        (["1,3", "2,9", "3,7"], "Residuals have no intervals", True),
    ],
)
def test_a_figure_that_does_not_exist_is_explained(table, rows, note, has_f):
    file = table("x,y", *rows)
    assert (as_json(file)["f"] is not None) == has_f
    assert note in regress(file)


def test_column_names_are_printed_as_they_are(table):
    printed = regress(table("[/b] :cat:,y", "1,3", "2,9", "3,7", "4,8"), "--stepwise")
    assert "[/b] :cat:" in printed


def test_piped_output_keeps_a_wide_row_on_one_line(table):
    name = "household_income_" * 5
    printed = regress(table(f"{name},y", "1,3", "2,9", "3,7", "4,8"))
    assert f"y = 3.5 + 1.3 {name}\n" in printed
    assert [name, "1.3"] in [line.split()[:2] for line in printed.splitlines()]


def test_a_long_table_shows_its_largest_residuals(table):
    printed = regress(table("x,y", *(f"{n},{7777 if n == 90 else n}" for n in range(100))))
    assert "7777" in printed
    assert "50 largest of 100 residuals" in printed


def test_text_among_numbers_is_named(table):
    with pytest.raises(Failure, match="weight") as failure:
        regress(table("weight,y", "1,3", "heavy,9", "3,7", "4,8"))
    assert "heavy" in str(failure.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--predictors", "x1,x9"], "'x9' is not one of the columns x1, x2, x3, x4, y"),
        (["--predictors", "x1,y"], "'y' cannot be both"),
        (["--predict", "x1=10"], "needs a value for 'x2'"),
        (["--predict", "10,50"], "write it like x1=1.5,x2=1.5,x3=1.5,x4=1.5"),
        (["--predict", "nan,1,1,1"], "cannot predict at nan for 'x1'"),
        (["--alpha", "0.95"], "alpha must be"),
        (["--plots", HALD], "cannot write to the folder"),
    ],
)
def test_a_slip_in_the_options_is_named(options, message):
    with pytest.raises(Failure, match=message):
        regress(HALD, *options)
