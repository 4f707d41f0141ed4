"""/categories: add, rename and merge."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.actions import press
from bot.answers import answer, is_new_expense, prompt
from bot.features.budgets.alerts import restate_alerts
from bot.features.budgets.commands import ask_category_budget
from bot.features.categories.filing import ensure, find, icon, key_of, label, tidy
from bot.features.categories.picker import picked, picker
from bot.reply import Reply, Slip, brief, lines
from bot.turn import Turn
from bot.words import _

_ADD = re.compile(r"add\s+(\S.*)", re.IGNORECASE)
_MOVE = re.compile(r"(?:rename|merge)\s+(?:(.+?) (?:to|into|->|→) (.+)|(\S+) (\S+))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Naming:
    KEY: ClassVar[str] = "category name"

    old: str | None  # none for a new category


def categories(turn: Turn, argument: str) -> Reply:
    if not argument:
        return _overview(turn, 0)
    if added := _ADD.fullmatch(argument):
        return _add(turn, added[1])
    if moved := _MOVE.fullmatch(" ".join(argument.split())):
        old, new = filter(None, moved.groups())
        if known := find(turn.ledger, old):
            return _move(turn, ensure(turn.ledger, known), new)
        raise Slip(_("There is no category “{name}”. /categories shows them.", name=brief(old)))
    raise Slip(
        _("Try /categories add Pets, /categories rename Pets to Dog, or /categories for buttons.")
    )


def _overview(turn: Turn, page: int) -> Reply:
    return Reply(
        _("Tap a category to rename it, merge it or give it a budget."),
        [
            *picker(turn, page, show.button, overview.button),
            [ask_name.button(_("New category"), 0)],
        ],
    )


@press("cats")
def overview(turn: Turn, page: int) -> Reply:
    return _overview(turn, page)


@press("cat")
def show(turn: Turn, category_id: int) -> Reply:
    name = picked(turn, category_id)
    return Reply(
        f"{icon(name)} {label(name)}",
        [
            [
                ask_name.button(_("Rename"), category_id),
                ask_merge.button(_("Merge"), category_id, 0),
                ask_category_budget.button(_("Budget"), category_id),
            ],
            [overview.button(_("Back"), 0)],
        ],
    )


@press("cat-name")
def ask_name(turn: Turn, category_id: int) -> Reply:
    turn.require_admin()
    old = picked(turn, category_id) if category_id else None
    return prompt(turn, Naming(old), _("What should the category be called?"))


@answer(Naming)
def _named(turn: Turn, naming: Naming, text: str) -> Reply | None:
    if is_new_expense(turn) and not turn.event.to_bot:
        return None
    return _move(turn, ensure(turn.ledger, naming.old), text) if naming.old else _add(turn, text)


@press("cat-merge?")
def ask_merge(turn: Turn, category_id: int, page: int) -> Reply:
    turn.require_admin()
    choices = picker(
        turn,
        page,
        lambda text, other: merge.button(text, category_id, other),
        lambda text, to: ask_merge.button(text, category_id, to),
    )
    text = _(
        "Move everything in {name} into which category?", name=label(picked(turn, category_id))
    )
    return Reply(text, [*choices, [show.button(_("Back"), category_id)]])


@press("cat-merge")
def merge(turn: Turn, category_id: int, into_id: int) -> Reply:
    return _move(turn, picked(turn, category_id), picked(turn, into_id))


def _add(turn: Turn, name: str) -> Reply:
    turn.require_admin()
    name = label(_claim(turn, name))
    tag = name.replace(" ", "_")
    return Reply(_("{name} is a category. Put #{tag} in an expense to use it.", name=name, tag=tag))


def _claim(turn: Turn, name: str) -> str:
    """The category of this very name, brought back if it had been renamed or merged away."""
    name = tidy(name)
    known = turn.ledger.categories.by_key().get(key_of(name))
    if known and known.moved_to:
        turn.ledger.categories.revive(key_of(name), name)
    return ensure(turn.ledger, name)


def _move(turn: Turn, old: str, new: str) -> Reply:
    """Renaming is merging into a category that is new."""
    turn.require_admin()
    turn.heavy()
    ledger, budgets = turn.ledger, turn.ledger.budgets.of(turn.period)
    merging = find(ledger, new) not in (None, old)
    new = tidy(new) if key_of(tidy(new)) == key_of(old) else _claim(turn, new)
    text = _("Everything in {old} is now in {new}.", old=label(old), new=label(new))
    if new == old:
        return Reply(text)
    ledger.categories.redirect(old, new)
    ledger.categories.revive(key_of(new), new)
    ledger.expenses.recategorise(old, new)
    for standing in list(ledger.bills.standing().values()):
        if standing.bill.category == old:
            ledger.bills.save(replace(standing.bill, category=new))
    if merging and old in budgets and new not in budgets:  # a part's limit is not the whole's
        ledger.budgets.remove(old)
        text = lines(text, _("The budget for {name} is removed.", name=label(old)))
    ledger.budgets.merge(old, new)
    restate_alerts(turn)
    return Reply(text)
