"""Which way each row's money went: one sign of spending a file."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import compress

from storage.files.errors import Unclear
from storage.files.statement import Sign
from storage.files.table import Table
from storage.files.vocabulary import Field, Sense, Senses
from storage.files.wording import Wording

# Most rows of a statement are spending. Banks write it negative, so that needs a smaller majority.
ENOUGH_NEGATIVE = 0.6
ENOUGH_POSITIVE = 0.75

_INWARD = frozenset({Sense.INCOME, Sense.REFUND, Sense.THANKS})


class _Tally:
    """How many rows of each sign say what."""

    def __init__(self, values: Sequence[Decimal], wording: Wording) -> None:
        rows = zip(map(Decimal.is_signed, values), wording.labels, wording.texts, strict=True)
        self._rows = Counter(compress(rows, values))
        self.negative = sum(n for (negative, _, _), n in self._rows.items() if negative)
        self.positive = self._rows.total() - self.negative

    def lead(self, *senses: Sense, in_text: bool = False) -> int:
        """By how many the positive rows outnumber the negative among those with such a sense."""
        return sum(
            -n if negative else n
            for (negative, labels, text), n in self._rows.items()
            if (labels | text if in_text else labels).intersection(senses)
        )


def spending_sign(
    table: Table, values: Sequence[Decimal], wording: Wording, chosen: Sign | None
) -> tuple[Sign, bool]:
    """The sign of money going out, and whether it is only assumed."""
    if Field.AMOUNT not in table or table.layout.only_spending:
        return "positive", False
    tally = _Tally(values, wording)
    if not tally.negative and tally.lead(Sense.OUT):
        return "positive", False
    if known := chosen or table.layout.expenses or _leading(tally.lead(Sense.OUT, Sense.PURCHASE)):
        return known, False
    # Beside a balance, amounts that are all positive may as well be a saver's deposits.
    if not tally.negative and (
        Field.BALANCE not in table or tally.lead(Sense.IN) or not tally.positive
    ):
        return "positive", False
    if likely := _likely(tally, Field.BALANCE in table):
        return likely, True
    index = next(index for index, value in enumerate(values) if value)
    raise Unclear("expenses", table.lines[index], table[Field.AMOUNT][index])


def _likely(tally: _Tally, has_balance: bool) -> Sign | None:
    by_words = _leading(tally.lead(Sense.GOODS) - tally.lead(Sense.IN, *_INWARD, in_text=True))
    if by_words and tally.negative and tally.positive:
        return by_words
    if has_balance:  # an account's balance falls with what goes out
        return "negative" if tally.negative else None
    negative = tally.negative / (tally.negative + tally.positive)
    if negative >= ENOUGH_NEGATIVE:
        return "negative"
    return "positive" if 1 - negative >= ENOUGH_POSITIVE else None


def _leading(lead: int) -> Sign | None:
    return None if not lead else "positive" if lead > 0 else "negative"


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
