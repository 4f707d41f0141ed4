"""Finding the tables' phrase patterns, such as `{n} {step} ago`, among tokens.

In a pattern `{sense}` is any token with that sense, `[a]` is optional and `(a|b)` is either.
A space allows a space; where the pattern has none, the text may have none.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from bot.reading.tables import Senses, patterns
from bot.reading.tokens import Token, tokenise

_GROUP = re.compile(r"\[([^][()]*)\]|\(([^][()]*)\)")
_PIECE = re.compile(r"( *)(?:\{(\w+)\}|([^ {]+))")


class Phrase(NamedTuple):
    kind: str
    first: int  # token indices, half-open
    stop: int
    slots: Senses

    @property
    def length(self) -> int:
        return self.stop - self.first


@dataclass(slots=True)
class _Node:
    """A trie of patterns. Its edges are keyed by a literal or a sense, then by tightness."""

    literals: dict[str, dict[bool, "_Node"]] = field(default_factory=dict)
    senses: dict[str, dict[bool, "_Node"]] = field(default_factory=dict)
    kinds: dict[str, None] = field(default_factory=dict)  # an ordered set


def find_phrases(tokens: Sequence[Token], kinds: tuple[str, ...]) -> list[Phrase]:
    """Every match of every pattern of these kinds, overlapping or not, by where it begins."""
    root = _trie(kinds)
    found: list[Phrase] = []
    for first, token in enumerate(tokens):
        if token.key in root.literals or not root.senses.keys().isdisjoint(token.senses):
            _walk(root, tokens, first, first, {}, found)
    return found


def longest_first(phrases: Iterable[Phrase], kinds: Sequence[str]) -> list[Phrase]:
    """Those that no longer one overlaps, in the text's order. The earlier kind wins a tie."""
    taken: set[int] = set()
    kept = []
    for phrase in sorted(phrases, key=lambda phrase: (-phrase.length, kinds.index(phrase.kind))):
        if taken.isdisjoint(own := range(phrase.first, phrase.stop)):
            taken.update(own)
            kept.append(phrase)
    return sorted(kept, key=lambda phrase: phrase.first)


def _walk(
    node: _Node, tokens: Sequence[Token], first: int, index: int, slots: Senses, found: list[Phrase]
) -> None:
    for kind in node.kinds:
        found.append(Phrase(kind, first, index, slots))
    if index == len(tokens):
        return
    token = tokens[index]
    steps = [(node.literals[token.key], slots)] if token.key in node.literals else []
    for sense, value in token.senses.items():
        if sense in node.senses:
            steps.append((node.senses[sense], slots | {sense: value}))
    for children, filled in steps:
        for tight, child in children.items():
            if token.tight or not tight:
                _walk(child, tokens, first, index + 1, filled, found)


@cache
def _trie(kinds: tuple[str, ...]) -> _Node:
    root = _Node()
    for pattern, kind in patterns(kinds):
        for spelling in dict.fromkeys(_spellings(pattern)):
            node = root
            for is_sense, name, tight in _steps(spelling):
                edges = node.senses if is_sense else node.literals
                node = edges.setdefault(name, {}).setdefault(tight and node is not root, _Node())
            node.kinds[kind] = None
    return root


def _spellings(pattern: str) -> Iterator[str]:
    group = _GROUP.search(pattern)
    if not group:
        yield pattern
        return
    options = group[2].split("|") if group[1] is None else ["", *group[1].split("|")]
    for option in options:
        yield from _spellings(pattern[: group.start()] + option + pattern[group.end() :])


def _steps(spelling: str) -> Iterator[tuple[bool, str, bool]]:
    for space, sense, literal in _PIECE.findall(spelling):
        if sense:
            yield True, sense, not space
        for token in tokenise(literal.replace("_", " ")):
            yield False, token.key, token.tight or not (space or token.start)
