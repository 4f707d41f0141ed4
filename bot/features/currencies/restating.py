"""All of a ledger's amounts in another currency."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.currencies.rates import exchange, priced, rate_for
from bot.features.forecast.diary import Diary
from bot.turn import Turn
from model.money import Money
from storage.ledger.entry import Entry


def restate(turn: Turn, new: str, convert: bool) -> None:
    """Express all stored amounts in `new`: by exchange, or as if they had been typed in it."""
    ledger, old = turn.ledger, turn.settings.currency

    def relabel(minor: int) -> int:
        return Money.of(Money(minor, old).major, new).minor

    def exchange_today(minor: int) -> int:
        return exchange(Money(minor, old), new, rate_for(turn, old, new, turn.today))

    def restated(entry: Entry) -> Entry:
        if entry.original and (entry.original.currency == new or not convert):
            return priced(turn, entry, entry.original, new)
        if not convert:
            return entry._replace(amount=relabel(entry.amount))
        moved = priced(turn, entry, Money(entry.amount, old), new)
        if entry.original and entry.rate and moved.rate:  # keep what was really paid
            return moved._replace(original=entry.original, rate=entry.rate * moved.rate)
        return moved

    if not convert:
        ledger.outbox.relabel(old, new)
    ledger.expenses.save_all([restated(entry) for entry in ledger.expenses.from_source("")])
    rescale: Callable[[int], int] = exchange_today if convert else relabel
    ledger.budgets.rescale(rescale)
    for standing in list(ledger.bills.standing().values()):
        ledger.bills.save(replace(standing.bill, amount=rescale(standing.bill.amount)))
    ledger.documents.drop(Diary)
