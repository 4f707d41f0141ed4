from decimal import Decimal

import pytest

from storage.files import Fault, Problem, Unclear
from storage.files.figures import number


def table(*amounts):
    return "date;amount;category\n" + "".join(f"2026-01-15;{amount};Food\n" for amount in amounts)


@pytest.mark.parametrize(
    ("cell", "mark", "value"),
    [
        ("-$1,234.50", "point", "-1234.50"),
        ("(12,50 €)", "comma", "-12.50"),
        ("1\N{NO-BREAK SPACE}234,5-", "comma", "-1234.5"),
        ("CHF 1'250.-", "point", "1250"),
        ("Rs.1,26,000", "point", "126000"),
        ("−４．５", "point", "-4.5"),
        ("1.25E+02", "point", "125"),
        ('="4.50"', "point", "4.50"),
    ],
)
def test_spellings(cell, mark, value):
    assert number(cell, mark) == Decimal(value)


@pytest.mark.parametrize("cell", ["", "NaN", "inf", "#REF!", "about 5", "4,50", "1.2.3", "--5"])
def test_what_is_no_number(cell):
    assert number(cell, "point") is None


def test_one_number_format_a_file(read):
    statement = read(table("12,50", "4.000", "3,20", "7.25"))
    assert [row.amount for row in statement.rows] == [Decimal("12.5"), 4000, Decimal("3.2")]
    assert statement.problems == [Problem(5, Fault.AMOUNT, "7.25")]


def test_three_digits_after_a_point_are_asked_about(read, net):
    with pytest.raises(Unclear) as unclear:
        read(table("5", "4.750"))
    assert unclear.value.args == ("decimal", 3, "4.750")
    assert net(read(table("4.750"), decimal="comma")) == 4750


@pytest.mark.parametrize(("currency", "value"), [("KWD", "4.75"), ("JPY", "4750")])
def test_the_currency_can_settle_the_mark(read, net, currency, value):
    statement = read(table("4.750"), currency=currency)
    assert net(statement) == Decimal(value)
    assert statement.assumed.decimal


def test_an_amount_that_no_ledger_holds_is_reported(read):
    assert read(table("1", "1e30")).problems == [Problem(3, Fault.AMOUNT, "1e30")]


@pytest.mark.parametrize(("ledger", "currency"), [("CAD", "CAD"), ("EUR", "USD"), (None, None)])
def test_a_dollar_is_the_ledgers_if_it_can_be(read, ledger, currency):
    assert read(table("$4.50"), currency=ledger).currency == currency


def test_an_unknown_currency_is_reported(read):
    statement = read("date,amount,currency\n2026-01-15,1,eur\n2026-01-15,2,BTC\n")
    assert (statement.currency, statement.problems) == ("EUR", [Problem(3, Fault.CURRENCY, "BTC")])
