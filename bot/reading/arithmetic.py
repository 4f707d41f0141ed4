"""Small sums: `12+8.5`, `3x4.20`, `(60+30)/3`, `50+10%`."""

from collections.abc import Sequence
from decimal import Decimal

from bot.reading.figures import Figure, figure_at, is_label, is_measured
from bot.reading.tokens import Token, any_of, at, is_plural, is_spaced_word

_DEEPEST = 2  # brackets within brackets


def sum_at(tokens: Sequence[Token], first: int, ledger: str, depth: int = 0) -> Figure | None:
    """The longest sum that begins at `first`, which may be a lone figure."""
    total = _product(tokens, first, ledger, depth)
    while total and any_of(operator := at(tokens, total.stop), "plus", "minus"):
        if is_label(tokens, first) or (
            "route" in at(tokens, first - 1).senses and _is_dash(operator)
        ):
            break
        term = _product(tokens, total.stop + 1, ledger, depth)
        if not term:
            break
        if at(tokens, term.stop).key == "%":
            share = total.value and term.value and total.value * term.value / 100
            term = Figure(term.stop + 1, share)
        elif not _is_operand(tokens, total.stop + 1, term):
            break
        if "minus" in operator.senses and not _subtracts(tokens, total, term):
            break
        total = _apply(operator, total, term)
    if total and at(tokens, total.stop).key == "=":
        stated = _factor(tokens, total.stop + 1, ledger, _DEEPEST)
        if stated and stated.value == total.value:  # `12+8=20`
            return Figure(stated.stop, total.value, total.currencies or stated.currencies)
    return total


def _product(tokens: Sequence[Token], first: int, ledger: str, depth: int) -> Figure | None:
    product = _factor(tokens, first, ledger, depth)
    while product and any_of(operator := at(tokens, product.stop), "times", "over"):
        factor = _factor(tokens, product.stop + 1, ledger, depth)
        if factor and at(tokens, factor.stop).key == "%":
            factor = Figure(factor.stop + 1, factor.value and factor.value / 100)
        if not factor or (is_measured(tokens, factor.stop) and not _is_price(product)):
            break
        product = _apply(operator, product, factor)
    return product


def _factor(tokens: Sequence[Token], first: int, ledger: str, depth: int) -> Figure | None:
    if first == len(tokens):
        return None
    if tokens[first].key != "(":
        return figure_at(tokens, first, ledger)
    inner = sum_at(tokens, first + 1, ledger, depth + 1) if depth < _DEEPEST else None
    if not inner or at(tokens, inner.stop).key != ")":
        return None
    inner.stop += 1
    return inner


def _is_price(figure: Figure) -> bool:
    """`120 x 3 nights` is a product, and so is `3.50 x 2 kg`; `6 x 330 ml` is a pack."""
    value = figure.value or 0
    return bool(figure.currencies) or value > 24 or value != int(value)


def _is_dash(operator: Token) -> bool:
    return "minus" in operator.senses and not operator.tight


def _is_operand(tokens: Sequence[Token], first: int, term: Figure) -> bool:
    """In `lunch 12 + 2 coffees 7` the 2 counts coffees."""
    following = at(tokens, term.stop)
    if is_measured(tokens, term.stop) or (following.tight and is_spaced_word(following)):
        return False
    counts = term.stop == first + 1 and "n" in tokens[first].senses and is_plural(following)
    return tokens[first].tight or not counts


def _subtracts(tokens: Sequence[Token], total: Figure, term: Figure) -> bool:
    """`20-5` and `20 - 5` do. `2-3` is a range, and `20 -5` is two numbers."""
    balanced = tokens[total.stop].tight == tokens[total.stop + 1].tight
    return balanced and (total.value or 0) >= (term.value or 0)


def _apply(operator: Token, left: Figure, right: Figure) -> Figure:
    mixed = left.currencies and right.currencies and left.currencies != right.currencies
    value = None if mixed else _calculate(operator, left.value, right.value)
    return Figure(right.stop, value, left.currencies or right.currencies)


def _calculate(operator: Token, left: Decimal | None, right: Decimal | None) -> Decimal | None:
    if left is None or right is None:
        return None
    if "over" in operator.senses:
        return left / right if right else None
    if "times" in operator.senses:
        return left * right
    return left + right if "plus" in operator.senses else left - right
