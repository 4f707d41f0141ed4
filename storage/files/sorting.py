"""Which rows are spending, which are refunds, and why the others are neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Literal

from storage.files.statement import Kind, Skip
from storage.files.table import Table
from storage.files.vocabulary import Field, Sense, Senses
from storage.files.wording import Wording

Verdict = Skip | Kind | Literal["counted", "open"]
Rule = tuple[Literal["label", "text", "either"], Sense, Verdict]

# The first rule that applies decides. A label outweighs text, which may name a shop or a product.
_EITHER_WAY: tuple[Rule, ...] = (
    ("label", Sense.CANCELLED, Skip.CANCELLED),
    ("label", Sense.PENDING, Skip.PENDING),
    ("either", Sense.CORRECTION, Skip.CORRECTION),
)
_GOING_OUT: tuple[Rule, ...] = (
    *_EITHER_WAY,
    ("label", Sense.FEES, Kind.FEES),
    ("label", Sense.REPAYMENT, Skip.REPAYMENT),
    ("label", Sense.SAVINGS, Skip.SAVINGS),
    ("label", Sense.TRANSFER, Skip.TRANSFER),
    ("label", Sense.EXCHANGE, Skip.EXCHANGE),
    ("label", Sense.RECEIPT, Skip.INCOME),
    ("text", Sense.FEES, Kind.FEES),
    ("label", Sense.CASH, Skip.CASH),
    ("label", Sense.EXPENSE, "counted"),
    ("text", Sense.REPAYMENT, Skip.REPAYMENT),
    ("label", Sense.GOODS, "counted"),
    ("text", Sense.CASH, Skip.CASH),
    ("label", Sense.PURCHASE, "counted"),
    ("text", Sense.SAVINGS, Skip.SAVINGS),
    ("text", Sense.TRANSFER, Skip.TRANSFER),
    ("text", Sense.EXCHANGE, Skip.EXCHANGE),
    ("either", Sense.PEOPLE, Kind.PEOPLE),
)
# Money that comes in and is counted is a refund.
_COMING_IN: tuple[Rule, ...] = (
    *_EITHER_WAY,
    ("label", Sense.SAVINGS, Skip.TRANSFER),
    ("either", Sense.INCOME, Skip.INCOME),
    ("either", Sense.THANKS, Skip.REPAYMENT),
    ("either", Sense.REWARD, Skip.INCOME),
    ("label", Sense.REFUND, "counted"),
    ("label", Sense.TRANSFER, Skip.TRANSFER),
    ("label", Sense.RECEIPT, Skip.INCOME),
    ("text", Sense.REFUND, "counted"),
    ("either", Sense.REPAYMENT, Skip.REPAYMENT),
    ("either", Sense.EXCHANGE, Skip.EXCHANGE),
    ("text", Sense.TRANSFER, Skip.TRANSFER),
    ("text", Sense.SAVINGS, Skip.TRANSFER),
    ("either", Sense.CASH, Skip.TRANSFER),
    ("label", Sense.EXPENSE, "counted"),
    ("label", Sense.PURCHASE, "counted"),
)
_SUFFIX = re.compile("[_*].*")  # what a refund adds to the id of its order


def _by_wording(way: int, labels: Senses, text: Senses) -> Verdict:
    if not way:
        return Skip.ZERO
    said = {"label": labels, "text": text, "either": labels | text}
    for where, sense, verdict in _GOING_OUT if way > 0 else _COMING_IN:
        if sense in said[where]:
            return verdict
    return "counted" if way > 0 else "open"


def sort_rows(
    table: Table, days: Sequence[date], amounts: Sequence[Decimal], wording: Wording, card: bool
) -> list[Verdict]:
    """`card` says that the amounts are signed as on a card's statement."""
    ways = [-1 if amount.is_signed() and amount else 1 if amount else 0 for amount in amounts]
    verdicts = list(map(cache(_by_wording), ways, wording.labels, wording.texts))
    if Skip.CANCELLED in verdicts and Field.ID in table:
        _keep_refunded(table[Field.ID], amounts, verdicts)
    if "open" in verdicts:
        _pair_mirrored(days, amounts, wording, verdicts)
        _settle_inflows(table, amounts, wording, verdicts, card)
    return verdicts


def _keep_refunded(ids: Sequence[str], amounts: Sequence[Decimal], verdicts: list[Verdict]) -> None:
    """A purchase closed by its refund counts, so that the two cancel out in any pair of files."""
    rows = zip(ids, amounts, verdicts, strict=True)
    refunds = (id_ for id_, amount, verdict in rows if amount < 0 and verdict == "counted")
    refunded = {_SUFFIX.sub("", id_).strip() for id_ in refunds} - {""}
    for index in _where(verdicts, Skip.CANCELLED):
        if amounts[index] > 0 and ids[index].strip() in refunded:
            verdicts[index] = "counted"


def _pair_mirrored(
    days: Sequence[date], amounts: Sequence[Decimal], wording: Wording, verdicts: list[Verdict]
) -> None:
    """A transfer that leaves and arrives on one day under one name is the user's own."""
    leaving = defaultdict(list)
    for index in _where(verdicts, Kind.PEOPLE):
        leaving[days[index], amounts[index], wording.names[index]].append(index)
    for index in _where(verdicts, "open"):
        if twins := leaving.get((days[index], -amounts[index], wording.names[index])):
            verdicts[index] = verdicts[twins.pop()] = Skip.TRANSFER


def _settle_inflows(
    table: Table, amounts: Sequence[Decimal], wording: Wording, verdicts: list[Verdict], card: bool
) -> None:
    """Money in whose words say nothing is a refund if the rest of the file suggests so."""
    inflows, categories = table.layout.inflows, table[Field.CATEGORY]
    spent, unsettled = _where(verdicts, "counted"), _where(verdicts, "open")
    spent = [index for index in spent if amounts[index] > 0]
    balance = Counter(categories[index] for index in spent)
    balance.subtract(categories[index] for index in unsettled)
    paid: dict[str, Decimal] = {}  # the most, to each payee
    for index in spent:
        if amounts[index] > paid.get(wording.names[index], 0):
            paid[wording.names[index]] = amounts[index]
    largest = max(paid.values(), default=0)
    said = frozenset().union(*{*wording.labels, *wording.texts})
    card = inflows == "refund" or (Sense.INCOME not in said and (card or Sense.THANKS in said))

    def settle(index: int) -> Verdict:
        senses, name = wording.labels[index] | wording.texts[index], wording.names[index]
        if card and Sense.GOODS not in senses and senses & {Sense.PAYMENT, Sense.PEOPLE}:
            return Skip.REPAYMENT
        if inflows:
            return "counted" if inflows == "refund" else Skip.INCOME
        if Sense.PEOPLE in senses:
            return Skip.INCOME
        category = "" if Sense.VAGUE in senses else categories[index].strip()
        if Sense.GOODS in senses or (category and balance[categories[index]] >= 0):
            return "counted"
        if -amounts[index] <= (largest if card else paid.get(name, 0) if name else 0):
            return "counted"
        return Skip.REPAYMENT if card else Skip.INCOME

    for index in unsettled:
        verdicts[index] = settle(index)


def _where(verdicts: list[Verdict], wanted: Verdict) -> list[int]:
    return [index for index, verdict in enumerate(verdicts) if verdict == wanted]
