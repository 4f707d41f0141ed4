import pytest

from bot.reading.categories import DEFAULTS, default_named, guess_category
from bot.reading.tables import keywords
from bot.words import LANGUAGES, translations


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("2 Coffees", "Eating out"),
        ("sandwiches", "Eating out"),
        ("Uber Eats", "Eating out"),
        ("uber to the airport", "Transport"),
        ("dog food", "Family and pets"),
        ("gas bill", "Utilities"),
        ("CARD PAYMENT TO TESCO STORES 2041", "Groceries"),
        ("🚕", "Transport"),
        ("和朋友吃火锅", "Eating out"),
        ("花园的电费", "Utilities"),
        ("business cards", None),
        ("", None),
    ],
)
def test_a_note_suggests_a_category(note, expected):
    assert guess_category(note) == expected


def test_every_default_but_the_last_has_keywords_and_no_other_category_does():
    assert set(keywords().values()) == DEFAULTS.keys() - {"Other"}


def test_every_keyword_is_found_in_a_note():
    assert {word: guess_category(word) for word in keywords()} == keywords()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_default_is_known_by_its_name_in_every_language(language):
    assert [default_named(translations(language).gettext(name)) for name in DEFAULTS] == [*DEFAULTS]


def test_a_name_may_be_spaced_and_cased_freely():
    assert default_named("eating_OUT") == "Eating out"
    assert default_named("Family & pets") == "Family and pets"
    assert default_named("coffee") is None
