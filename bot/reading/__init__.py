"""A typed message to entries, a question or a refusal. The conventions are in docs/typing.md.

`message` runs the passes in order: `tokens` gives each word its senses from the `tables`; `dating`
and `amounts` fold dates and figures into single tokens; `clauses` and `prices` cut out the
expenses; `sums`, `spread` and `notes` give each its amount, day and note.
"""

from bot.reading.bills import read_bill
from bot.reading.chatter import is_chatter
from bot.reading.message import read
from bot.reading.periods import read_period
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
from bot.reading.values import read_amount, read_currency, read_day, read_rate, read_time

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
