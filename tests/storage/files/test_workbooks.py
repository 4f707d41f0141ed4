from datetime import date
from decimal import Decimal
from io import BytesIO
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from storage.files import Fault, Problem, Refusal, Unreadable, read_statement, workbooks

HEADER = ["Date", "Category", "Amount", "Comment"]


def xlsx(corner=(0, 0), stray=None, **sheets):
    out = BytesIO()
    with Workbook(out, {"default_date_format": "yyyy-mm-dd", "nan_inf_to_errors": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(corner[0] + index, corner[1], row)
            if stray:
                sheet.write(*stray, "x")
    return out.getvalue()


def reason(data):
    with pytest.raises(Unreadable) as refusal:
        read_statement(data)
    return refusal.value.reason


def test_every_sheet_with_a_table_is_read_and_its_name_gives_the_direction(net):
    day = date(2026, 1, 15)
    data = xlsx(
        Notes=[["Kept by Jane"]],
        Expenses=[HEADER, [day, "Food", 4.125], [day, "Food", "2,50"]],
        Income=[HEADER, [day, "Tutoring", 80]],
    )
    assert net(read_statement(data)) == Decimal("6.625")


def test_lines_are_the_sheets_own_row_numbers():
    rows = [HEADER, ["2026-01-15", "Food", 1], ["2026-01-15", "Food", float("nan")]]
    assert read_statement(xlsx((3, 2), A=rows)).problems == [Problem(6, Fault.AMOUNT, "#NUM!")]


def test_xls():
    (row,) = read_statement(Path(__file__).with_name("one_expense.xls").read_bytes()).rows
    assert (row.day, row.amount, row.note) == (date(2026, 1, 2), Decimal("4.125"), "Café")


@pytest.mark.parametrize(
    "text",
    [
        "<table><tr><th colspan=2>Date<th>Amount<tr><td>2026-01-15<td><td>-4,50&nbsp;€</table>",
        """<?xml version="1.0"?><Workbook><Table>
        <Row><Cell><Data>Date</Data></Cell><Cell ss:Index="3"><Data>Amount</Data></Cell></Row>
        <Row><Cell><Data>2026-01-15T00:00:00.000</Data></Cell><Cell/>
        <Cell><Data ss:Type="Number">-4.500</Data></Cell></Row></Table></Workbook>""",
    ],
)
def test_markup_that_banks_call_xls(read, net, text):
    assert net(read(text)) == Decimal("4.5")


def test_a_far_cell_is_refused_before_the_sheet_is_filled_up_to_it():
    assert reason(xlsx(stray=(400_000, 16_000), A=[HEADER])) is Refusal.TOO_MANY_CELLS
    assert reason(xlsx(stray=(600_000, 0), A=[HEADER])) is Refusal.TOO_MANY_ROWS


def test_the_unpacked_size_has_a_cap(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED", 1000)
    assert reason(xlsx(A=[HEADER])) is Refusal.UNPACKS_TOO_LARGE


def test_a_workbook_cut_short():
    assert reason(xlsx(A=[HEADER])[:900]) is Refusal.DAMAGED
