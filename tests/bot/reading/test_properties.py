import sys
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import reading, words
from bot.reading import MAX_TEXT, Choice, Context, Entries, Entry, Refusal, read, read_amount
from bot.reading.results import MAX_READINGS
from bot.reading.tables import listed, vocabulary
from model.expense import EARLIEST_DAY, MAX_NOTE
from model.money import MAX_MINOR, Money

TODAY = date(2026, 4, 2)
CODES = [code.upper() for code, _ in listed("codes")]

grammar = sorted(word for word, senses in vocabulary().items() if "keyword" not in senses)
pieces = st.one_of(
    st.sampled_from(grammar),
    st.sampled_from(["coffee", "午饭", "(", ")", "\n", "#tag", "三十", "万", "零", "0", "2026"]),
    st.integers(0, 40).map(str),
    st.from_regex(r"[0-9]{1,4}[.,/:-][0-9]{1,3}", fullmatch=True),
)
spaced = st.tuples(pieces, st.sampled_from([" ", " ", ""])).map("".join)
texts = st.text() | st.lists(spaced, max_size=9).map("".join)
contexts = st.builds(
    Context,
    st.dates(date(2000, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["USD", "JPY", "KWD", "CNY"]),
    st.booleans(),
    st.booleans(),
)


@pytest.mark.parametrize("language", words.LANGUAGES)
@settings(max_examples=10)
@given(minor=st.integers(1, MAX_MINOR) | st.integers(1, 9999).map(lambda n: n * 1000))
def test_money_that_we_format_reads_back(language, minor):
    for currency in CODES:
        context, amount = Context(TODAY, currency), Money(minor, currency)
        with words.speaking(language):
            spent, refunded = words.money(minor, currency), words.money(-minor, currency)
        assert read(f"lunch {spent}", context) == Entries((Entry(amount, TODAY, "lunch"),))
        assert read_amount(refunded, context) == Money(-minor, currency)
        abroad = read(f"lunch {spent}", Context(TODAY, "EUR"))
        readings = abroad.readings if isinstance(abroad, Choice) else [abroad.entries]
        assert (Entry(amount, TODAY, "lunch"),) in readings


@pytest.mark.parametrize("language", words.LANGUAGES)
@given(ago=st.integers(0, 360), skeleton=st.sampled_from(["MMMd", "MMMEd", "yMMMd"]))
def test_a_day_that_we_format_reads_back(language, ago, skeleton):
    day = TODAY - timedelta(ago)
    with words.speaking(language):
        text = f"{words.dated(day, skeleton)} lunch 4.50"
    assert read(text, Context(TODAY, "USD")) == Entries((Entry(Money(450, "USD"), day, "lunch"),))


def assert_is_sound(result):
    if isinstance(result, Refusal):
        return
    readings = result.readings if isinstance(result, Choice) else [result.entries]
    assert 1 <= len(set(readings)) == len(readings) <= MAX_READINGS
    for entries in readings:
        assert 1 <= len(entries) <= reading.MAX_ENTRIES
        for entry in entries:
            assert 0 < abs(entry.amount.minor) <= MAX_MINOR
            assert entry.day >= EARLIEST_DAY
            assert len(entry.note) <= MAX_NOTE


def read_every_way(text, context):
    assert_is_sound(read(text, context))
    for function in (reading.is_chatter, reading.read_bill, read_amount, reading.read_day):
        function(text, context)
    reading.read_period(text, context.today, 25)
    reading.read_currency(text, context.currency)
    reading.read_rate(text)
    reading.read_time(text)


@settings(max_examples=300)
@given(texts, contexts)
def test_any_text_ends_in_entries_a_question_or_a_refusal(text, context):
    read_every_way(text, context)


def calls_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        read_every_way(text, Context(TODAY, "USD"))
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "piece",
    [
        "1 ",
        "1+",
        "(1",
        "1/2 ",
        "100 ",
        "tea 1.10, ",
        "1 may ",
        "sat ",
        "一万",
        "$1 ",
        "hundred and ",
    ],
)
def test_work_grows_in_step_with_length(piece):
    def filled(length):
        return piece * (length // len(piece))

    calls_to_read(piece)  # loads the tables
    assert calls_to_read(filled(MAX_TEXT // 4)) < 5 * calls_to_read(filled(MAX_TEXT // 16))
