"""What a file says, as values."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Literal, NamedTuple

from model.expense import Role
from model.money import Money

DateOrder = Literal["dmy", "mdy"]
Sign = Literal["negative", "positive"]
DecimalMark = Literal["point", "comma"]
Question = Literal["dates", "expenses", "decimal"]


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user says, or their ledger knows, that a file may leave open."""

    dates: DateOrder | None = None
    expenses: Sign | None = None
    decimal: DecimalMark | None = None
    currency: str | None = None  # the ledger's: tells which dollar `$` is, and if 4.750 can be 4¾
    zone: str | None = None  # turns a timestamp in UTC into a local day


class Skip(StrEnum):
    """Why a row is not spending. Ledgers store these values."""

    INCOME = "income"
    TRANSFER = "transfer"
    SAVINGS = "savings"
    REPAYMENT = "repayment"
    CASH = "cash"
    EXCHANGE = "exchange"
    PENDING = "pending"
    CANCELLED = "cancelled"
    CORRECTION = "correction"
    ZERO = "zero"


class Kind(StrEnum):
    """A group of counted rows that a user may prefer to ignore. No value is also a `Skip`."""

    PEOPLE = "people"
    FEES = "fees"


class Row(NamedTuple):
    line: int
    day: date
    amount: Decimal  # money out is positive, money in negative, also where the row is skipped
    currency: str | None = None
    category: str = ""
    note: str = ""
    skip: Skip | None = None
    kind: Kind | None = None
    identity: str = ""  # the same in every file that holds this transaction in this layout
    # Only our own export has the rest.
    original: Money | None = None
    rate: Decimal | None = None
    outside: bool = False
    author: str = ""
    role: Role = ""
    rate_day: date | None = None


class Fault(StrEnum):
    """Why one row could not be read."""

    DATE = "date"
    AMOUNT = "amount"
    CURRENCY = "currency"
    CELLS = "cells"  # more cells than the header has, so that the columns may have slipped


class Problem(NamedTuple):
    line: int
    reason: Fault
    value: str


@dataclass(frozen=True, slots=True)
class Statement:
    rows: list[Row]
    currency: str | None  # the commonest among the rows
    layout: str  # "monthend", "plain", a product's name, "OFX", "QIF", or "" for any other table
    problems: list[Problem]
    assumed: Choices  # what was taken from convention, neither proved by the rows nor chosen
