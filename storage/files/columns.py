"""Which column holds what: by the layout, then by the headers, then by the cells."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from storage.files.currencies import is_currency
from storage.files.days import is_date, looks_like_date
from storage.files.errors import Refusal, Unreadable
from storage.files.figures import is_number, number, proven_mark, shapes
from storage.files.headers import Header
from storage.files.layouts import Layout
from storage.files.text import bare, fold
from storage.files.vocabulary import NOTHING, Field, Sense, labels

Sample = Sequence[Sequence[str]]  # some cells of each column
Places = dict[Field, int]

MONEY = (Field.AMOUNT, Field.DEBIT, Field.CREDIT)
BLANKS = ("", "-", "--", "–", "—", "/")

# A header is believed only if the cells below it agree: "Valuta" is a date or a currency.
_CHECKS: dict[Field, Callable[[str], bool]] = {
    **dict.fromkeys((Field.DATE, Field.POSTED), is_date),
    **dict.fromkeys((*MONEY, Field.BALANCE), is_number),
    **dict.fromkeys((Field.PAYEE, Field.DESCRIPTION), lambda cell: not is_number(cell)),
    Field.CURRENCY: lambda cell: is_currency(bare(cell)),
}


def find_columns(header: Sequence[Header], sample: Sample, layout: Layout) -> Places:
    places = _by_header(header, sample, layout)
    if Field.DATE not in places and Field.POSTED in places:
        places[Field.DATE] = places.pop(Field.POSTED)

    def unnamed(test: Callable[[str], bool]) -> list[int]:
        free = (i for i, h in enumerate(header) if not h.field and i not in places.values())
        return [index for index in free if _share(test, sample[index]) > 0.5]

    if Field.DATE not in places:
        if not (dates := unnamed(looks_like_date)):
            raise Unreadable(Refusal.NO_DATES)
        places[Field.DATE] = dates[0]
    if not places.keys() & MONEY:
        places |= _money(unnamed(lambda c: is_number(c) and not looks_like_date(c)), sample)
    if layout.name:
        return places
    for index in unnamed(lambda cell: bool(_direction(cell))):
        if len(set(map(_direction, sample[index])) - {NOTHING}) == 2:
            places.setdefault(Field.DIRECTION, index)
    texts = unnamed(lambda cell: len(fold(cell)) > 1 and not is_date(cell))
    if texts and not places.keys() & {Field.PAYEE, Field.DESCRIPTION}:
        places[Field.DESCRIPTION] = max(texts, key=lambda index: _wordiness(sample[index]))
    return places


def _by_header(header: Sequence[Header], sample: Sample, layout: Layout) -> Places:
    names = [each.name for each in header]
    wanted = {Field(field): fold(name) or name for field, name in layout.columns.items()}
    places = {field: names.index(name) for field, name in wanted.items() if name in names}
    fixed = set(MONEY) if Field.AMOUNT in places else set()

    def merit(index: int) -> tuple[bool, int]:
        return not any(map(str.strip, sample[index])), header[index].rank

    for index in sorted(range(len(header)), key=merit):
        field = header[index].field
        if field is None or field in places or field in fixed or index in places.values():
            continue
        trusted = layout.name and field in MONEY and header[index].is_exact
        if trusted or _share(_CHECKS.get(field, bool), sample[index], if_empty=1) > 0.3:
            places[field] = index
    places.pop(Field.OTHER, None)

    if Field.DEBIT in places and Field.CREDIT in places:
        places.pop(Field.AMOUNT, None)
    elif Field.AMOUNT in places:
        places = {field: i for field, i in places.items() if field not in MONEY[1:]}
    return places | _currency(header, sample, places)


def _currency(header: Sequence[Header], sample: Sample, places: Places) -> Places:
    """A column of currencies right after the amount is that amount's, whatever its name."""
    after = max((places[field] + 1 for field in MONEY if field in places), default=len(header))
    codes = [
        index
        for index, cells in enumerate(sample)
        if header[index].field in (None, Field.CURRENCY, Field.POSTED)
        if header[index].field or index == after
        if _share(_CHECKS[Field.CURRENCY], cells) > 0.5
    ]
    if after in codes and (header[after].field or Field.CURRENCY not in places):
        return {Field.CURRENCY: after}
    return {Field.CURRENCY: codes[0]} if codes and Field.CURRENCY not in places else {}


def _money(candidates: list[int], sample: Sample) -> Places:
    """Tell amounts from ids and a running balance, or refuse to guess."""
    mark = proven_mark(shapes(cell for index in candidates for cell in sample[index])) or "point"
    values = {index: [number(cell, mark) or 0 for cell in sample[index]] for index in candidates}
    values = {index: column for index, column in values.items() if any(column)}
    priced = {
        i: column for i, column in values.items() if any(v < 0 or v != int(v) for v in column)
    }
    values = priced | {i: c for i, c in values.items() if not priced or _has_cents(sample[i])}

    def is_balance(index: int) -> bool:
        steps = [abs(after - before) for before, after in pairwise(values[index])]
        others = [map(abs, column) for other, column in values.items() if other != index]
        moves = list(zip(*others, strict=True))
        hits = sum(step in a + b for step, (a, b) in zip(steps, pairwise(moves), strict=False))
        return all(values[index]) and hits > len(steps) / 2

    balances = list(filter(is_balance, sorted(values)))
    if len(balances) == len(values):  # in so few rows, each column may seem the other's balance
        balances = balances[1:]
    found = {Field.BALANCE: balances[-1]} if balances else {}
    match sorted(values.keys() - balances):
        case [amount]:
            return found | {Field.AMOUNT: amount}
        case [out, into] if not any(
            a and b for a, b in zip(values[out], values[into], strict=True)
        ):
            return found | {Field.DEBIT: out, Field.CREDIT: into}
    raise Unreadable(Refusal.NO_AMOUNTS)


def _has_cents(cells: Sequence[str]) -> bool:
    return proven_mark(shapes(cells)) is not None


def _direction(cell: str) -> frozenset[Sense]:
    return labels("types").get(fold(cell), NOTHING) & {Sense.OUT, Sense.IN}


def _wordiness(cells: Sequence[str]) -> int:
    return sum(map(len, set(map(fold, cells))))


def _share(test: Callable[[str], bool], cells: Sequence[str], if_empty: float = 0) -> float:
    filled = [cell for cell in cells if cell.strip() not in BLANKS]
    return sum(map(test, filled)) / len(filled) if filled else if_empty
