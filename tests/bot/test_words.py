import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import bot
from bot.reply import pieces
from bot.words import CATALOGUES, LANGUAGES, money, speaking


def messages():
    """By parsing, since Babel's extractor misses a call inside an f-string."""
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
            if name in ("_", "N_") and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value
            elif name == "ngettext":
                yield node.args[0].value, node.args[1].value


def forms(text):
    return [text] if isinstance(text, str) else text


def fields(text):
    return {name for form in forms(text) for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_its_own_placeholders(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        catalogue = {message.id: message.string for message in read_po(file) if message.id}
    assert catalogue.keys() == set(messages()), "run `make catalogues`"
    for message, translation in catalogue.items():
        assert all(forms(translation)), message
        assert fields(translation) == fields(message), message
        assert forms(translation)[0].startswith("⚠️") == forms(message)[0].startswith("⚠️")


@pytest.mark.parametrize(
    ("language", "minor", "currency", "shown"),
    [
        ("en", 123_456_78, "USD", "$123,456.78"),
        ("en-IN", 123_456_00, "INR", "₹1,23,456"),
        ("zh-hans", 38_50, "CNY", "¥38.50"),
        ("xx-nonsense", -1500, "JPY", "-¥1,500"),
    ],
)
def test_money_follows_the_locale(language, minor, currency, shown):
    with speaking(language):
        assert money(minor, currency) == shown


def test_a_long_text_is_cut_between_lines_and_counted_as_telegram_counts():
    assert list(pieces("ab\ncd\n😀😀😀", 5)) == ["ab", "cd", "😀😀", "😀"]
