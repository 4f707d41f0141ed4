from decimal import Decimal

import pytest

from storage.files import Fault, Problem, Refusal, Unreadable, read_statement

ROWS = [["Date", "Description", "Amount"], ["2026-01-15", "Café Müller", "-4.50"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("|", "\n")]
)
def test_encodings_and_dialects(encoding, separator, end):
    (row,) = read_statement(end.join(map(separator.join, ROWS)).encode(encoding)).rows
    assert (row.line, row.amount, row.note) == (2, Decimal("4.50"), "Café Müller")


def test_titles_units_repeated_headers_and_totals_are_passed_over(read):
    statement = read("""
        My account
        Currency:,EUR

        Date,Description,Amount
        ,,€
        2026-01-15,Total,-40.00
        Date,Description,Amount
        2026-01-16,Bakery,-2.00
        ,Total,-42.00
        2 rows
    """)
    assert [(row.line, row.note) for row in statement.rows] == [(6, "Total"), (8, "Bakery")]
    assert (statement.currency, statement.problems) == ("EUR", [])


def test_a_quoted_line_break_is_one_note_and_later_lines_keep_their_numbers(read):
    statement = read('date,amount,note\n2026-01-15,1,"two\nlines"\n2026-02-30,2,x\n')
    assert [row.note for row in statement.rows] == ["two\nlines"]
    assert statement.problems == [Problem(4, Fault.DATE, "2026-02-30")]


def test_a_quote_left_open_swallows_no_rows(read, net):
    assert net(read('date,amount,note\n2026-01-15,1,"pizza\n2026-01-16,2,bus\n')) == 3


@pytest.mark.parametrize("row", ["2026-01-16,4,50,Food,", "2026-01-16,4.50,Food,tea, cake"])
def test_a_row_with_a_stray_separator_is_reported(read, net, row):
    statement = read(f"date,amount,category,note\n2026-01-15,1,Food,\n{row}\n")
    assert net(statement) == 1
    assert [problem[:2] for problem in statement.problems] == [(3, Fault.CELLS)]


def test_a_missing_amount_is_reported(read):
    statement = read("date,amount,category\n2026-01-15,,Food\n")
    assert statement.problems == [Problem(2, Fault.AMOUNT, "")]


def test_a_long_id_beside_unnamed_amounts(read, net):
    assert net(read(f"2026-01-15,{'7' * 40},-4.50,Bus\n")) == Decimal("4.50")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", Refusal.NO_TABLE),
        ("Dear customer,\nthank you.\n", Refusal.NO_TABLE),
        ("amount,note\n4.50,bus\n", Refusal.NO_DATES),
        ("date,a,b\n2026-01-15,4.50,7.25\n2026-01-16,1.10,3.05\n", Refusal.NO_AMOUNTS),
        ("%PDF-1.7\n", Refusal.DOCUMENT),
    ],
)
def test_refusals(read, text, reason):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    assert refusal.value.reason is reason
