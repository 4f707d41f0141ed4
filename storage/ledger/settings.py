"""What a chat has chosen, or what is assumed until it does."""

from dataclasses import dataclass, field
from datetime import time
from secrets import token_urlsafe
from typing import ClassVar

from model.forecast.interface import Gap


@dataclass(frozen=True, slots=True)
class Settings:
    KEY: ClassVar[str] = "settings"

    zone: str = "UTC"
    zone_chosen: bool = False
    currency: str = "USD"
    currency_chosen: bool = False
    language: str | None = None
    telegram_language: str = ""
    day_first: bool | None = None  # none: as is usual where the user lives
    payday: int = 1
    daily: bool = True
    daily_at: time = time(21)
    model: str = "hybrid"
    blocked: bool = False  # the chat refuses our messages
    # Every button carries this, so that one from an erased ledger cannot act on its successor.
    stamp: str = field(default_factory=lambda: token_urlsafe(3))

    @property
    def spoken(self) -> str:
        return self.language or self.telegram_language


@dataclass(frozen=True, slots=True)
class Gaps:
    KEY: ClassVar[str] = "gaps"

    answered: tuple[Gap, ...] = ()
