"""What importing a statement would do to a ledger, and doing it. Chat and command line share it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import ClassVar

from bot.features.bills.settling import settle
from bot.features.categories.filing import ensure, guess, tidy
from bot.features.currencies.rates import priced
from bot.features.currencies.restating import restate
from bot.turn import Turn
from model.expense import payee
from model.money import Money
from model.overlap import POSTING_SLACK, match
from model.period import DAY, Span
from storage.files import Choices, Kind, Row, Skip, Statement
from storage.ledger.entry import Entry
from storage.ledger.settings import Gaps

Group = Skip | Kind


@dataclass(frozen=True, slots=True)
class Rules:
    """The kinds of row that this ledger's user counts, or ignores, against the default."""

    KEY: ClassVar[str] = "import rules"

    reversed: tuple[str, ...] = ()

    def counts(self, group: Group) -> bool:
        return isinstance(group, Kind) != (group.value in self.reversed)


@dataclass(frozen=True, slots=True)
class Review:
    currency: str  # the ledger's, after the import
    new: list[Entry]  # with the file's own categories, which may be empty
    doubles: list[tuple[Entry, Entry]]  # a row, and the expense from elsewhere that it matches
    lumps: list[Entry]  # that give way to the rows
    known: int  # rows that an earlier import brought
    groups: dict[Group, tuple[int, Counter[str]]]  # rows, and their sizes summed by currency
    rules: Rules


def choices_for(turn: Turn, choices: Choices) -> Choices:
    settings = turn.settings
    currency = None if _takes_currency(turn) else settings.currency
    return replace(choices, currency=currency, zone=settings.zone)


def _takes_currency(turn: Turn) -> bool:
    return not (turn.settings.currency_chosen or turn.ledger.expenses.exist())


def currency_after(turn: Turn, statement: Statement) -> str:
    return (_takes_currency(turn) and statement.currency) or turn.settings.currency


def review(turn: Turn, statement: Statement, keep_doubles: bool) -> Review:
    rules = turn.ledger.documents.get(Rules)
    currency = currency_after(turn, statement)
    prefix = f"import.{statement.layout}/"
    stored = turn.ledger.expenses.origins(prefix)

    new, known, money = [], 0, cache(Money.of)
    groups: dict[Group, tuple[int, Counter[str]]] = {}
    for row in statement.rows:
        if prefix + row.identity in stored:
            known += 1
            continue
        paid = money(row.amount, row.currency or currency)
        if group := row.skip or row.kind:
            count, sums = groups.get(group) or (0, Counter[str]())
            sums[paid.currency] += abs(paid.minor)
            groups[group] = count + 1, sums
        if group is None or rules.counts(group):
            new.append(_entry(turn, row, prefix + row.identity, paid, currency))

    doubles = {} if keep_doubles else _doubles(turn, new, prefix, currency)
    kept = [entry for index, entry in enumerate(new) if index not in doubles]
    pairs = [(new[index], twin) for index, twin in sorted(doubles.items())]
    return Review(currency, kept, pairs, _lumps_covered(turn, kept), known, groups, rules)


def _entry(turn: Turn, row: Row, origin: str, paid: Money, currency: str) -> Entry:
    entry = Entry(
        row.day,
        paid.minor,
        row.category,
        row.note,
        origin,
        row.role,
        row.original,
        row.rate,
        row.rate_day,
        author=row.author,
        outside=row.outside,
    )
    if paid.currency == currency:
        return entry
    return priced(
        turn,
        entry,
        row.original if row.original and row.original.currency == currency else paid,
        currency,
    )


def _doubles(turn: Turn, new: Sequence[Entry], prefix: str, currency: str) -> dict[int, Entry]:
    """Rows of one layout are told apart by their identity, so only other sources can match."""
    if not new or not turn.ledger.expenses.exist():
        return {}
    days = [entry.day for entry in new]
    span = Span(min(days) - POSTING_SLACK * DAY, max(days) + (POSTING_SLACK + 1) * DAY)
    origins = {entry.origin for entry in new}
    others = [
        entry
        for entry in turn.ledger.expenses.within(span)
        if not entry.origin.startswith(prefix)
        if entry.twin is None or entry.twin in origins or not entry.twin.startswith(prefix)
    ]

    pairs = match(
        [(e.day, e.original or Money(e.amount, currency)) for e in new],
        [(e.day, e.original or Money(e.amount, currency)) for e in others],
    )
    # A statement may show only what a foreign payment came to.
    taken = set(pairs.values())
    foreign = [e for index, e in enumerate(others) if e.original and index not in taken]
    rest = [index for index in range(len(new)) if index not in pairs] if foreign else []
    converted = match(
        [(new[i].day, new[i].amount) for i in rest], [(e.day, e.amount) for e in foreign]
    )
    twins = {rest[index]: foreign[twin] for index, twin in converted.items()}
    return twins | {index: others[twin] for index, twin in pairs.items()}


def _lumps_covered(turn: Turn, new: Sequence[Entry]) -> list[Entry]:
    """Lump sums of which the file spells out at least half, each with a row as its heir."""
    covered = []
    for gap in turn.ledger.documents.get(Gaps).answered:
        rows = [row for row in new if row.day in gap.span] if gap.answer == "lump" else []
        for lump in turn.ledger.expenses.within(gap.span) if rows else ():
            period = turn.period_of(lump.day)
            own = [row for row in rows if row.day in period]
            if lump.role == "lump" and own and 2 * sum(row.amount for row in own) >= lump.amount:
                covered.append(lump._replace(deleted=True, heir=own[0].origin))
    return covered


def carry_out(turn: Turn, plan: Review, name: str) -> int | None:
    """Store the reviewed rows, and give the import's id if there were any."""
    ledger = turn.ledger
    if twins := [twin._replace(twin=row.origin) for row, twin in plan.doubles]:
        ledger.expenses.save_all(twins)
    if not plan.new:
        return None
    if plan.currency != turn.settings.currency:
        restate(turn, plan.currency, convert=False)
        ledger.configure(currency=plan.currency, currency_chosen=True)
    import_id = ledger.imports.add(name, turn.instant, len(plan.new))
    ledger.categories.learn_from_import(_lessons(turn, plan.new), import_id)
    ledger.expenses.save_all(plan.lumps)
    ledger.expenses.add_all(settle(turn, list(_filed(turn, plan.new, import_id))))
    return import_id


def _lessons(turn: Turn, entries: Sequence[Entry]) -> dict[str, str]:
    """Each payee's commonest category in the file."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (note, category), count in Counter(
        (e.note, e.category) for e in entries if e.category
    ).items():
        if tidy(category) and (name := payee(note)):
            votes[name][category] += count
    named = cache(partial(ensure, turn.ledger))
    return {name: named(max(counts, key=counts.__getitem__)) for name, counts in votes.items()}


def _filed(turn: Turn, entries: Sequence[Entry], import_id: int) -> Iterator[Entry]:
    """A payee is filed once, whatever numbers its rows carry."""
    named = cache(lambda name: tidy(name) and ensure(turn.ledger, name))
    by_payee, author_id = turn.ledger.categories.lessons(), turn.event.user or None
    for entry in entries:
        category = named(entry.category)
        if not category:
            if (name := payee(entry.note)) not in by_payee:
                by_payee[name] = guess(turn.ledger, entry.note)
            category = named(by_payee[name])
        yield entry._replace(category=category, import_id=import_id, author_id=author_id)
