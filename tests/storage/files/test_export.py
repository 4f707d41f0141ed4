import csv
import subprocess
import sys
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from model.money import MAX_MINOR, Money
from storage.files import Record, read_statement, write_csv, write_xlsx

DAY = date(2026, 1, 15)

texts = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]), max_size=20) | st.lists(
    st.sampled_from([*"=+-@'\",;|\t\n\r ", "ATM", "salary", "<r>", "</r>", "_x000D_", "1"])
).map(lambda parts: "".join(parts[:12]))
money = st.builds(Money, st.integers(-MAX_MINOR, MAX_MINOR), st.sampled_from(["USD", "JPY", "KWD"]))
records = st.builds(
    Record,
    st.dates(date(1970, 1, 1), date(2099, 12, 31)),
    money,
    texts,
    texts,
    st.none() | money,
    st.none() | st.decimals("0.000001", "99999", places=6),
    st.booleans(),
    texts,
    st.sampled_from(["", "bill", "plan", "lump"]),
    st.none() | st.dates(),
)


def as_csv(expenses):
    out = StringIO(newline="")
    write_csv(expenses, out)
    return out.getvalue().encode()


@pytest.mark.parametrize("write", [as_csv, write_xlsx])
@given(expenses=st.lists(records, max_size=4))
@example(expenses=[Record(DAY, Money(4750, "KWD"), "Transfer", "<r>a</r>")])
@example(expenses=[Record(DAY, Money(-1, "USD"), "/", "a\n!Type:Bank\n<OFX>")])
@example(expenses=[Record(DAY, Money(1, "USD"), "", "a;b;c;d;e;f;g;h;i;j;k;l;m\n" * 9)])
def test_an_export_reads_back_to_the_same_expenses(write, expenses):
    statement = read_statement(write(expenses))
    assert not any(row.skip for row in statement.rows)
    assert expenses == [
        Record(row.day, Money.of(row.amount, row.currency), row.category, row.note, *row[9:])
        for row in statement.rows
    ]


def test_csv_begins_with_the_plain_columns_and_holds_no_formula():
    text = as_csv([Record(DAY, Money(-450, "EUR"), "Food", "=1+1")]).decode()
    header, row = csv.reader(StringIO(text))
    assert header[:5] == ["date", "amount", "currency", "category", "note"]
    assert row[:5] == ["2026-01-15", "-4.50", "EUR", "Food", "'=1+1"]


def test_xlsx_holds_no_formula():
    with ZipFile(BytesIO(write_xlsx([Record(DAY, Money(1, "EUR"), "", "=1+1")]))) as book:
        sheet = book.read("xl/worksheets/sheet1.xml")
    assert b"<t>=1+1</t>" in sheet and b"<f>" not in sheet


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, storage.files; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"babel", "chardet", "python_calamine", "pyzipper", "xlrd", "xlsxwriter"} & {*loaded}
