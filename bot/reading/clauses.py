"""Where one expense ends and the next begins: `coffee 3, bus 2` has two, `milk, eggs 5` has one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.reading.amounts import Amount, amounts_in
from bot.reading.results import MAX_ENTRIES, Reason, Unreadable
from bot.reading.standing import Standing
from bot.reading.tokens import Token, any_of, at, blank, is_boundary, is_content

Clause = list[Token]  # begins with the boundary that parts it from the one before


class _Priced(Enum):
    NO = auto()
    MAYBE = auto()
    YES = auto()


@dataclass(slots=True)
class _Part:
    """What stands between two boundaries."""

    tokens: list[Token]
    amounts: list[Amount]

    @property
    def opens_line(self) -> bool:
        return "line" in self.tokens[0].senses

    @property
    def opening(self) -> Token:
        return at(self.tokens, int(is_boundary(self.tokens[0])))


def clause_ways(tokens: list[Token]) -> list[list[Clause]]:
    """One way to cut the message, or two when a number may be a price or part of a note."""
    if not any(map(is_boundary, tokens)):
        return [[tokens]]
    parts = _parts(tokens)
    in_a_list = all(part.amounts == [part.opening] for part in parts if part.amounts)
    verdicts = [_verdict(parts, index, in_a_list) for index in range(len(parts))]
    ways = [_grouped(parts, [verdict != _Priced.NO for verdict in verdicts])]
    if _Priced.MAYBE in verdicts:
        ways.append(_grouped(parts, [verdict == _Priced.YES for verdict in verdicts]))
    if len(ways[0]) > MAX_ENTRIES + 1:  # one may be the total
        raise Unreadable(Reason.TOO_MANY)
    return ways


def without_numbering(tokens: list[Token]) -> list[Token]:
    """Blank the `1.` and `2.` that begin the lines of a list."""
    if at(tokens, 1).key not in (".", ")", "、") and not any("line" in t.senses for t in tokens):
        return tokens
    marks = [
        index
        for index, token in enumerate(tokens)
        if "n" in token.senses
        and any_of(at(tokens, index - 1), "edge", "line")
        and at(tokens, index + 1).key in (".", ")", "、")
    ]
    if len(marks) < 2 or [tokens[i].senses["n"] for i in marks] != [*range(1, len(marks) + 1)]:
        return tokens
    tokens = tokens.copy()
    for index in reversed(marks):
        tokens[index : index + 2] = [blank(tokens[index], tokens[index + 1], "taken")]
    return tokens


def has_note(tokens: Sequence[Token]) -> bool:
    return any(is_content(token) or any_of(token, "tag", "total") for token in tokens)


def _parts(tokens: list[Token]) -> list[_Part]:
    cuts = [0, *(index for index, token in enumerate(tokens) if index and is_boundary(token))]
    pieces = (tokens[a:b] for a, b in zip(cuts, [*cuts[1:], len(tokens)], strict=True))
    return [_Part(piece, amounts_in(piece)) for piece in pieces]


def _verdict(parts: list[_Part], index: int, in_a_list: bool) -> _Priced:
    """Whether a part has a price of its own. `in_a_list`: every price comes before its note."""
    part = parts[index]
    if not part.amounts:
        return _Priced.NO
    is_aside = any_of(part.opening, "aside", "split", "apiece")  # `shoes 80, saved 20`
    if index and is_aside and not part.opens_line:
        return _Priced.NO
    standing = max(amount.standing for amount in part.amounts)
    if standing >= Standing.PLAIN:
        return _Priced.YES
    following = parts[index + 1] if index + 1 < len(parts) else None
    if following and following.amounts and not has_note(following.tokens):
        return _Priced.NO  # `iphone 15, 999`
    is_a_line = (part.opens_line or not index) and (not following or following.opens_line)
    if standing == Standing.QUANTITY:
        return _Priced.MAYBE if in_a_list or is_a_line else _Priced.NO
    names_a_thing = any("keyword" in token.senses for token in part.tokens)
    closes_with_price = names_a_thing and part.tokens[-1] is part.amounts[-1]
    is_own = standing >= Standing.LABEL and (in_a_list or is_a_line or closes_with_price)
    return _Priced.YES if is_own else _Priced.MAYBE


def _grouped(parts: list[_Part], priced: list[bool]) -> list[Clause]:
    """Each part without a price joins the next that has one, unless it plainly trails the last."""
    clauses: list[Clause] = []
    waiting: list[Token] = []
    on_priced_line = noted = False
    for part, has_price in zip(parts, priced, strict=True):
        if part.opens_line and on_priced_line:
            clauses[-1] += waiting
            waiting, on_priced_line = [], False
        if has_price and (not on_priced_line or has_note([*waiting, *part.tokens])):
            clauses.append(waiting + part.tokens)
            waiting, on_priced_line, noted = [], True, has_note(clauses[-1])
        elif has_price or (on_priced_line and not waiting and _trails(part, noted)):
            clauses[-1] += waiting + part.tokens
            waiting, noted = [], noted or has_note(part.tokens)
        else:
            waiting += part.tokens
    if not clauses:
        return [waiting]
    clauses[-1] += waiting
    return clauses


def _trails(part: _Part, noted: bool) -> bool:
    """`lunch 12, with Tom` and `12, lunch` go on about the same expense."""
    return not noted or any_of(part.opening, "link", "aside", "tag")
