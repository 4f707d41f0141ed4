"""The words of statements, from languages/: what a header names and what a row's words mean."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any

from storage.files.text import fold

LANGUAGES = Path(__file__).parent / "languages"
_UNSPACED = re.compile("[\u1100-\u11ff\u3040-\u9fff]")  # scripts without spaces between words


class Field(StrEnum):
    """What a column holds."""

    DATE = auto()
    POSTED = auto()  # a later date, which stands in where the first is empty
    AMOUNT = auto()
    DEBIT = auto()
    CREDIT = auto()
    FEE = auto()  # charged on top of the amount
    BALANCE = auto()
    CURRENCY = auto()
    DIRECTION = auto()
    TYPE = auto()
    STATUS = auto()
    CATEGORY = auto()
    PAYEE = auto()
    DESCRIPTION = auto()  # the bank's own text, which stands in for a missing payee
    MEMO = auto()  # the user's own text, which is added to the payee
    ACCOUNT = auto()
    ID = auto()
    OTHER = auto()  # known to be none of these
    # Our own export's columns.
    ORIGINAL_AMOUNT = auto()
    ORIGINAL_CURRENCY = auto()
    RATE = auto()
    OUTSIDE = auto()
    AUTHOR = auto()
    ROLE = auto()
    RATE_DATE = auto()


class Sense(StrEnum):
    """What a word says about its row."""

    OUT = auto()
    IN = auto()
    PURCHASE = auto()
    EXPENSE = auto()  # a tracker's type for all spending
    GOODS = auto()  # a category of spending
    VAGUE = auto()  # a category that holds spending and income alike
    REFUND = auto()
    INCOME = auto()  # whichever way the amount is signed: salary
    REWARD = auto()  # income if money comes in: interest
    RECEIPT = auto()  # a tracker's type for all that comes in, refunds included
    PAYMENT = auto()  # a repayment if it comes into a card's account
    THANKS = auto()  # how a card's statement words a repayment
    REPAYMENT = auto()
    TRANSFER = auto()  # between the user's own accounts
    PEOPLE = auto()  # a transfer to anyone
    SAVINGS = auto()
    SAVER = auto()  # savings if the row is a transfer, though it may be part of a bank's name
    CASH = auto()
    EXCHANGE = auto()
    FEES = auto()
    PENDING = auto()
    CANCELLED = auto()
    CORRECTION = auto()
    TOTAL = auto()


Senses = frozenset[Sense]
NOTHING: Senses = frozenset()


@cache
def _languages() -> list[dict[str, Any]]:
    paths = sorted(LANGUAGES.glob("*.toml"), key=lambda path: (path.stem != "en", path.stem))
    return [tomllib.loads(path.read_text("utf-8")) for path in paths]


def listed(words: str) -> list[str]:
    return [fold(word) for word in words.split(",")]


def _entries(section: str) -> Iterator[tuple[str, str]]:
    for language in _languages():
        for heading, words in language.get(section, {}).items():
            yield from ((word, heading) for word in listed(words))


@cache
def headers() -> dict[str, tuple[Field, int, bool]]:
    """Each name's field, its rank among the field's names, and if its language puts days first."""
    names: dict[str, tuple[Field, int, bool]] = {}
    for language in _languages():
        for field, words in language["headers"].items():
            for rank, name in enumerate(listed(words)):
                names.setdefault(name, (Field(field), rank, language["day_first"]))
    return names


@cache
def labels(section: str) -> dict[str, Senses]:
    words: defaultdict[str, Senses] = defaultdict(frozenset)
    for word, sense in _entries(section):
        words[word] |= {Sense(sense)}
    return dict(words)


class Phrases:
    """Finds the phrases of a section anywhere in folded text, quickly where there are none."""

    def __init__(self, section: str) -> None:
        self._by_first_word: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._unspaced: dict[str, str] = {}
        for phrase, heading in _entries(section):
            if _UNSPACED.match(phrase):
                self._unspaced[phrase] = heading
            else:
                self._by_first_word[phrase.partition(" ")[0]].append((f" {phrase} ", heading))
        self._first_words = frozenset(self._by_first_word)
        self._anywhere = re.compile("|".join(sorted(self._unspaced, key=len, reverse=True)))

    def headings(self, folded: str) -> list[str]:
        found = []
        if not folded.isascii():
            found += [self._unspaced[phrase] for phrase in self._anywhere.findall(folded)]
        for word in self._first_words.intersection(folded.split()):
            padded = f" {folded} "
            found += [heading for phrase, heading in self._by_first_word[word] if phrase in padded]
        return found


phrases = cache(Phrases)


def senses_in(folded: str) -> Senses:
    found = phrases("phrases").headings(folded)
    if Sense.SAVER in found and Sense.PEOPLE in found:
        found.append(Sense.SAVINGS)
    return frozenset(map(Sense, found)) if found else NOTHING
