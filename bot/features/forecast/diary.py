"""What the bot has said and been told in the running period."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar

from bot.turn import Turn
from model.period import Period


@dataclass(frozen=True, slots=True)
class Diary:
    KEY: ClassVar[str] = "diary"

    period: Period | None = None
    projected: Mapping[date, int] = field(default_factory=dict)  # at each daily round
    announced: tuple[str, ...] = ()  # keys of the plans due at the last round
    asked: tuple[str, ...] = ()  # keys of overdue payments that the model found
    dismissed: tuple[str, ...] = ()


def diary(turn: Turn, period: Period) -> Diary:
    stored = turn.ledger.documents.find(Diary)
    return stored if stored and stored.period == period else Diary(period)
