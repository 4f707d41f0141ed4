"""The pass that folds dates and times, telling `28 March` from `gift for May 20`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from bot.reading.amounts import Amount, fold_amounts
from bot.reading.days import RESOLVERS, day_of, numeric_slots
from bot.reading.figures import is_measured
from bot.reading.phrases import Phrase, find_phrases
from bot.reading.results import Context
from bot.reading.standing import Standing
from bot.reading.tables import category_of
from bot.reading.tokens import Token, any_of, at, blank, is_boundary, is_content, is_spaced_word

_RECENT = 7  # days within which `for Monday` may be when it was paid, not what it was for
_OFTEN_DESCRIBED = ("Shopping", "Education", "Gifts")  # sun hat, SAT exam, 40th birthday
_KINDS = (*RESOLVERS, "time")


@dataclass(slots=True, eq=False, kw_only=True)
class Day(Token):
    day: date | None  # None if there is no such day


def fold_days(tokens: list[Token], context: Context) -> list[list[Token]]:
    """One way to read the message's dates, or two. A writer keeps to one style throughout."""
    phrases = date_phrases(tokens, context)
    if not phrases:
        return [tokens]
    judge = _Judge(tokens, context)
    options = [judge.options(cluster) for cluster in _overlapping(phrases)]
    ways = (0, -1) if any(len(option) > 1 for option in options) else (0,)
    return [_folded(tokens, [option[way] for option in options], context) for way in ways]


def date_phrases(tokens: list[Token], context: Context) -> list[Phrase]:
    """The date and time phrases that are not part of something longer: `v1.2.10`, `1/2 kg`."""
    found = []
    for phrase in find_phrases(tokens, _KINDS):
        if phrase.kind == "numeric":
            own = tokens[phrase.first + ("on" in phrase.slots) : phrase.stop]
            slots = numeric_slots("".join([token.key for token in own]), context.day_first)
            if not slots:
                continue
            phrase = phrase._replace(slots=slots)
        if _stands_whole(tokens, phrase):
            found.append(phrase)
    return found


def _stands_whole(tokens: list[Token], phrase: Phrase) -> bool:
    first, last = tokens[phrase.first], tokens[phrase.stop - 1]
    before, after = at(tokens, phrase.first - 1), at(tokens, phrase.stop)
    if "number" in first.senses and first.tight and _continues(before, phrase):
        return False
    return "number" not in last.senses or not (
        (after.tight and "year" not in first.senses and _continues(after, phrase))
        or (phrase.kind != "time" and is_measured(tokens, phrase.stop))
        or ("currency" in after.senses and not _prices_next(tokens, phrase.stop))
    )


def _continues(neighbour: Token, phrase: Phrase) -> bool:
    if phrase.kind == "time":
        return False
    operator = any_of(neighbour, "plus", "times", "over", "scale")
    dash = phrase.kind == "numeric" and "minus" in neighbour.senses
    return operator or dash or "symbol" in neighbour.senses or is_spaced_word(neighbour)


def _prices_next(tokens: list[Token], index: int) -> bool:
    """Whether a currency belongs to what follows it: `28/3 $12`, `28/3 top up 10`."""
    token, following = tokens[index], at(tokens, index + 1)
    if "everyday" in token.senses and is_content(following):
        return True
    return "symbol" in token.senses and "number" in following.senses


def _overlapping(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    cluster, stop = [phrases[0]], phrases[0].stop
    for phrase in phrases[1:]:
        if phrase.first >= stop:
            yield cluster
            cluster = []
        cluster.append(phrase)
        stop = max(stop, phrase.stop)
    yield cluster


def _folded(tokens: list[Token], chosen: Sequence[Phrase | None], context: Context) -> list[Token]:
    folded = tokens.copy()
    for phrase in filter(None, reversed(chosen)):
        first, last = tokens[phrase.first], tokens[phrase.stop - 1]
        if phrase.kind == "time" or _is_what_for(tokens, phrase, context):
            token = blank(first, last, "time")
        else:
            day = day_of(phrase.kind, phrase.slots, context)
            token = Day("", first.start, last.end, first.tight, {"date": 1}, day=day)
        folded[phrase.first : phrase.stop] = [token]
    return folded


def _is_what_for(tokens: list[Token], phrase: Phrase, context: Context) -> bool:
    """`tickets for 15 June` and `for tomorrow` were paid today, and the day is part of the note."""
    if context.planning or "for" not in at(tokens, phrase.first - 1).senses:
        return False
    day = day_of(phrase.kind, phrase.slots, context)
    return not day or not 0 <= (context.today - day).days < _RECENT


class _Judge:
    """Decides what each run of overlapping phrases is. None stands for leaving it as words."""

    def __init__(self, tokens: list[Token], context: Context) -> None:
        self.tokens, self.context = tokens, context
        self.parts = list(accumulate(is_boundary(token) for token in tokens))
        part_at = {token.start: part for token, part in zip(tokens, self.parts, strict=True)}
        self.amounts = [
            token
            for token in fold_amounts(tokens, context.currency)
            if isinstance(token, Amount) and token.standing > Standing.QUANTITY
        ]
        self.amounts_in: dict[int, list[Amount]] = {}
        for amount in self.amounts:
            self.amounts_in.setdefault(part_at[amount.start], []).append(amount)

    def options(self, cluster: list[Phrase]) -> list[Phrase | None]:
        phrases = [phrase for phrase in cluster if self._is_meant(phrase)]
        if not phrases:
            return [None]
        length = max(phrase.length for phrase in phrases)
        best = [phrase for phrase in phrases if phrase.length == length]
        if best[0].first != best[-1].first:
            return [best[0], best[-1]]  # `lunch 12 March 3`
        return [best[0], None] if self._is_doubtful(best[0]) else [best[0]]

    def _is_meant(self, phrase: Phrase) -> bool:
        own = self.tokens[phrase.first : phrase.stop]
        if phrase.kind == "time":
            return True
        if "year" in phrase.slots:  # the 2000 of `1 March 2000` may be the price
            near = abs(phrase.slots["year"] - self.context.today.year) <= 1
            sure = near or phrase.kind == "numeric" or "number" not in own[-1].senses
            return sure or self._is_alone(phrase) or self._leaves_amount(phrase)
        if phrase.kind == "numeric":
            return self._is_pair_a_date(phrase)
        if any_of(own[-1], "everyday", "ordinal"):
            is_full = "month" in phrase.slots or phrase.slots.keys() >= {"weekday", "day"}
            return is_full or self._is_set_apart(phrase) or self._may_be_a_day(phrase)
        if phrase.kind == "monthday" and "number" in own[-1].senses:  # `dentist 300 on 20`
            return is_boundary(at(self.tokens, phrase.stop)) and self._leaves_amount(phrase)
        if phrase.kind == "written" and phrase.length == 2:  # `20 May` may be a price and a name
            closes = "month" in own[-1].senses and is_boundary(at(self.tokens, phrase.stop))
            return closes or self._is_alone(phrase) or self._leaves_amount(phrase)
        return True

    def _is_pair_a_date(self, phrase: Phrase) -> bool:
        """`25/12` is a date beside another amount; `25.12` may be, where a date would stand."""
        first, before = self.tokens[phrase.first], at(self.tokens, phrase.first - 1)
        if "on" in first.senses:
            return True
        if self._has_slash(phrase):
            return self._leaves_amount(phrase, anywhere=self._is_alone(phrase))
        if self._is_alone(phrase):
            heads_a_list = (
                any_of(before, "edge") and "word" in at(self.tokens, phrase.stop + 1).senses
            )
            return heads_a_list and self._leaves_amount(phrase, anywhere=True)
        if not self._leaves_amount(phrase):
            return False
        if is_boundary(before):
            return len(self._amounts_beside(phrase)) <= 2 and not self._is_listed(phrase)
        is_padded = self.tokens[phrase.stop - 1].end - first.start == len("28.03")
        return is_padded and "number" in before.senses

    def _is_listed(self, phrase: Phrase) -> bool:
        """`4.10 coffee 3.20 bus` has two prices, each before its note."""
        last = self._amounts_beside(phrase)[-1]
        following = next((t for t in self.tokens[phrase.stop :] if t.start >= last.end), None)
        return bool(following and is_content(following) and "n" not in last.senses)

    def _is_doubtful(self, phrase: Phrase) -> bool:
        own, after = self.tokens[phrase.first : phrase.stop], at(self.tokens, phrase.stop)
        if phrase.kind == "vague":
            return True
        if phrase.kind == "numeric" and "year" not in phrase.slots:
            is_half = [token.key for token in own] == ["1", "/", "2"] and is_content(after)
            return is_half or not (self._has_slash(phrase) or "on" in own[0].senses)
        if any_of(own[-1], "everyday", "ordinal") and "month" not in phrase.slots:
            return not self._is_set_apart(phrase)
        if "describing" in own[-1].senses and phrase.length <= 2 and "on" not in own[0].senses:
            is_attached = after.tight or is_spaced_word(own[-1])  # `5号球`, `mon cheri`
            if is_attached and is_content(after) and not any_of(after, "keyword", "daypart"):
                return True
        is_for = "for" in at(self.tokens, phrase.first - 1).senses
        return is_for and phrase.kind == "weekday" and not self.context.planning

    def _is_set_apart(self, phrase: Phrase) -> bool:
        """`sat` and `2nd` are dates unless they describe the next word: `sat nav`, `2nd floor`."""
        before, after = at(self.tokens, phrase.first - 1), at(self.tokens, phrase.stop)
        introduced = any_of(self.tokens[phrase.first], "on", "nearest") or "article" in phrase.slots
        if "meal" in after.senses or (introduced and is_boundary(before)):
            return True
        if is_content(after) or ("minus" in after.senses and after.tight):
            return False
        if introduced or is_boundary(before) or any_of(before, "number", "currency", "meal"):
            return True
        return "ordinal" in phrase.slots and "keyword" in before.senses

    def _may_be_a_day(self, phrase: Phrase) -> bool:
        """`sat taxi 20` and `28th groceries 40` may begin with their day; `sun hat` does not."""
        after = at(self.tokens, phrase.stop)
        if any_of(self.tokens[phrase.first], "on", "nearest"):
            return not any_of(after, "numbered", "place")  # `on the 2nd floor`
        follows = category_of(after.key) not in (None, *_OFTEN_DESCRIBED)
        return follows and phrase.slots.get("day", 31) > 3  # `2nd coffee`

    def _has_slash(self, phrase: Phrase) -> bool:
        return any(token.key == "/" for token in self.tokens[phrase.first : phrase.stop])

    def _is_alone(self, phrase: Phrase) -> bool:
        after = at(self.tokens, phrase.stop)
        if after.key == ":":
            after = at(self.tokens, phrase.stop + 1)
        return is_boundary(at(self.tokens, phrase.first - 1)) and is_boundary(after)

    def _leaves_amount(self, phrase: Phrase, anywhere: bool = False) -> bool:
        start, end = self.tokens[phrase.first].start, self.tokens[phrase.stop - 1].end
        amounts = self.amounts if anywhere else self._amounts_beside(phrase)
        return any(amount.start < start or amount.end > end for amount in amounts)

    def _amounts_beside(self, phrase: Phrase) -> list[Amount]:
        first, last = self.parts[phrase.first], self.parts[phrase.stop - 1]
        return self.amounts_in.get(first) or self.amounts_in.get(last, [])
