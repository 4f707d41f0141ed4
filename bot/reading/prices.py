"""Which of a clause's numbers is the price, or whether it holds several: `coffee 3 bus 2.80`."""

from dataclasses import dataclass
from itertools import pairwise

from bot.reading.amounts import Amount, amounts_in
from bot.reading.clauses import Clause
from bot.reading.results import MAX_ENTRIES, MAX_READINGS, Reason, Unreadable
from bot.reading.standing import DOZEN, FEW, HANDFUL, Standing
from bot.reading.tables import category_of
from bot.reading.tokens import Token, any_of, at, is_boundary, is_content, is_plural


@dataclass(slots=True)
class Item:
    """The tokens of one expense."""

    tokens: list[Token]
    price: Amount

    @property
    def category(self) -> str | None:
        return next((category_of(t.key) for t in self.tokens if "keyword" in t.senses), None)

    def beside_price(self, offset: int) -> Token:
        return at(self.tokens, self.tokens.index(self.price) + offset)


def item_ways(clause: Clause) -> list[list[Item]]:
    """The ways to read a clause, the likeliest first."""
    amounts = amounts_in(clause)
    if not amounts:
        raise Unreadable(Reason.NO_AMOUNT)
    if len(amounts) == 1:
        return [[Item(clause, amounts[0])]]
    likely = [amount for amount in amounts if amount.standing >= Standing.PLAIN]
    possible = [amount for amount in amounts if amount.standing >= Standing.LABEL]
    run = _run(clause, possible)
    if not run or not all(item.category for item in run):
        run = _run(clause, likely)
    if len(run) > MAX_ENTRIES + 1:  # one may be the total
        raise Unreadable(Reason.TOO_MANY)
    if run and _is_certain(run):
        return [run]
    rivals = [item.price for item in run] or _rivals(clause, likely, possible) or amounts
    is_repeated = not run and len({rival.key for rival in rivals}) < len(rivals)
    if is_repeated or len(rivals) > MAX_READINGS:
        raise Unreadable(Reason.UNCLEAR)
    rivals = sorted(rivals, key=lambda amount: (amount.standing, amount.start), reverse=True)
    return [way for way in (run, *([Item(clause, price)] for price in rivals)) if way]


def _run(clause: Clause, prices: list[Amount]) -> list[Item]:
    """The clause cut so that each price has its own note, all before or all after; else nothing."""
    if len(prices) < 2:
        return []
    wanted = set(prices)
    places = [index for index, token in enumerate(clause) if token in wanted]
    notes_first = any(map(is_content, clause[: places[0]]))
    cuts = [_after_price(clause, place) for place in places[:-1]] if notes_first else places[1:]
    pieces = [clause[first:stop] for first, stop in pairwise([0, *cuts, len(clause)])]
    if not all(any(is_content(t) or "total" in t.senses for t in piece) for piece in pieces):
        return []
    if notes_first and any(_goes_on(piece) for piece in pieces[1:]):
        return []
    return [Item(piece, price) for piece, price in zip(pieces, prices, strict=True)]


def _after_price(clause: Clause, place: int) -> int:
    return place + 1 + any_of(at(clause, place + 1), "tag", "each")


def _goes_on(piece: list[Token]) -> bool:
    """`at pier 39` and `(tip 2)` say more about the expense before them."""
    opening = piece[int(is_boundary(piece[0]))]
    return opening.key == "(" or any_of(opening, "link", "aside", "split", "apiece", "amount")


def _is_certain(run: list[Item]) -> bool:
    if any(item.price.standing < Standing.LEADING for item in run):
        return False
    if any(_may_describe(item, following) for item, following in pairwise(run)):
        return False
    dated = ["date" in item.tokens[0].senses for item in run]
    if any(dated) and not dated[0]:  # `lunch 12 monday taxi 8`: the day of which?
        return False
    all_known = all(item.category for item in run)
    all_priced = all(item.price.standing >= Standing.PRICED for item in run)
    return all_known or len(run) > 2 or (all_priced and _are_written_alike(run))


def _are_written_alike(run: list[Item]) -> bool:
    """`bluetooth 5.0 dongle 12.99` has one price."""
    places = {len(item.price.key.replace(",", ".").partition(".")[2]) for item in run}
    return len(places) == 1 or all(item.price.figure.currencies for item in run)


def _may_describe(item: Item, following: Item) -> bool:
    """Whether a price may instead be a count or a route: `cafe 2 teas 7`, `bus 42 fare 3`."""
    n = item.price.senses.get("n")
    if n is None:
        return False
    before, after = item.beside_price(-1), at(following.tokens, 0)
    if item.price is not item.tokens[-1]:
        after = item.beside_price(1)
    alike = item.category == following.category
    if item.price.standing < Standing.PLAIN:
        names_shop = any("shop" in token.senses for token in following.tokens)
        return alike or names_shop or is_plural(after)
    if "shop" in before.senses and n <= HANDFUL:
        return True
    return alike and ("route" in before.senses or (n <= FEW and is_plural(after)))


def _may_count(amount: Amount) -> bool:
    return "n" in amount.senses and amount.senses["n"] <= DOZEN


def _rivals(clause: Clause, likely: list[Amount], possible: list[Amount]) -> list[Amount]:
    """The best placed, and any that the wording leaves as good."""
    if not likely:
        return possible if len(possible) > 1 else []
    best = max(reversed(likely), key=lambda amount: amount.standing)
    if any(any_of(token, "each", "apiece", "split") for token in clause):  # the whole, or a share?
        return [a for a in likely if a.standing == best.standing or not _may_count(a)]
    place = clause.index(best)
    rivals = [amount for amount in likely if amount.standing == best.standing]
    for token in clause[place + 1 :]:  # `coke 1.5 3`, but not `4.50 at pier 39`
        if "link" in token.senses:
            break
        if isinstance(token, Amount) and Standing.PLAIN <= token.standing < best.standing:
            rivals.append(token)
    first = possible[0]
    if best.standing == Standing.PLAIN and first.standing == Standing.LEADING:
        between = clause[clause.index(first) : place]  # `8 lunch at Cafe 54`
        if any("at" in token.senses for token in between):
            rivals.append(first)
    return rivals
