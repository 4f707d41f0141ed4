"""The word tables in languages/, merged: people mix languages, so all of them apply at once."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = Path(__file__).parent / "languages"

# What a word can mean, each with a value: "may" is {"month": 5}, "and" is {"joiner": 1}.
Senses = dict[str, int]


@cache
def _tables() -> list[dict[str, Any]]:
    return [tomllib.loads(path.read_text("utf-8")) for path in sorted(LANGUAGES.glob("*.toml"))]


def _section(name: str) -> Iterator[tuple[str, Any]]:
    for table in _tables():
        yield from table.get(name, {}).items()


def _split(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split()]


def listed(section: str) -> Iterator[tuple[str, str]]:
    """Each word of a section, with the heading that it stands under."""
    return ((word, heading) for heading, words in _section(section) for word in _split(words))


def patterns(kinds: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each phrase pattern of these kinds, with its kind."""
    for kind, written in _section("phrases"):
        if kind in kinds:
            yield from ((pattern, kind) for pattern in written)


@cache
def currencies() -> dict[str, tuple[str, ...]]:
    """The ISO codes that each symbol, code or name may stand for."""
    codes: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for word, heading in (*listed("symbols"), *listed("currencies")):
        codes[word].update(dict.fromkeys(heading.split()))
    for word, _ in listed("codes"):
        codes[word][word.upper()] = None
    return {word: tuple(found) for word, found in codes.items()}


@cache
def keywords() -> dict[str, str]:
    """The default category that each thing or shop suggests."""
    return dict([*listed("keywords"), *listed("shops")])


def category_of(word: str) -> str | None:
    """Like `keywords`, but for `coffees` as well as `coffee`."""
    stems = (word.removesuffix(ending) for ending in ("", *endings("inflected")))
    return next(filter(None, map(keywords().get, stems)), None)


@cache
def vocabulary() -> dict[str, Senses]:
    words: defaultdict[str, Senses] = defaultdict(dict)
    for word, sense in listed("words"):
        words[word][sense] = 1
    for sense, by_value in _section("values"):
        for value, spellings in by_value.items():
            for word in _split(spellings):
                words[word][sense] = int(value)
    for word in currencies():
        words[word]["currency"] = 1
    for word, _ in (*listed("symbols"), *listed("codes")):
        words[word]["symbol"] = 1
    for word, _ in listed("shops"):
        words[word]["shop"] = 1
    for word in filter(category_of, [*keywords(), *words]):
        words[word]["keyword"] = 1
    for word, senses in words.items():
        if "keyword" in senses or "name" in senses or any(char.isalpha() for char in word):
            senses["word"] = 1
    return dict(words)


@cache
def endings(kind: str) -> tuple[str, ...]:
    return tuple(ending for ending, heading in listed("endings") if heading == kind)
