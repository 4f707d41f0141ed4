"""What an action answers. Telegram and the terminal only deliver it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MAX_TEXT, MAX_CAPTION = 4096, 1024  # Telegram's limits, in UTF-16 units


class Button(NamedTuple):
    label: str
    data: str


class Attachment(NamedTuple):
    name: str  # one that ends in .png is shown as a picture
    content: bytes


@dataclass(frozen=True, slots=True)
class Reply:
    """Always plain text, so nothing that a user typed needs escaping."""

    text: str
    buttons: Sequence[Sequence[Button]] = ()
    file: Attachment | None = None
    status: bool = False  # figures changed: add where the month stands, and check the budget
    fresh: bool = False  # answer a button with a new message, not in place of the button's
    silent: bool = False
    slot: str | None = None  # a later reply in the same slot supersedes this one while unsent


class Slip(Exception):
    """A user's mistake. Its text is the answer, and whatever the action changed is undone."""


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def grid(buttons: Iterable[Button], across: int) -> list[list[Button]]:
    flat = list(buttons)
    return [flat[start : start + across] for start in range(0, len(flat), across)]


def brief(text: str, length: int = 40) -> str:
    """A user's text as one short line."""
    text = " ".join(text.split()) if "\n" in text else text
    return text if len(text) <= length else text[: length - 1] + "…"


def pieces(text: str, limit: int) -> Iterator[str]:
    """Cut a text that is too long for one message, between lines where it can be."""
    while len(units := text.encode("utf-16-le")) > 2 * limit:
        fits = units[: 2 * limit].decode("utf-16-le", errors="ignore")
        head = fits.rpartition("\n")[0] or fits
        yield head
        text = text[len(head) :].lstrip("\n")
    if text:
        yield text
