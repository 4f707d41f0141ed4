"""Which way each row's money went: one sign of spending a file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache

from storage.files.errors import Unclear
from storage.files.statement import Sign
from storage.files.table import Table
from storage.files.vocabulary import Field, Sense, Senses
from storage.files.wording import Wording

# Most rows of a statement are spending. Banks write it negative, so that needs a smaller majority.
ENOUGH_NEGATIVE = 0.6
ENOUGH_POSITIVE = 0.75

_OUTWARD = frozenset({Sense.OUT, Sense.PURCHASE})
_INWARD = frozenset({Sense.INCOME, Sense.REFUND, Sense.THANKS})


def spending_sign(
    table: Table, values: Sequence[Decimal], wording: Wording, chosen: Sign | None
) -> tuple[Sign, bool]:
    """The sign of money going out, and whether it is only assumed."""
    if Field.AMOUNT not in table or table.layout.name == "monthend":
        return "positive", False
    rows = Counter(zip(map(_sign, values), wording.labels, wording.texts, strict=True))
    signs = _votes((sign, count) for (sign, _, _), count in rows.items())
    marked = _votes((s, n) for (s, labels, _), n in rows.items() if Sense.OUT in labels)
    if marked["positive"] and not signs["negative"]:
        return "positive", False
    if stated := chosen or table.layout.expenses:
        return stated, False
    outward = _votes((s, n) for (s, labels, _), n in rows.items() if labels & _OUTWARD)
    if proven := _majority(outward):
        return proven, False
    if not signs["negative"] and (
        Field.BALANCE not in table or not signs or any(Sense.IN in labels for _, labels, _ in rows)
    ):
        return "positive", False
    inward = _votes(
        (s, n) for (s, labels, text), n in rows.items() if (labels | text) & (_INWARD | {Sense.IN})
    )
    goods = _votes((s, n) for (s, labels, _), n in rows.items() if Sense.GOODS in labels)
    inward.update({"negative": goods["positive"], "positive": goods["negative"]})
    return _likely(table, values, signs, _majority(inward)), True


def _likely(
    table: Table, values: Sequence[Decimal], signs: Counter[Sign], inward: Sign | None
) -> Sign:
    if inward and len(signs) == 2:
        return "negative" if inward == "positive" else "positive"
    if signs["negative"] >= ENOUGH_NEGATIVE * signs.total():
        return "negative"
    if Field.BALANCE in table:  # an account's balance grows with what comes in
        if signs["negative"]:
            return "negative"
    elif signs["positive"] >= ENOUGH_POSITIVE * signs.total():
        return "positive"
    index = next(index for index, value in enumerate(values) if value)
    raise Unclear("expenses", table.lines[index], table[Field.AMOUNT][index])


def _sign(value: Decimal) -> Sign | None:
    return None if not value else "negative" if value.is_signed() else "positive"


def _votes(counts: Iterable[tuple[Sign | None, int]]) -> Counter[Sign]:
    votes: Counter[Sign] = Counter()
    for sign, count in counts:
        if sign:
            votes[sign] += count
    return votes


def _majority(votes: Counter[Sign]) -> Sign | None:
    return None if votes["negative"] == votes["positive"] else votes.most_common(1)[0][0]


def outgoings(values: list[Decimal], wording: Wording, sign: Sign) -> list[Decimal]:
    """The amounts with money out positive. Where they have no sign, the words give them one."""
    if sign == "negative":
        return list(map(cache(Decimal.__neg__), values))
    unsigned = min(values, default=0) >= 0

    @cache
    def comes_in(labels: Senses, text: Senses) -> bool:
        if labels & {Sense.IN, Sense.OUT} or not unsigned:
            return Sense.IN in labels
        return bool(_INWARD & (labels if Sense.GOODS in labels else labels | text))

    inward = map(comes_in, wording.labels, wording.texts)
    return [-abs(value) if flip else value for value, flip in zip(values, inward, strict=True)]
