"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.reply import Button

T = TypeVar("T")


def page_of(
    items: Sequence[T], page: int, size: int, turn_to: Callable[[str, int], Button]
) -> tuple[Sequence[T], list[Button]]:
    """The items on a page, or on the nearest that exists, and the buttons to its neighbours."""
    page = max(0, min(page, (len(items) - 1) // size))
    end = (page + 1) * size
    return items[end - size : end], arrows(page, end < len(items), turn_to)


def arrows(page: int, more: bool, turn_to: Callable[[str, int], Button]) -> list[Button]:
    return [turn_to("‹", page - 1)] * (page > 0) + [turn_to("›", page + 1)] * more
