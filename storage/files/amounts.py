"""A table's amounts and currencies as they are written, before anything is known of their sign."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import pairwise

from model.money import decimals
from storage.files.columns import BLANKS, MONEY
from storage.files.currencies import currency_of, is_currency
from storage.files.figures import figure, has_two_readings, numbers, open_mark, proven_mark, shapes
from storage.files.statement import Choices, DecimalMark
from storage.files.table import Table
from storage.files.text import bare
from storage.files.vocabulary import Field

UNKNOWN = "?"  # in place of a currency
ZERO = Decimal(0)


@dataclass(frozen=True, slots=True)
class Amounts:
    cells: Sequence[str]  # each row's amount, from whichever column has it
    values: list[Decimal | None]  # from a debit and a credit column, debits are positive
    sides: Sequence[str]  # as `Figure.side`, where the cell or the running balance says
    currencies: list[str | None]
    mark: DecimalMark
    assumed: DecimalMark | None


def read_amounts(table: Table, choices: Choices) -> Amounts:
    present = [table[name] for name in MONEY if name in table]
    cells = present[0] if len(present) == 1 else list(map(_filled, *present))
    spellings = sum(map(shapes, present), Counter[str]())
    sides, units = _affixes(cells, spellings)
    currencies = _currencies(table, units, choices.currency)

    mark = proven_mark(spellings) or choices.decimal
    assumed = None
    if mark is None and (question := open_mark(cells, table.lines)):
        if has_two_readings(question.value):
            mark = proven_mark(shapes(table[Field.BALANCE]))
            stated = currencies[table.lines.index(question.line)]
            assumed = None if mark else _usual_mark(question.value, stated, choices.currency)
        if not (mark := mark or assumed):
            raise question
    mark = mark or "point"
    values = numbers(cells, mark) if len(present) == 1 and Field.AMOUNT in table else None
    values = values or _net(table, cells, mark)
    if Field.AMOUNT in table and Field.BALANCE in table and not any(sides):
        sides = _sides_by_balance(values, table[Field.BALANCE], mark) or sides
    return Amounts(cells, values, sides, currencies, mark, assumed)


def _sides_by_balance(
    values: list[Decimal | None], cells: Sequence[str], mark: DecimalMark
) -> list[str] | None:
    """Where no amount has a sign, which of them raise the balance, if some do and some lower it."""
    if any(map(Decimal.is_signed, filter(None, values))):
        return None
    balances = [balance or ZERO for balance in numbers(cells, mark)]
    rises = [after - before for before, after in pairwise(balances)]
    for changes in ([ZERO, *rises], [*(-rise for rise in rises), ZERO]):  # oldest, newest first
        sides = [
            "" if abs(change) != value else "in" if change > 0 else "out"
            for change, value in zip(changes, values, strict=False)
        ]
        if sides.count("") <= 1 + len(sides) // 10 and 0 < sides.count("in") <= sides.count("out"):
            return sides
    return None


def _filled(*cells: str) -> str:
    """The cell that holds more than a blank or a zero."""
    return max(cells, key=lambda cell: (len(cell.strip("0.,- ")), len(cell.strip())))


def _affixes(cells: Sequence[str], spellings: Counter[str]) -> tuple[list[str], list[str]]:
    """The side and the currency that are written beside each number."""
    if not any(parts.side or parts.unit for parts in map(figure, spellings) if parts):
        return [""] * len(cells), [""] * len(cells)
    figures = list(map(cache(figure), cells))
    sides = [parts.side if parts else "" for parts in figures]
    if "out" in sides and "in" not in sides:  # only debits are marked
        sides = [side or "in" for side in sides]
    return sides, [parts.unit if parts else "" for parts in figures]


def _currencies(table: Table, units: Sequence[str], ledger: str | None) -> list[str | None]:
    default = currency_of(table.unit, table.layout.currency or ledger) or table.layout.currency

    @cache
    def currency(cell: str, unit: str) -> str | None:
        written = bare(cell)
        if written in BLANKS:
            return currency_of(unit, default or ledger) or default
        return currency_of(written, default or ledger) if is_currency(written) else UNKNOWN

    return list(map(currency, table[Field.CURRENCY], units))


def _usual_mark(cell: str, stated: str | None, ledger: str | None) -> DecimalMark | None:
    """Three digits after a mark are thousands, unless the currency has three decimals.

    4.750 in a file that states no currency may as well be a sum left unrounded.
    """
    places = decimals(stated or ledger or "")
    if "," in cell:
        return None if places == 3 else "point"
    return "point" if places == 3 else "comma" if stated or places == 0 else None


def _net(table: Table, cells: Sequence[str], mark: DecimalMark) -> list[Decimal | None]:
    amounts, debits, credits = (_side(table, name, mark) for name in MONEY)
    return [
        None
        if amount is None or debit is None or credit is None or not cell.strip()
        else amount + debit - credit
        for cell, amount, debit, credit in zip(cells, amounts, debits, credits, strict=True)
    ]


def _side(table: Table, name: Field, mark: DecimalMark) -> list[Decimal | None]:
    """One column, with zero for a blank. Some banks write all debits, or all credits, negative."""
    cells = table[name]
    values = [
        ZERO if value is None and cell.strip() in BLANKS else value
        for cell, value in zip(cells, numbers(cells, mark), strict=True)
    ]
    signs = Counter(map(Decimal.is_signed, filter(None, values)))
    return [value and -value for value in values] if signs[True] > signs[False] else values
