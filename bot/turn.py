"""What an action is given: one event, its ledger inside a transaction, and the time."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.event import Event
from bot.reading import Context
from bot.regions import writes_day_first
from bot.reply import Reply, Slip
from bot.words import _, money
from model.period import Period
from storage.folder import DataFolder
from storage.ledger import Ledger
from storage.ledger.documents import D, Document
from storage.ledger.outbox import Typed
from storage.ledger.settings import Settings

QUESTION_LIFE = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Host:
    """What actions may know of the installation."""

    folder: DataFolder
    zone: str = "UTC"  # assumed for new ledgers
    currency: str = "USD"
    allowed: tuple[int, ...] = ()  # the first of these is the owner
    open_to_all: bool = False
    username: str = ""
    reads_groups: bool = False  # privacy mode is off


@dataclass(frozen=True, slots=True)
class Departure:
    """The ledger is to be erased, or handed to another chat, once its file is closed."""

    farewell: str
    to: int | None = None


class Postponed(Exception):
    """The turn is undone, to be run again once it has what it lacks."""


class NeedsWorker(Postponed):
    """It is too heavy for the bot's own process."""


class NeedsRank(Postponed):
    """Only Telegram knows whether its sender is an admin of this group."""

    def __init__(self, group: int) -> None:
        super().__init__(group)
        self.group = group


@dataclass(slots=True)
class Turn:
    ledger: Ledger
    event: Event
    host: Host
    instant: int  # now, in Unix seconds
    may_be_heavy: bool = True
    upload: bytes = b""
    later: list[Reply] = field(default_factory=list)  # sent after the action's own reply
    typed: Typed | None = None  # set when the message is read for expenses, or edits one that was
    corrects: bool = False  # alerts that the correction makes untrue may go out again
    largest: int = 0  # of the amounts that it entered, to be pointed out if it is unusual
    departure: Departure | None = None

    def heavy(self) -> None:
        """Call before a fit, a chart, a file, or reading a whole ledger."""
        if not self.may_be_heavy:
            raise NeedsWorker

    def say(self, reply: Reply) -> None:
        self.later.append(reply)

    @property
    def settings(self) -> Settings:
        return self.ledger.settings

    def configure(self, **changes: Any) -> None:
        self.require_admin()
        self.ledger.configure(**changes)

    def require_admin(self) -> None:
        if not self.is_admin_of(self.event.chat):
            raise Slip(_("Only an admin of this group can do that."))

    def require_author(self, author_id: int | None) -> None:
        if author_id != self.event.user and not self.is_admin_of(self.event.chat):
            raise Slip(_("Only its author or an admin can change that."))

    def is_admin_of(self, chat: int) -> bool:
        """Everyone is, of their private chat. A turn asks about one group at most."""
        if chat < 0 and self.event.admin is None:
            raise NeedsRank(chat)
        return chat > 0 or bool(self.event.admin)

    def money(self, minor: int) -> str:
        return money(minor, self.settings.currency)

    def local(self, instant: int) -> datetime:
        return datetime.fromtimestamp(instant, ZoneInfo(self.settings.zone))

    def instant_of(self, day: date, hour: time = time.min) -> int:
        """An hour that the clocks repeat is its first; one that they skip comes just after."""
        return int(datetime.combine(day, hour, ZoneInfo(self.settings.zone)).timestamp())

    @property
    def today(self) -> date:
        return self.local(self.instant).date()

    @property
    def period(self) -> Period:
        return self.period_of(self.today)

    def period_of(self, day: date) -> Period:
        return Period.around(day, self.settings.payday)

    def context(self, planning: bool = False) -> Context:
        """For reading the event's text, on the day that it was typed."""
        settings = self.settings
        day_first = settings.day_first
        if day_first is None:
            day_first = writes_day_first(settings.zone, settings.spoken)
        if self.typed:
            return Context(self.typed.typed_on, self.typed.currency, day_first, planning)
        typed_on = self.local(self.event.sent or self.instant).date()
        return Context(typed_on, settings.currency, day_first, planning)

    def ask(self, question: Document, upload: bytes | None = None) -> int:
        expires = self.instant + int(QUESTION_LIFE.total_seconds())
        event = self.event
        return self.ledger.questions.ask(question, event.source, event.user, expires, upload)

    def question(self, question_id: int, kind: type[D], anyone: bool = False) -> D:
        found = self.ledger.questions.find(question_id, kind, self.instant)
        if found is None:
            raise stale()
        question, user = found
        if user and not anyone:
            self.require_author(user)
        return question

    def take(self, question_id: int, kind: type[D]) -> D:
        """Close a question, so that it is answered once."""
        question = self.question(question_id, kind)
        self.ledger.questions.close(question_id)
        return question


def settle_in(ledger: Ledger, host: Host) -> None:
    if ledger.documents.find(Settings) is None:
        ledger.documents.put(Settings(zone=host.zone, currency=host.currency))


def stale() -> Slip:
    return Slip(_("That button is out of date. Nothing changed."))
