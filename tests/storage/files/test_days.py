from datetime import date

import pytest

from storage.files import Fault, Problem, Unclear


def table(*dates):
    return "date;amount;category\n" + "".join(f"{day};4.50;Food\n" for day in dates)


def days(statement):
    return [row.day for row in statement.rows]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-03-14", "2026/3/14 9:05", "2026年3月14日", "20260314", "14032026", "46095"),
        *("14.03.26", "3/14/2026 9:05:00 PM", "09:05 14/03/2026", "2026-03-14T23:30:00-05:00"),
        *("14-Mar-26", "Sat, March 14th, 2026", "14 März 2026", "14 de marzo de 2026"),
    ],
)
def test_spellings(read, cell):
    assert days(read(table(cell))) == [date(2026, 3, 14)]


def test_one_row_proves_the_order_for_all_whatever_was_chosen(read):
    statement = read(table("01/02/2026", "13/02/2026"), dates="mdy")
    assert days(statement) == [date(2026, 2, 1), date(2026, 2, 13)]
    assert statement.assumed.dates is None


def test_an_open_order_is_asked_about(read):
    with pytest.raises(Unclear) as unclear:
        read(table("01/01/2026", "01/02/2026"))
    assert unclear.value.args == ("dates", 3, "01/02/2026")
    assert days(read(table("01/02/2026"), dates="mdy")) == [date(2026, 1, 2)]


def test_rows_that_contradict_each_other_are_asked_about(read):
    mixed = table("13/02/2026", "02/14/2026")
    with pytest.raises(Unclear):
        read(mixed)
    assert read(mixed, dates="dmy").problems == [Problem(3, Fault.DATE, "02/14/2026")]


@pytest.mark.parametrize("text", [table("01.02.2026"), "Fecha;Importe\n01/02/2026;-4,50\n"])
def test_a_convention_is_named_as_assumed(read, text):
    statement = read(text)
    assert (days(statement), statement.assumed.dates) == ([date(2026, 2, 1)], "dmy")


def test_a_short_year_may_come_first(read):
    assert days(read(table("26/01/05", "26/01/27"))) == [date(2026, 1, 5), date(2026, 1, 27)]


def test_utc_becomes_the_ledgers_day_without_changing_the_identity(read):
    text = table("2026-03-14T22:30:00Z")
    (local,), (written,) = read(text, zone="Asia/Tokyo").rows, read(text).rows
    assert (local.day, local.identity) == (date(2026, 3, 15), written.identity)
