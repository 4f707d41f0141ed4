from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.bills import Bill, Instalment, Schedule, settled_by
from model.expense import Expense
from model.money import Money
from model.period import Period, Span


@pytest.mark.parametrize(
    ("major", "currency", "minor"),
    [("4.505", "USD", 451), ("-4.505", "USD", -451), ("1500", "JPY", 1500), ("1.234", "KWD", 1234)],
)
def test_money_is_counted_in_its_currencys_minor_unit(major, currency, minor):
    assert Money.of(Decimal(major), currency).minor == minor


@given(st.dates(date(1990, 1, 1), date(2090, 1, 1)), st.integers(1, 31))
def test_periods_cover_every_day_once(day, payday):
    period = Period.around(day, payday)
    assert day in period
    assert 28 <= period.length <= 31
    assert (period.previous.end, period.next.start) == (period.start, period.end)


def test_a_yearly_bill_of_29_february_keeps_its_day_in_leap_years():
    days = Schedule(date(2024, 2, 29), "year").within(Span(date(2027, 1, 1), date(2029, 1, 1)))
    assert list(days) == [date(2027, 2, 28), date(2028, 2, 29)]


@pytest.mark.parametrize(
    ("day", "amount", "note", "settles"),
    [
        (8, 1200_00, "Rent April", True),
        (2, 1250_00, "rent", True),
        (5, 1200_00, "", True),
        (15, 1200_00, "rent", True),
        (25, 1200_00, "rent", False),
        (15, 1200_00, "", False),
        (5, 2000_00, "rent a boat", False),
        (5, 40_00, "rent a bike", False),
        (5, 1200_00, "laptop", False),
    ],
)
def test_a_payment_settles_a_bill_by_its_name_size_and_day(day, amount, note, settles):
    first = date(2026, 4, 5)
    due = Instalment(Bill(1, "rent", 1200_00, "Housing", Schedule(first, "month")), first)
    assert bool(settled_by(Expense(date(2026, 4, day), amount, "Other", note), [due])) == settles
