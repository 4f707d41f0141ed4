"""From a file's bytes to a statement. Each step works on whole columns, a distinct cell once."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import compress
from typing import NamedTuple, TypeVar

from storage.files.amounts import UNKNOWN, Amounts, read_amounts
from storage.files.days import local_days, read_days, split_times
from storage.files.errors import MAX_ROWS, Refusal, Unreadable
from storage.files.formats import read_table
from storage.files.layouts import OWN, PLAIN, Layout
from storage.files.rows import fits, identities, notes, texts, with_exported, with_fees
from storage.files.signs import outgoings, spending_sign
from storage.files.sorting import Verdict, sort_rows
from storage.files.statement import Choices, DecimalMark, Fault, Kind, Problem, Row, Skip, Statement
from storage.files.table import Table
from storage.files.text import bare, fold
from storage.files.vocabulary import Field, Sense, senses_in
from storage.files.wording import read_wording

Progress = Callable[[int, int], None]  # steps done, and how many there are
STEPS = 4
NO_CHOICES = Choices()
_BEGINS_AS_DATE = re.compile(r"\s*\d+[-/.]\d")
_SKIPS: dict[Verdict, Skip] = {skip: skip for skip in Skip}
_KINDS: dict[Verdict, Kind] = {kind: kind for kind in Kind}

T = TypeVar("T")


class _Readable(NamedTuple):
    """The rows whose date, amount and currency could be read."""

    table: Table
    days: list[date]
    minutes: list[str]
    values: list[Decimal]
    sides: list[str]
    currencies: list[str | None]
    mark: DecimalMark
    assumed: Choices
    problems: list[Problem]  # the other rows


def read_statement(
    data: bytes, choices: Choices = NO_CHOICES, progress: Progress | None = None
) -> Statement:
    """Raises `Unreadable`, or `Unclear` where the file and `choices` leave a reading open."""
    report = progress or (lambda done, total: None)
    table = read_table(data)
    if len(table.lines) > MAX_ROWS:
        raise Unreadable(Refusal.TOO_MANY_ROWS)
    report(1, STEPS)

    read = _readable(table, choices)
    table = read.table
    report(2, STEPS)

    wording = read_wording(table, read.sides)
    sign, sign_assumed = spending_sign(table, read.values, wording, choices.expenses)
    amounts = outgoings(read.values, wording, sign)
    verdicts: list[Verdict] = ["counted"] * len(amounts)
    if not table.layout.only_spending:
        credited = min(read.values, default=0) < 0 or set(read.sides) == {"", "in"}
        card = sign == "positive" and Field.AMOUNT in table and credited
        verdicts = sort_rows(table, read.days, amounts, wording, card)
    report(3, STEPS)

    rows = _rows(read, amounts, wording.names, verdicts, choices.zone)
    report(STEPS, STEPS)

    stated = Counter(filter(None, read.currencies))
    currency = max(stated, key=stated.__getitem__, default=None)
    assumed = replace(read.assumed, expenses=sign if sign_assumed else None)
    return Statement(rows, currency, table.layout.name, read.problems, assumed)


def _readable(table: Table, choices: Choices) -> _Readable:
    dates, minutes = split_times(table.first_filled(Field.DATE, Field.POSTED))
    usual = table.layout.dates or ("dmy" if table.day_first else None)
    days, assumed_order = read_days(dates, table.lines, choices.dates, usual)
    amounts = read_amounts(table, choices)
    faults = _faults(days, amounts)
    problems = sorted([*table.problems, *_problems(table, amounts, faults)])

    kept = [index not in faults for index in range(len(days))]
    values = _kept(amounts.values, kept)
    if table.layout is PLAIN and not _holds_only_spending(values, choices):
        table = replace(table, layout=Layout(PLAIN.name))
    return _Readable(
        table.where(kept) if faults else table,
        _kept(days, kept),
        _kept(minutes, kept),
        values,
        _kept(amounts.sides, kept),
        list(compress(amounts.currencies, kept)),
        amounts.mark,
        Choices(dates=assumed_order, decimal=amounts.assumed),
        problems,
    )


def _rows(
    read: _Readable,
    amounts: list[Decimal],
    names: list[str],
    verdicts: list[Verdict],
    zone: str | None,
) -> list[Row]:
    table = read.table
    if Field.ID in table:
        names = [bare(id_) or name for id_, name in zip(table[Field.ID], names, strict=True)]
    rows = list(
        map(
            Row,
            table.lines,
            local_days(table[Field.DATE], read.days, zone),
            amounts,
            read.currencies,
            texts(table, Field.CATEGORY),
            notes(table),
            map(_SKIPS.get, verdicts),
            map(_KINDS.get, verdicts),
            identities(read.days, amounts, names, read.minutes),
        )
    )
    if Field.FEE in table:
        rows = with_fees(rows, table, read.mark)
    return with_exported(rows, table, read.mark) if table.layout.name == OWN else rows


def _kept(cells: Sequence[T | None], kept: Sequence[bool]) -> list[T]:
    return [cell for cell in compress(cells, kept) if cell is not None]


def _holds_only_spending(values: Sequence[Decimal], choices: Choices) -> bool:
    """A table with the plain headers that is mostly negative is a statement like any other."""
    mostly_negative = 2 * sum(map(Decimal.is_signed, values)) > len(values)
    return choices.expenses == "positive" or not (mostly_negative or choices.expenses)


def _faults(days: Sequence[date | None], amounts: Amounts) -> dict[int, Fault]:
    faults = {}
    for index, (day, value, currency) in enumerate(
        zip(days, amounts.values, amounts.currencies, strict=True)
    ):
        if day is None:
            faults[index] = Fault.DATE
        elif value is None or (value.adjusted() >= 9 and not fits(value, currency)):
            faults[index] = Fault.AMOUNT
        elif currency == UNKNOWN:
            faults[index] = Fault.CURRENCY
    return faults


def _problems(table: Table, amounts: Amounts, faults: dict[int, Fault]) -> list[Problem]:
    """The faulty rows that were meant as transactions, unlike footers and repeated headers."""
    if not faults:
        return []
    dates = table.first_filled(Field.DATE, Field.POSTED)
    words = table.first_filled(Field.PAYEE, Field.DESCRIPTION, Field.MEMO)
    cells = {Fault.DATE: dates, Fault.AMOUNT: amounts.cells, Fault.CURRENCY: table[Field.CURRENCY]}

    def is_meant(index: int, fault: Fault) -> bool:
        if any(map(str.isdigit, amounts.cells[index])):
            return True
        if fault is Fault.DATE:
            return bool(_BEGINS_AS_DATE.match(dates[index]))
        return Sense.CORRECTION not in senses_in(fold(words[index]))

    return [
        Problem(table.lines[index], fault, str(cells[fault][index]).strip())
        for index, fault in faults.items()
        if is_meant(index, fault)
    ]
