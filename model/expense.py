"""An expense, as far as a projection needs to know it."""

import re
from datetime import date
from typing import Literal, NamedTuple

MAX_NOTE = 500  # characters
EARLIEST_DAY = date(1970, 1, 1)
_WORD = re.compile(r"[^\W\d_]+")

# What the user had announced an expense as, if anything. A lump is one sum for many unlogged days.
Role = Literal["", "bill", "plan", "lump"]


class Expense(NamedTuple):
    day: date
    amount: int  # minor units of the ledger's currency; a refund is negative
    category: str = ""
    note: str = ""
    role: Role = ""


def payee(note: str) -> str:
    """What two notes share when they name the same thing: their letters, whatever the case."""
    return " ".join(_WORD.findall(note.casefold()))
