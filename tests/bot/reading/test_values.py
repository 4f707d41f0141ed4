from datetime import date, time
from decimal import Decimal

import pytest

from bot.reading import Context, read_amount, read_currency, read_day, read_rate, read_time
from model.money import Money

CONTEXT = Context(date(2026, 4, 2), "USD")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2,000", Money(200000, "USD")),
        ("2 000", Money(200000, "USD")),
        ("about 1.5k.", Money(150000, "USD")),
        ("12+8", Money(2000, "USD")),
        ("€4,50", Money(450, "EUR")),
        ("两千", Money(200000, "USD")),
        ("五", Money(500, "USD")),
        ("five", Money(500, "USD")),
        ("-5", Money(-500, "USD")),
        ("0", Money(0, "USD")),
        ("coffee 4.50", None),
        ("¥500", None),
        ("1/0", None),
        ("", None),
    ],
)
def test_an_amount_stands_alone(text, expected):
    assert read_amount(text, CONTEXT) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("yesterday", date(2026, 4, 1)),
        ("sat", date(2026, 3, 28)),
        ("28 March", date(2026, 3, 28)),
        ("3/2", date(2026, 2, 3)),
        ("28.3.", date(2026, 3, 28)),
        ("15", date(2026, 3, 15)),
        ("the 1st", date(2026, 4, 1)),
        ("3月28日", date(2026, 3, 28)),
        ("31 February", None),
        ("last week", None),
        ("coffee 3 yesterday", None),
    ],
)
def test_a_day_stands_alone(text, expected):
    assert read_day(text, CONTEXT) == expected


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (time(21), ["21:00", "21", "9pm", "9 PM", "at 9 p.m.", "21h", "晚上9点", "２１：００"]),
        (time(21, 30), ["21.30", "2130", "9:30pm", "21h30", "晚上九点半", "21点30分"]),
        (time(0), ["0:00", "24:00", "12am", "midnight", "晚上12点"]),
        (time(12), ["12pm", "noon", "中午12点"]),
        (time(11), ["11", "11am", "中午11点"]),
        (None, ["25:00", "9:75", "13pm", "Berlin", "+2", "UTC+3", "9.5", ""]),
    ],
)
def test_a_time_of_day(expected, spellings):
    assert {text: read_time(text) for text in spellings} == dict.fromkeys(spellings, expected)


@pytest.mark.parametrize(
    ("text", "current", "expected"),
    [
        ("eur", "USD", "EUR"),
        ("TRY", "USD", "TRY"),
        ("€", "USD", "EUR"),
        ("Swiss francs", "USD", "CHF"),
        ("人民币", "USD", "CNY"),
        ("$", "CAD", "CAD"),
        ("$", "EUR", "USD"),
        ("kr", "USD", None),
        ("XYZ", "USD", None),
    ],
)
def test_a_currency_by_code_symbol_or_name(text, current, expected):
    assert read_currency(text, current) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1.085", "1.085"), ("1,08", "1.08"), ("0,007", "0.007"), ("16,000", "16000")],
)
def test_a_rate_keeps_its_decimals(text, expected):
    assert read_rate(text) == Decimal(expected)


@pytest.mark.parametrize("text", ["0", "-1", "coffee 4.50", "1e5", "NaN", "9" * 20, ""])
def test_what_is_no_rate(text):
    assert read_rate(text) is None
