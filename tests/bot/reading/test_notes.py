from datetime import date

import pytest

from bot.reading import MAX_ENTRIES, MAX_TEXT, Context, Reason, Refusal, read
from model.expense import MAX_NOTE

CONTEXT = Context(date(2026, 4, 2), "USD")


def only_entry(text):
    (entry,) = read(text, CONTEXT).entries
    return entry


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("my_usb *new* cable <2m> & plug 8", "my_usb *new* cable <2m> & plug"),
        ("8 *new*  Cable_", "*new*  Cable_"),
        ("I spent 20 on groceries yesterday.", "groceries"),
        ("bought a lamp for $35 at IKEA", "a lamp at IKEA"),
        ("paid for lunch 12", "lunch"),
        ("lunch: 12 (yesterday)", "lunch"),
        ("taxi at 23:40 18", "taxi at 23:40"),
        ("check in 20", "check in"),
        ("İZMİR köfte 9", "İZMİR köfte"),
        ("👨‍👩‍👧 zoo 30", "👨‍👩‍👧 zoo"),
        ("पानी 20", "पानी"),
        ("我昨天打车花了３８元。", "打车"),
        ("12.50", ""),
    ],
)
def test_a_note_is_the_rest_as_typed(text, note):
    assert only_entry(text).note == note


@pytest.mark.parametrize(
    ("text", "note", "tag"),
    [
        ("taxi 20 #Work_trip", "taxi", "Work_trip"),
        ("#出差 打车45", "打车", "出差"),
        ("#work taxi 20 #late", "taxi #late", "work"),
        ("C# book 30", "C# book", None),
        ("bus #42 3", "bus #42", None),
    ],
)
def test_the_first_tag_leaves_the_note(text, note, tag):
    entry = only_entry(text)
    assert (entry.note, entry.tag) == (note, tag)


def test_each_expense_keeps_its_own_note_and_tag():
    entries = read("1. fish and chips 9 #out\n2. milk, eggs 4, bus 2", CONTEXT).entries
    assert [(entry.note, entry.tag) for entry in entries] == [
        ("fish and chips", "out"),
        ("milk, eggs", None),
        ("bus", None),
    ]


def test_a_refusal_quotes_the_offending_piece():
    assert read("Desk 1,23.4", CONTEXT) == Refusal(Reason.BAD_AMOUNT, "1,23.4")
    assert read("tea 2 30 Feb", CONTEXT) == Refusal(Reason.BAD_DATE, "30 Feb")


def test_limits():
    assert len(only_entry("x" * MAX_NOTE + " 5").note) == MAX_NOTE
    assert read("x" * (MAX_NOTE + 1) + " 5", CONTEXT).reason == Reason.TOO_LONG
    assert read("tea 5" + " " * MAX_TEXT, CONTEXT).reason == Reason.TOO_LONG
    assert len(read("tea 5\n" * MAX_ENTRIES, CONTEXT).entries) == MAX_ENTRIES
    assert read("tea 5\n" * (MAX_ENTRIES + 1), CONTEXT).reason == Reason.TOO_MANY
