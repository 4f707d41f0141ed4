"""What each row says about itself in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from storage.files.layouts import Layout
from storage.files.table import Table
from storage.files.text import fold
from storage.files.vocabulary import NOTHING, Field, Sense, Senses, labels, senses_in

_SECTIONS = {
    Field.DIRECTION: "types",
    Field.TYPE: "types",
    Field.STATUS: "statuses",
    Field.CATEGORY: "categories",
}
_TEXTS = (Field.PAYEE, Field.DESCRIPTION, Field.MEMO)
_LEVELS = re.compile("[:>/]")
_IN = frozenset({Sense.IN})
_SIDES = {"": NOTHING, "out": frozenset({Sense.OUT}), "in": _IN, "plus": _IN}
_TRANSFER = frozenset({Sense.TRANSFER})


@dataclass(frozen=True, slots=True)
class Wording:
    labels: list[Senses]  # of the type, status and category, which the bank or the user chose
    texts: list[Senses]  # of the free text, which may only happen to hold a word
    names: list[str]  # the payee, or what stands in for it, folded


def read_wording(table: Table, sides: Sequence[str]) -> Wording:
    folded = {name: list(map(cache(fold), table[name])) for name in _TEXTS if name in table}
    names = list(replace(table, columns=folded).first_filled(*_TEXTS))
    if table.layout.only_spending:
        return Wording([NOTHING] * len(names), [NOTHING] * len(names), names)

    labelled = [_labels(table, name) for name in Field if name in table and _is_label(table, name)]
    if any(sides):
        labelled.append(list(map(_SIDES.__getitem__, sides)))
    if Field.PAYEE in table and (accounts := set(map(fold, set(table[Field.ACCOUNT]))) - {""}):
        own = dict.fromkeys(accounts, _TRANSFER)  # a payee that is an account in this same file
        labelled.append([own.get(name, NOTHING) for name in folded[Field.PAYEE]])
    texts = [list(map(cache(senses_in), column)) for column in folded.values()]
    return Wording(_united(labelled, len(names)), _united(texts, len(names)), names)


def _is_label(table: Table, name: Field) -> bool:
    return name in _SECTIONS or name in table.layout.marks


def _labels(table: Table, name: Field) -> list[Senses]:
    cells = table[name]
    senses = {cell: _label(table.layout, name, cell) for cell in set(cells)}
    if any(each & {Sense.EXPENSE, Sense.RECEIPT} for each in senses.values()):
        # Beside Expense or Income, as in a tracker, a Transfer is one between the user's accounts.
        senses = {c: _TRANSFER if each == {Sense.PEOPLE} else each for c, each in senses.items()}
    return list(map(senses.__getitem__, cells))


def _label(layout: Layout, name: Field, cell: str) -> Senses:
    if (marked := layout.mark(name, cell)) is not None:
        return marked
    if name not in _SECTIONS:
        return NOTHING
    words, folded = labels(_SECTIONS[name]), fold(cell)
    if name is Field.STATUS:
        return words.get(folded, NOTHING)
    level = fold(_LEVELS.split(cell)[0]) if name is Field.CATEGORY else folded
    return (words.get(folded) or words.get(level, NOTHING)) | senses_in(folded)


def _united(columns: list[list[Senses]], length: int) -> list[Senses]:
    if len(columns) < 2:
        return columns[0] if columns else [NOTHING] * length
    return list(map(cache(NOTHING.union), *columns))
