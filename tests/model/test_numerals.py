from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from model.numerals import from_chinese, from_digits, from_words


@pytest.mark.parametrize("locale", ["en", "de", "fr", "en_IN", "ru", "ar_EG", "zh"])
@given(st.decimals(0, 10**12, places=2))
def test_what_babel_writes_in_any_locale_reads_back(locale, number):
    assert from_digits(format_decimal(number, locale=locale, numbering_system="default")) == number


@pytest.mark.parametrize(
    ("text", "places", "expected"),
    [
        ("1.250", 2, "1250"),
        ("1,250", 0, "1250"),
        ("1.250", 3, "1.25"),
        ("0.250", 2, "0.25"),
        ("1’450.50", 2, "1450.50"),
        ("1,250,000", 3, "1250000"),
        ("१२,३४,५६७", 2, "1234567"),
        ("４．５", 2, "4.5"),
    ],
)
def test_three_digits_after_a_lone_mark_are_thousands_unless_usual(text, places, expected):
    assert from_digits(text, places) == Decimal(expected)


@pytest.mark.parametrize("text", ["", ".", "23,45.60", "1.2.3", "1,234,56", "1,234.567,8", "1e3"])
def test_marks_that_make_no_number(text):
    assert from_digits(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("零", "0"),
        ("十八", "18"),
        ("一百零五", "105"),
        ("两百五", "250"),
        ("1万2", "12000"),
        ("1.2万", "12000"),
        ("三十万零五百", "300500"),
        ("一亿二千万", "120000000"),
        ("壹佰贰拾", "120"),
        ("三点五", "3.5"),
        ("零点五万", "5000"),
    ],
)
def test_chinese_numerals(text, expected):
    assert from_chinese(text) == Decimal(expected)


@pytest.mark.parametrize("text", ["", "万", "二三十", "五一", "十百", "一百200", "三点"])
def test_what_is_no_chinese_numeral(text):
    assert from_chinese(text) is None


def test_number_words_add_up_only_in_order():
    assert from_words([2, 1000, 3, 100, 40, 5]) == 2345
    assert from_words([12, 100]) == 1200
    assert from_words([4, 50]) is None
