"""Choosing one of however many categories."""

from collections.abc import Callable

from bot.features.categories.filing import icon, in_use, label
from bot.paging import page_of
from bot.reply import Button, brief, grid
from bot.turn import Turn, stale

PAGE = 18


def picker(
    turn: Turn,
    page: int,
    choose: Callable[[str, int], Button],
    turn_to: Callable[[str, int], Button],
) -> list[list[Button]]:
    """`choose` makes a button from a label and a category's id; `turn_to`, from one and a page."""
    shown, arrows = page_of(in_use(turn.ledger), page, PAGE, turn_to)
    buttons = (choose(f"{icon(c.name)} {brief(label(c.name))}", c.id) for c in shown)
    return [*grid(buttons, 2), arrows]


def picked(turn: Turn, category_id: int) -> str:
    for category in turn.ledger.categories.by_key().values():
        if category.id == category_id and not category.moved_to:
            return category.name
    raise stale()
