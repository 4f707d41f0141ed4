"""Questions that are answered by typing, and telling such an answer from the next expense."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, ClassVar

from bot.actions import Result, Resume, cancel, press
from bot.event import Event
from bot.reading import Refusal, read, read_amount
from bot.reply import Button, Reply, brief, lines
from bot.turn import Turn
from bot.words import _
from storage.ledger.documents import D, Document

Answer = Callable[[Turn, D, str], Result]

PATIENCE = timedelta(minutes=15)  # after this, a message is no longer taken for an answer unasked

_ANSWERS: dict[str, tuple[type[Document], Answer[Any]]] = {}


@dataclass(frozen=True, slots=True)
class LateNumber:
    KEY: ClassVar[str] = "late number"

    event: Event
    question_id: int


def answer(kind: type[D]) -> Callable[[Answer[D]], Answer[D]]:
    """The action returns none if the text does not answer the question."""

    def register(action: Answer[D]) -> Answer[D]:
        _ANSWERS[kind.KEY] = kind, action
        return action

    return register


def prompt(turn: Turn, question: Document, text: str) -> Reply:
    return awaiting(turn, turn.ask(question), text)


def awaiting(
    turn: Turn, question_id: int, text: str, *offers: Button, patience: timedelta = PATIENCE
) -> Reply:
    until = turn.instant + int(patience.total_seconds())
    turn.ledger.questions.listen(question_id, turn.event.user, until)
    how = _("Answer by replying to this message.") if turn.event.in_group else None
    return Reply(lines(text, how), [[*offers, cancel.button(_("Cancel"), question_id)]], fresh=True)


def is_new_expense(turn: Turn) -> bool:
    """Whether a message says what was bought and for how much, as no answer needs to."""
    text, context = turn.event.text, turn.context()
    return not (isinstance(read(text, context), Refusal) or read_amount(text, context))


def run_answer(turn: Turn) -> Result:
    """None if no question is waiting for this user, or the message is not meant for it."""
    questions, event = turn.ledger.questions, turn.event
    if event.answers:
        return _offer(turn, event.answers)
    listening = questions.listening().get(event.user)
    if listening is None:
        return None
    is_number = read_amount(event.text, turn.context()) is not None
    if event.sent > listening.until and not event.to_bot:
        return _ask_which(turn, listening.question_id) if is_number else None
    if event.is_overheard and not is_number:
        return None
    if result := _offer(turn, listening.question_id):
        return result
    if is_new_expense(turn):
        # From now on a number is asked about, unless the question has a password's long patience.
        if listening.until < event.sent + 2 * PATIENCE.total_seconds():
            questions.listen(listening.question_id, event.user, until=0)
        return None
    text = _("That doesn't answer my question, and nothing was saved. Try again, or cancel.")
    return awaiting(turn, listening.question_id, text)


def _offer(turn: Turn, question_id: int) -> Result:
    questions, event = turn.ledger.questions, turn.event
    known = _ANSWERS.get(questions.kind_of(question_id) or "")
    found = known and questions.find(question_id, known[0], turn.instant)
    if not (known and found):
        return Reply(_("That question is closed, so nothing was saved."))
    turn.event = replace(event, answers=question_id)  # it may be held up, and resumed
    if result := known[1](turn, found[0], event.text.strip()):
        questions.close(question_id)
    else:
        turn.event = event
    return result


def _ask_which(turn: Turn, question_id: int) -> Reply:
    late_id = turn.ask(LateNumber(turn.event, question_id))
    text = _(
        "Does {number} answer my last question, or is it an expense?", number=brief(turn.event.text)
    )
    buttons = [
        settle.button(_("The answer"), late_id, True),
        settle.button(_("An expense"), late_id, False),
    ]
    return Reply(text, [buttons])


@press("late")
def settle(turn: Turn, late_id: int, is_answer: bool) -> Resume:
    late = turn.take(late_id, LateNumber)
    turn.ledger.questions.stop_listening(late.event.user)
    return Resume([replace(late.event, answers=late.question_id if is_answer else 0)])
