"""One turn, in one transaction: the change, the event's receipt and the messages to send."""

import logging
from dataclasses import dataclass, replace

from bot import schedule
from bot.commands import dispatch
from bot.event import Event
from bot.features.bills.settling import reinstate
from bot.features.budgets.alerts import check_budgets
from bot.features.forecast.current import outlook
from bot.features.forecast.views import size_remark, status
from bot.features.imports.chat import asked_for_password
from bot.features.settings.overview import assumptions
from bot.reply import MAX_CAPTION, MAX_TEXT, Reply, Slip, lines, pieces
from bot.turn import Departure, Host, Postponed, Turn, settle_in
from bot.words import N_, _, speaking
from storage.errors import StorageError
from storage.ledger import Ledger
from storage.ledger.outbox import Letter

APOLOGY = N_("Sorry, a fault of mine stopped that. Nothing was saved or changed.")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    due: int | None  # when the ledger next has scheduled work
    has_mail: bool = False
    toast: str = ""  # shown briefly to whoever pressed the button
    secret_from: int | None = None  # this user's next message is a password
    departure: Departure | None = None


class Bug(Exception):
    """A turn failed and changed nothing. The log has the traceback."""


def converse(
    ledger: Ledger,
    event: Event,
    host: Host,
    instant: int,
    may_be_heavy: bool = True,
    upload: bytes = b"",
) -> Outcome:
    turn = Turn(ledger, event, host, instant, may_be_heavy, upload)
    try:
        with ledger.db.writing():
            settle_in(ledger, host)
            _notice_sender(turn)
            with speaking(ledger.settings.spoken):
                replayed = event.key and ledger.outbox.receipt(event.key)
                toast = "" if replayed else _take(turn)
            due, has_mail = schedule.next_due(turn), ledger.outbox.has_mail()
            return Outcome(due, has_mail, toast, asked_for_password(turn), turn.departure)
    except (Postponed, StorageError):
        raise
    except Exception:
        log.exception("A %s event failed", event.kind)
        raise Bug from None


def _notice_sender(turn: Turn) -> None:
    """Whoever writes can be written to; a group keeps the language of its first speaker."""
    event, settings = turn.event, turn.settings
    if settings.blocked and event.user and event.kind != "blocked":
        turn.ledger.configure(blocked=False)
        schedule.resume(turn)
    heard = settings.telegram_language
    if event.language not in ("", heard) and not (event.in_group and heard):
        turn.ledger.configure(telegram_language=event.language)


def _take(turn: Turn) -> str:
    event = turn.event
    try:
        with turn.ledger.db.attempt():
            reply = dispatch(turn)
            if turn.corrects:
                reinstate(turn)
    except Slip as slip:
        turn.later.clear()
        if event.kind == "press":
            turn.ledger.outbox.sign(event.key)
            return next(pieces(str(slip), 200))
        reply = Reply(str(slip))
    if event.kind == "edit":
        event = replace(event, source=turn.event.source)
    turn.event = event
    if reply and reply.status:
        reply = _with_status(turn, reply)
    if event.key and (reply or not event.is_overheard) and not turn.departure:
        turn.ledger.outbox.sign(event.key, turn.typed if event.key == event.source else None)
        if event.kind == "edit" and turn.typed:
            turn.ledger.outbox.sign(event.source, turn.typed)
    if reply:
        _post(turn, reply, direct=True)
    for later in turn.later:
        _post(turn, later)
    return ""


def _with_status(turn: Turn, reply: Reply) -> Reply:
    """The change stands even if its projection fails."""
    try:
        with turn.ledger.db.attempt():
            figures = outlook(turn)
            standing = lines(size_remark(figures, turn.largest), status(figures))
            check_budgets(turn, figures)
    except Exception as error:
        if isinstance(error, Postponed) or not turn.ledger.db.survives(error):
            raise
        log.exception("A projection failed")
        standing = _("That is saved, but a fault of mine keeps me from projecting. Sorry.")
    assumed = assumptions(turn)
    text = lines(reply.text, standing, assumed.text if assumed else None)
    return replace(
        reply, text=text, buttons=[*reply.buttons, *(assumed.buttons if assumed else ())]
    )


def _post(turn: Turn, reply: Reply, direct: bool = False) -> None:
    """`direct` marks the event's own reply, which may take the place of an earlier message."""
    event, stamp = turn.event, turn.settings.stamp
    buttons = tuple(
        tuple((label, f"{stamp}:{data}") for label, data in row) for row in reply.buttons if row
    )
    texts = list(pieces(reply.text, MAX_CAPTION if reply.file else MAX_TEXT))
    for number, text in enumerate(texts, start=1):
        file = reply.file if number == 1 else None
        own = direct and number == 1 and not file
        letter = Letter(
            text,
            buttons if number == len(texts) else (),
            file_name=file.name if file else None,
            silent=reply.silent,
            thread=event.thread,
            answers=event.source if own and turn.typed else None,
            corrects=event.kind == "edit",
            replaces=event.message_id if own and not reply.fresh else None,
        )
        turn.ledger.outbox.post(letter, file.content if file else None, reply.slot)
