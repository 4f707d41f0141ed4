"""The work that a ledger does unasked, and when it next has some.

All of it is decided from the ledger and the time, so a tick may come late, twice or not at all.
"""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from bot.features.bills.due import attend_to_bills, next_bill_due, retire_plans
from bot.features.budgets.alerts import check_budgets
from bot.features.forecast.closing import close_period
from bot.features.forecast.current import outlook
from bot.features.forecast.daily import end_day
from bot.features.forecast.lapse import note_silence
from bot.turn import Turn
from model.expense import EARLIEST_DAY
from model.period import DAY

CLOSE_BEHIND = 4 * 3600  # seconds: a missed daily message is dropped if the next is this near
CLOCK_SLIP = 2 * 86400  # no change of zone goes back further: the host's clock was wrong


@dataclass(frozen=True, slots=True)
class Rounds:
    KEY: ClassVar[str] = "rounds"

    since: int = 0  # no daily message is owed for an hour before this
    done: date = EARLIEST_DAY  # the last local date that had its round


def tick(turn: Turn) -> None:
    turn.ledger.questions.expire(turn.instant)
    if turn.settings.blocked:
        return
    attend_to_bills(turn)
    day = _owed(turn)
    if day:
        turn.ledger.documents.change(Rounds, done=day)
        retire_plans(turn)
    if not turn.ledger.expenses.exist():
        return
    figures = outlook(turn)  # refits if a period has closed
    note_silence(turn, figures)
    if day:
        close_period(turn)
        end_day(turn, figures)
        check_budgets(turn, figures)


def resume(turn: Turn) -> None:
    turn.ledger.documents.change(Rounds, since=turn.instant)


def next_due(turn: Turn) -> int | None:
    if turn.settings.blocked:
        return None
    rounds = turn.ledger.documents.find(Rounds)
    if rounds is None or max(rounds.since, _hour(turn, rounds.done)) > turn.instant + CLOCK_SLIP:
        turn.ledger.documents.put(Rounds(turn.instant))
    if _owed(turn):
        return turn.instant
    daily = _hour(turn, _latest(turn) + DAY)
    return min(daily, turn.instant_of(turn.period.end), next_bill_due(turn) or daily)


def _owed(turn: Turn) -> date | None:
    """The local date whose daily round is still to be done."""
    rounds, day = turn.ledger.documents.find(Rounds), _latest(turn)
    if rounds is None or day <= rounds.done or _hour(turn, day) < rounds.since:
        return None
    overtaken = day < turn.today and _hour(turn, day + DAY) - turn.instant < CLOSE_BEHIND
    return None if overtaken else day


def _latest(turn: Turn) -> date:
    """The last date whose daily hour has come."""
    today = turn.today
    return today if _hour(turn, today) <= turn.instant else today - DAY


def _hour(turn: Turn, day: date) -> int:
    return turn.instant_of(day, turn.settings.daily_at)
