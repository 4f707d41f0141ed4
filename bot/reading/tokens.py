"""Text to tokens: numbers, words and marks, each with its place and what it can mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from bot.reading.tables import Senses, category_of, endings, vocabulary
from model import numerals

HAN = "\u3400-\u9fff"  # written without spaces, so each character may begin a word
_DIGITS = "".join(numerals.CHINESE_DIGITS)
_SCALES = "".join(numerals.CHINESE_SCALES)
_LARGE = "".join(char for char, scale in numerals.CHINESE_SCALES.items() if scale > 10)
_LETTER = rf"(?:(?![{HAN}])[^\W\d_])"

_ATOM = re.compile(
    rf"""(?P<link>    (?:https?://|www\.)\S+ | (?<!\w)@[a-z]\w* )
       | (?P<word>    {_LETTER}+ (?:'{_LETTER}+)? )
       | (?P<chinese> \d+点\d(?=[元块])
                    | (?:\d+(?:\.\d+)?[{_LARGE}]+)+ 零?(?:\d+|[{_DIGITS}][{_DIGITS}{_SCALES}]*)?
                    | [{_DIGITS}十拾][{_DIGITS}{_SCALES}]* (?:点[{_DIGITS}]+(?:万|(?=[元块])))? )
       | (?P<number>  \d+ (?:(?:[.,']|，(?=\d{{3}}(?!\d)))\d+)* | (?<![\w.])\.\d+ | (?<!\S),\d+ )
       | (?P<tag>     (?<![a-z])\#(?=[^\W\d_])(?:[{HAN}]+|[\w-]+) )
       | (?P<mark>    [^ ] )""",
    re.VERBOSE,
)
_DATE_STAMP = re.compile(r"20[23]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")  # 20260330
_LETTER_OR_DIGIT_PAIR = re.compile(rf"{_LETTER}'?{_LETTER}|\d[.,]?\d")

# The slots of a phrase pattern that a whole number can fill.
_SLOTS = {
    "n": range(10_000),
    "day": range(1, 32),
    "mm": range(1, 13),
    "year": range(1900, 2200),
    "hour": range(25),
    "minute": range(60),
}


@dataclass(slots=True, eq=False)
class Token:
    key: str  # in lower case and with ASCII digits
    start: int
    end: int
    tight: bool  # no space parts it from the token before
    senses: Senses
    typed: str = ""

    @property
    def capitals(self) -> bool:
        return self.typed.isupper()


_BOUNDARIES = frozenset({"edge", "line", "separator", "joiner"})
_GRAMMAR = frozenset({"filler", "link", "verb", "cue", "lead", "joiner", "each", "apiece", "split"})


EDGE = Token("", 0, 0, False, {"edge": 1})


def at(tokens: Sequence[Token], index: int) -> Token:
    """A token, or EDGE before the first and after the last."""
    return tokens[index] if 0 <= index < len(tokens) else EDGE


def any_of(token: Token, *senses: str) -> bool:
    return not token.senses.keys().isdisjoint(senses)


def is_boundary(token: Token) -> bool:
    """Whether one expense may end, and another begin, here."""
    return not _BOUNDARIES.isdisjoint(token.senses)


def is_content(token: Token) -> bool:
    """Whether this word may say what was bought."""
    return "word" in token.senses and _GRAMMAR.isdisjoint(token.senses)


def is_plural(token: Token) -> bool:
    ends_so = token.key.endswith(endings("plural"))
    return ends_so and is_content(token) and not any_of(token, "singular", "shop")


def is_spaced_word(token: Token) -> bool:
    """Whether this is a word of a script that puts spaces around its numbers."""
    return "word" in token.senses and token.key.islower()


def blank(first: Token, last: Token, sense: str) -> Token:
    """One token in place of several whose meaning has been taken."""
    return Token("", first.start, last.end, first.tight, {sense: 1})


def fold(text: str) -> str:
    """Lower case and plain digits, one character for one, so that positions still hold."""
    return text.lower() if text.isascii() and text.isprintable() else "".join(map(_fold, text))


@lru_cache(maxsize=4096)
def _fold(char: str) -> str:
    if unicodedata.category(char) == "Cf":  # invisible, such as the marks of right-to-left text
        return " "
    return char if char in "\n，" else numerals.plain(char).lower()[0]


def tokenise(text: str) -> list[Token]:
    folded = fold(text)
    tokens: list[Token] = []
    position = 0
    while atom := _ATOM.search(folded, position):
        start, key, kind = atom.start(), atom[0], atom.lastgroup or ""
        if known := _known_word(folded, start, key):
            key, senses = known, vocabulary()[known]
        else:
            if kind == "chinese" and len(_known_word(folded, atom.end() - 1, key[-1])) > 1:
                key = key[:-1]  # the 千 of 5千克 belongs to the unit
            senses = _senses(kind, key)
        end = start + len(key)
        tight = start == position > 0 and folded[start - 1] != "\n"
        tokens.append(Token(key, start, end, tight, senses, text[start:end]))
        position = end
    return tokens


def _known_word(folded: str, start: int, atom: str) -> str:
    """The longest entry of the tables that stands whole at `start`, or ""."""
    for word in _words_by_opening().get(_opening(atom), ()):
        end = start + len(word)
        if folded.startswith(word, start) and not _LETTER_OR_DIGIT_PAIR.match(folded, end - 1):
            return word
    return ""


def _opening(atom: str) -> str:
    return atom[0] if atom[0] in numerals.CHINESE_DIGITS or atom[0] == "十" else atom


@cache
def _words_by_opening() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in sorted(vocabulary(), key=len, reverse=True):
        words[_opening(next(_ATOM.finditer(word))[0])].append(word)
    return dict(words)


@lru_cache(maxsize=1024)
def _senses(kind: str, key: str) -> Senses:
    if key.isdecimal():
        if _DATE_STAMP.fullmatch(key):
            return {"number": 1, "bare": 1, "stamp": 1}
        return {"number": 1, "bare": 1} | (_slots(int(key)) if len(key) <= 4 else {})
    if kind == "number":
        return {"number": 1, "dotted": 1} if key.replace(".", "").isdecimal() else {"number": 1}
    if kind == "chinese" and (value := numerals.from_chinese(key)) is not None:
        whole = _slots(int(value)) if value == int(value) else {}
        return {"number": 1, "chinese": 1} | whole
    if kind == "link":
        return {"address": 1}
    if kind == "tag":
        return {"tag": 1}
    if key == "\n":
        return {"line": 1}
    if category_of(key):
        return {"word": 1, "keyword": 1}
    is_word = unicodedata.category(key[0]).startswith(("L", "M", "So"))  # So: emoji
    return {"word": 1} if is_word else {}


def _slots(number: int) -> Senses:
    return {slot: number for slot, values in _SLOTS.items() if number in values}
