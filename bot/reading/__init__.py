"""A typed message to entries, a question or a refusal. The conventions are in docs/typing.md."""

from bot.reading.first import (
    is_chatter,
    read,
    read_amount,
    read_bill,
    read_currency,
    read_day,
    read_period,
    read_rate,
    read_time,
)
from bot.reading.results import (
    MAX_ENTRIES,
    MAX_TEXT,
    MAX_YEARS_AHEAD,
    BillDraft,
    Choice,
    Context,
    Entries,
    Entry,
    Reason,
    Refusal,
)

__all__ = [
    "MAX_ENTRIES",
    "MAX_TEXT",
    "MAX_YEARS_AHEAD",
    "BillDraft",
    "Choice",
    "Context",
    "Entries",
    "Entry",
    "Reason",
    "Refusal",
    "is_chatter",
    "read",
    "read_amount",
    "read_bill",
    "read_currency",
    "read_day",
    "read_period",
    "read_rate",
    "read_time",
]
