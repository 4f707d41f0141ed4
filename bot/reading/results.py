"""What the reader is given besides the text, and what it gives back."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from model.bills import Schedule
from model.money import Money

MAX_TEXT = 4096  # characters, as in a Telegram message
MAX_ENTRIES = 50
MAX_READINGS = 4
MAX_YEARS_AHEAD = 5


@dataclass(frozen=True, slots=True)
class Context:
    today: date
    currency: str
    day_first: bool = True  # settles a date such as 3/4
    planning: bool = False  # a date without a year is the next such day, not the last


@dataclass(frozen=True, slots=True)
class Entry:
    amount: Money  # negative for a refund
    day: date
    note: str
    tag: str | None = None  # without its #


@dataclass(frozen=True, slots=True)
class Entries:
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """Ways to read the whole message, the likeliest first. A lone one is too doubtful to save."""

    readings: tuple[tuple[Entry, ...], ...]


class Reason(Enum):
    NO_AMOUNT = auto()
    BAD_AMOUNT = auto()  # 23,45.60 or 1/0
    ZERO = auto()
    TOO_LARGE = auto()
    BAD_DATE = auto()  # no such day, too far off, or two days for one expense
    INCOME = auto()
    TOO_LONG = auto()  # the message or a note
    TOO_MANY = auto()  # entries
    UNCLEAR = auto()  # more readings than buttons can offer
    BAD_SCHEDULE = auto()  # of a bill: daily, every 0 weeks, or ending before it begins
    NO_NAME = auto()  # of a bill


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    detail: str = ""  # the offending piece, as typed


@dataclass(frozen=True, slots=True)
class BillDraft:
    name: str
    amount: Money
    schedule: Schedule
    tag: str | None = None


class Unreadable(Exception):
    """Raised by any pass; the package's public functions return its refusal instead."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        self.refusal = Refusal(reason, detail)
