"""Something that happened in a chat, as far as any action needs to know it."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "text",
    "edit",
    "press",  # of a button; `text` is its data
    "file",
    "media",  # a photo, voice note or the like
    "joined",  # the bot was added to a group
    "blocked",  # the bot was blocked, or removed from a group
    "unblocked",
    "moved",  # the group has a new id; `text` is the other one
    "outage",  # messages were lost from `sent` until the instant in `text`
    "tick",  # the scheduler's
]


@dataclass(frozen=True, slots=True)
class Event:
    """The inbox stores these, so field names are part of the stored format."""

    kind: Kind
    chat: int
    key: str = ""  # the same for a replay, and for nothing else
    source: str = ""  # the message that it is or edits
    text: str = ""
    sent: int = 0  # Unix seconds
    user: int = 0
    name: str = ""
    title: str = ""  # of a group
    language: str = ""
    admin: bool | None = None  # of a group; none until Telegram has been asked
    to_bot: bool = False  # a reply to one of the bot's messages
    answers: int = 0  # the question that it has been found to answer
    thread: int | None = None
    message_id: int | None = None  # of the message whose button was pressed
    press_id: str = ""
    file_id: str = ""
    file_name: str = ""
    file_size: int = 0

    @property
    def in_group(self) -> bool:
        return self.chat < 0

    @property
    def is_command(self) -> bool:
        return self.kind in ("text", "edit") and self.text.startswith("/")

    @property
    def is_overheard(self) -> bool:
        """Said in a group, and not to the bot."""
        typed = self.kind in ("text", "edit")
        return typed and self.in_group and not (self.to_bot or self.is_command)

    @property
    def has_number(self) -> bool:
        return any(map(str.isnumeric, self.text))

    @property
    def may_begin_ledger(self) -> bool:
        return self.kind in ("text", "file", "media", "joined")
