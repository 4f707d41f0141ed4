"""An import's review in words."""

from collections import Counter

from bot.features.imports.problems import describe, excerpt, label
from bot.features.imports.review import Review
from bot.words import N_, _, dated, money, ngettext, number
from model.expense import payee
from storage.files import Statement
from storage.ledger.entry import Entry

EXAMPLES = 5

READINGS = {
    "dates": {"dmy": N_("Day first"), "mdy": N_("Month first")},
    "expenses": {"negative": N_("Spending is negative"), "positive": N_("Spending is positive")},
    "decimal": {"point": N_("Decimal point"), "comma": N_("Decimal comma")},
}


def summary(statement: Statement, plan: Review, examples: int | None = EXAMPLES) -> list[str]:
    """`examples` limits the doubles and the unreadable rows that are shown."""
    texts = _contents(plan)
    if plan.known:
        texts.append(
            ngettext("{n} row was imported before.", "{n} rows were imported before.", plan.known)
        )
    for group, (count, sums) in plan.groups.items():
        amounts = " + ".join(money(minor, currency) for currency, minor in sums.items())
        values = {"kind": label(group), "n": number(count), "amount": amounts}
        if plan.rules.counts(group):
            texts.append(_("Counted: {kind} · {n} · {amount}", **values))
        else:
            texts.append(_("Skipped: {kind} · {n} · {amount}", **values))
    if plan.doubles:
        texts.append(
            ngettext(
                "{n} row matches an expense that you already have, and is left out:",
                "{n} rows match expenses that you already have, and are left out:",
                len(plan.doubles),
            )
        )
        for row, twin in plan.doubles[:examples]:
            texts.append(f"• {_short(row, plan.currency)} = {excerpt(twin.note or twin.category)}")
    for lump in plan.lumps:
        texts.append(_("It takes the place of: {entry}", entry=_short(lump, plan.currency)))
    if problems := statement.problems:
        texts.append(ngettext("{n} row cannot be read:", "{n} rows cannot be read:", len(problems)))
        texts += (f"• {describe(problem)}" for problem in problems[:examples])
    if assumed := [
        _(READINGS[question][value]) for question, value in assumptions(statement).items()
    ]:
        texts.append(
            _("Assumed, as is usual for such a file: {readings}", readings=", ".join(assumed))
        )
    return texts


def assumptions(statement: Statement) -> dict[str, str]:
    return {name: value for name in READINGS if (value := getattr(statement.assumed, name))}


def _contents(plan: Review) -> list[str]:
    if not plan.new:
        return [_("There are no new expenses in it.")]
    days = [entry.day for entry in plan.new]
    by_note: Counter[str] = Counter()
    for entry in plan.new:
        by_note[entry.note or entry.category] += entry.amount
    payees: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for note, amount in by_note.items():
        payees[spelling.setdefault(payee(note), note)] += amount
    contents = ngettext(
        "{count} expense from {start} to {end}, {total} in all.",
        "{count} expenses from {start} to {end}, {total} in all.",
        len(days),
        count=number(len(days)),
        start=dated(min(days), "yMMMd"),
        end=dated(max(days), "yMMMd"),
        total=money(payees.total(), plan.currency),
    )
    largest = [
        f"{excerpt(name)} {money(amount, plan.currency)}"
        for name, amount in payees.most_common(3)
        if name
    ]
    return [contents, *[_("Largest: {payees}", payees=", ".join(largest))] * bool(largest)]


def _short(entry: Entry, currency: str) -> str:
    parts = [dated(entry.day), excerpt(entry.note or entry.category), money(entry.amount, currency)]
    return " ".join(filter(None, parts))
