from datetime import date

import pytest

from bot.reading import read_period
from model.period import Period

TODAY = date(2026, 4, 2)  # a Thursday


def named(text, today=TODAY, payday=1):
    span, rest = read_period(text, today, payday)
    return f"{span.start} {span.last} {rest}".strip() if span else rest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("march", "2026-03-01 2026-03-31"),
        ("April", "2026-04-01 2026-04-30"),
        ("may", "2025-05-01 2025-05-31"),
        ("last april", "2025-04-01 2025-04-30"),
        ("last march", "2026-03-01 2026-03-31"),
        ("march last year", "2025-03-01 2025-03-31"),
        ("feb 2024", "2024-02-01 2024-02-29"),
        ("2025-11", "2025-11-01 2025-11-30"),
        ("11/2025", "2025-11-01 2025-11-30"),
        ("this month", "2026-04-01 2026-04-30"),
        ("last month", "2026-03-01 2026-03-31"),
        ("last quarter", "2026-01-01 2026-03-31"),
        ("year", "2026-01-01 2026-12-31"),
        ("last year", "2025-01-01 2025-12-31"),
        ("2025", "2025-01-01 2025-12-31"),
        ("last week", "2026-03-23 2026-03-29"),
        ("last 7 days", "2026-03-27 2026-04-02"),
        ("yesterday", "2026-04-01 2026-04-01"),
        ("28 March", "2026-03-28 2026-03-28"),
        ("2026-03-15", "2026-03-15 2026-03-15"),
        ("january to march", "2026-01-01 2026-03-31"),
        ("march to may", "2026-03-01 2026-05-31"),
        ("Groceries march", "2026-03-01 2026-03-31 Groceries"),
        ("last month eating out", "2026-03-01 2026-03-31 eating out"),
        ("coffee in march", "2026-03-01 2026-03-31 coffee"),
        ("上个月", "2026-03-01 2026-03-31"),
        ("本月 咖啡", "2026-04-01 2026-04-30 咖啡"),
        ("十二月", "2025-12-01 2025-12-31"),
        ("2025年3月", "2025-03-01 2025-03-31"),
        ("去年", "2025-01-01 2025-12-31"),
        ("最近7天", "2026-03-27 2026-04-02"),
    ],
)
def test_a_period_is_told_from_the_rest(text, expected):
    assert named(text) == expected


@pytest.mark.parametrize("text", ["", "sun cream", "day care", "4.10", "月饼", "#food", "1900"])
def test_a_search_word_names_no_period(text):
    assert read_period(text, TODAY, 1) == (None, text)


def test_december_asked_for_in_january_is_last_december():
    assert named("december", today=date(2027, 1, 4)) == "2026-12-01 2026-12-31"


def test_a_payday_month_goes_by_the_month_that_it_begins_in():
    assert named("february", payday=25) == "2026-02-25 2026-03-24"
    assert named("last month", payday=25) == "2026-02-25 2026-03-24"
    assert named("2025", payday=25) == "2025-01-25 2026-01-24"


def test_this_month_by_name_is_the_running_period_until_payday():
    assert read_period("april", TODAY, 25) == (Period.around(TODAY, 25), "")
