"""The parts of a row that are not money: its note, its identity, and what only we export."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import cast, get_args
from zlib import crc32

from model.expense import MAX_NOTE, Role
from model.money import MAX_MINOR, Money, decimals
from storage.files.columns import BLANKS
from storage.files.currencies import currency_of
from storage.files.export import unguard
from storage.files.figures import number, numbers
from storage.files.layouts import OWN
from storage.files.statement import DecimalMark, Kind, Row, Skip
from storage.files.table import Table
from storage.files.text import tidy
from storage.files.vocabulary import Field

_Rest = tuple[
    Money | None, Decimal | None, bool, str, Role, date | None
]  # the last fields of a Row


def fits(amount: Decimal, currency: str | None) -> bool:
    """Whether a ledger can hold the amount; in an unknown currency, whichever that may be."""
    return abs(amount).scaleb(decimals(currency) if currency else 3) <= MAX_MINOR


def texts(table: Table, *names: Field) -> list[str]:
    cells = table.first_filled(*names)
    if table.layout.name == OWN:
        return [(unguard(cell) if table.separator else cell)[:MAX_NOTE] for cell in cells]
    return list(map(cache(_text), cells))


def _text(cell: str) -> str:
    text = unguard(tidy(cell))[:MAX_NOTE]
    return "" if text in BLANKS else text


def notes(table: Table) -> list[str]:
    """The payee, and after it what the user wrote."""
    names = texts(table, Field.PAYEE, Field.DESCRIPTION, Field.MEMO, Field.TYPE)
    if Field.MEMO not in table or not (Field.PAYEE in table or Field.DESCRIPTION in table):
        return texts(table, Field.MEMO) if Field.MEMO in table else names
    return [
        name if memo in name else f"{name} · {memo}"[:MAX_NOTE]
        for name, memo in zip(names, texts(table, Field.MEMO), strict=True)
    ]


def identities(
    days: Sequence[date], amounts: Sequence[Decimal], *details: Sequence[str]
) -> list[str]:
    """Each row's day, amount and a digest of its details; rows equal in all are numbered.

    Ledgers store these: a change here makes every file that was imported before look new.
    """
    parts = zip(
        map(cache(date.isoformat), days),
        map(cache(lambda amount: f"{amount.normalize():f}"), amounts),
        map(cache(lambda *cells: f"{crc32('/'.join(cells).encode()):x}"), *details),
        strict=True,
    )
    seen: dict[str, int] = {}
    found = []
    for key in map("/".join, parts):
        seen[key] = count = seen.get(key, 0) + 1
        found.append(key if count == 1 else f"{key}/{count}")
    return found


def with_fees(rows: list[Row], table: Table, mark: DecimalMark) -> list[Row]:
    """A fee is an expense of its own, also where it was charged on a row that is skipped."""
    return rows + [
        row._replace(amount=abs(fee), skip=None, kind=Kind.FEES, identity=f"{row.identity}/fee")
        for row, fee in zip(rows, numbers(table[Field.FEE], mark), strict=True)
        if fee and fits(fee, row.currency) and row.skip not in (Skip.PENDING, Skip.CANCELLED)
    ]


def with_exported(rows: list[Row], table: Table, mark: DecimalMark) -> list[Row]:
    """Add what only our own export holds."""

    @cache
    def rest(
        amount: str, unit: str, rate: str, outside: str, author: str, role: str, rated: str
    ) -> _Rest:
        paid, currency = number(amount, mark), currency_of(unit, None)
        original = None
        if paid is not None and currency and fits(paid, currency):
            original = Money.of(paid, currency)
        known = cast(Role, role if role in get_args(Role) else "")
        return original, number(rate, mark), bool(outside.strip()), author, known, _iso_day(rated)

    money = (table[name] for name in (Field.ORIGINAL_AMOUNT, Field.ORIGINAL_CURRENCY, Field.RATE))
    authors, roles = texts(table, Field.AUTHOR), table[Field.ROLE]
    rests = map(rest, *money, table[Field.OUTSIDE], authors, roles, table[Field.RATE_DATE])
    return [Row._make(row[: -len(more)] + more) for row, more in zip(rows, rests, strict=True)]


def _iso_day(cell: str) -> date | None:
    """A rate's date only labels it, so one that a spreadsheet has respelled is let go."""
    try:
        return date.fromisoformat(cell)
    except ValueError:
        return None
