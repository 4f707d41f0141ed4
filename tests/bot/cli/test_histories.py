from datetime import date
from io import StringIO

import pytest
import pyzipper

from bot.cli.failure import Failure
from bot.cli.histories import load_history, load_table, read_file
from model.expense import Expense
from storage.files import Choices


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / "table.csv"
        path.write_text(text, "utf-8")
        return path

    return write


def test_a_history_is_spending_in_one_currency_and_says_what_it_left_out(file, capsys):
    path = file(
        "Date,Description,Amount,Currency\n2026-01-16,Bus,-2.80,EUR\n2026-01-15,Tea,-3.00,EUR\n"
        "2026-01-17,Salary,900,EUR\n2026-01-18,Taxi,-9.00,USD\n2026-01-32,Bun,-1.00,EUR\n"
    )
    tea, bus = (
        Expense(date(2026, 1, 15), 300, "", "Tea"),
        Expense(date(2026, 1, 16), 280, "", "Bus"),
    )
    assert load_history(path) == ([tea, bus], "EUR")
    warnings = capsys.readouterr().err
    assert "Line 6" in warnings and "not in EUR: 1" in warnings


@pytest.mark.parametrize(
    ("rows", "flag"),
    [
        ("01/02/2026,4\n", "--dates"),
        ("2026-01-15,4\n2026-01-15,-5\n", "--expenses"),
        ("2026-01-15,4.750\n", "--decimal"),
    ],
)
def test_an_open_question_names_its_line_and_flag(file, rows, flag):
    with pytest.raises(Failure, match=f"Line 2 .*{flag}"):
        load_history(file("date,amount\n" + rows))


def test_a_missing_file(tmp_path):
    with pytest.raises(Failure, match=r"cannot read .*No such file"):
        load_history(tmp_path / "absent.csv")


def test_a_zips_password_comes_on_standard_input(tmp_path, monkeypatch):
    path = tmp_path / "locked.zip"
    with pyzipper.AESZipFile(path, "w", encryption=pyzipper.WZ_AES) as archive:
        archive.setpassword(b"123456")
        archive.writestr("a.csv", "date,amount\n2026-01-15,4\n")
    monkeypatch.setattr("sys.stdin", StringIO("123456\n"))
    assert len(read_file(path, Choices()).rows) == 1
    with pytest.raises(Failure, match="standard input"):
        read_file(path, Choices())


def test_a_table_of_numbers_in_any_spelling(file):
    table = load_table(file("Heat\n\nx;y;y\n;cal;\n1,5;1.200;3\n\n(2);;4\nTotal;1.200;7\n"))
    assert (table.header, table.lines) == (["x", "y", "y (2)"], [5, 7])
    assert (table.numbers("x"), table.numbers("y")) == ([1.5, -2], [1200, None])


def test_three_decimals_between_commas_are_decimals(file):
    assert load_table(file("x,y\n1.234,2\n")).numbers("x") == [1.234]
    with pytest.raises(Failure, match="--decimal"):
        load_table(file("x;y\n1.234;2\n"))


def test_text_among_numbers_names_its_column_and_line(file):
    with pytest.raises(Failure, match="line 3: 'n/a' in the column 'y'"):
        load_table(file("x,y\n1,2\n3,n/a\n")).numbers("y")


def test_a_row_with_too_many_cells_is_refused(file):
    with pytest.raises(Failure, match="line 4: more cells"):
        load_table(file("x,y\n1,2\n3,4\n5,6,7\n"))
