"""The ways into an action besides a command: a button, or a typed answer to a question."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, Concatenate, Generic, ParamSpec, get_type_hints

from bot.event import Event
from bot.reply import Button, Reply, lines
from bot.turn import Turn, stale
from bot.words import _
from model.expense import EARLIEST_DAY
from storage.ledger.documents import D, Document

P = ParamSpec("P")

# An event as the result means: what held this one up is settled, so handle it now.
Result = Reply | Event | None
Answer = Callable[[Turn, D, str], Result]

PATIENCE = timedelta(minutes=15)  # after this, a message is no longer taken for an answer

_PRESSES: dict[str, "Press[...]"] = {}
_ANSWERS: dict[str, tuple[type[Document], Answer[Any]]] = {}


def _whole(text: str) -> int:
    if abs(number := int(text)) >= 2**53:
        raise ValueError
    return number


def _day(text: str) -> date:
    if not EARLIEST_DAY.year - 1 <= (day := date.fromisoformat(text)).year < 9000:
        raise ValueError
    return day


_DECODERS: dict[type, Callable[[str], object]] = {
    int: _whole,
    str: str,
    bool: "True".__eq__,
    date: _day,
}


class Press(Generic[P]):
    """An action that a button runs. Its arguments travel in the button, and may be forged."""

    def __init__(self, name: str, action: Callable[Concatenate[Turn, P], Result]) -> None:
        self._name = name
        self._action = action
        _turn, *kinds, _result = get_type_hints(action).values()
        self._decoders = [_DECODERS[kind] for kind in kinds]

    def button(self, label: str, /, *args: P.args, **kwargs: P.kwargs) -> Button:
        return Button(label, ":".join([self._name, *map(str, args)]))

    def run(self, turn: Turn, arguments: list[str]) -> Result:
        try:
            values = [read(text) for read, text in zip(self._decoders, arguments, strict=True)]
        except ValueError:
            raise stale() from None
        action: Callable[..., Result] = self._action
        return action(turn, *values)


def press(name: str) -> Callable[[Callable[Concatenate[Turn, P], Result]], Press[P]]:
    """`name` lives on in the buttons of old messages: never give it to another action."""

    def register(action: Callable[Concatenate[Turn, P], Result]) -> Press[P]:
        assert name not in _PRESSES
        _PRESSES[name] = registered = Press(name, action)
        return registered

    return register


def answer(kind: type[D]) -> Callable[[Answer[D]], Answer[D]]:
    """The action returns none if the text is no answer, and it is then read as an expense."""

    def register(action: Answer[D]) -> Answer[D]:
        _ANSWERS[kind.KEY] = kind, action
        return action

    return register


def run_press(turn: Turn) -> Result:
    stamp, _colon, rest = turn.event.text.partition(":")
    name, *arguments = rest.split(":")
    if stamp != turn.settings.stamp or name not in _PRESSES:
        raise stale()
    return _PRESSES[name].run(turn, arguments)


def run_answer(turn: Turn) -> Result:
    """Offer the message to the question that is waiting for this user, if there is one."""
    questions, event = turn.ledger.questions, turn.event
    listening = questions.listening().get(event.user)
    if listening is None:
        return None
    questions.stop_listening(event.user)
    kind, action = _ANSWERS[listening.kind]
    found = questions.find(listening.question_id, kind, turn.instant)
    if found is None or event.is_command or (event.sent > listening.until and not event.to_bot):
        return None
    result = action(turn, found[0], event.text.strip())
    if result:
        questions.close(listening.question_id)
    return result


def prompt(turn: Turn, question: Document, text: str) -> Reply:
    """Ask for a typed answer."""
    return awaiting(turn, turn.ask(question), text)


def awaiting(
    turn: Turn, question_id: int, text: str, *offers: Button, patience: timedelta = PATIENCE
) -> Reply:
    turn.listen(question_id, patience)
    how = _("Answer by replying to this message.") if turn.event.in_group else None
    return Reply(lines(text, how), [[*offers, cancel.button(_("Cancel"), question_id)]], fresh=True)


@press("cancel")
def cancel(turn: Turn, question_id: int) -> Reply:
    asked = turn.ledger.questions.asked_of(question_id)
    if asked is None:
        raise stale()
    turn.require_author(asked)
    turn.ledger.questions.close(question_id)
    return Reply(_("Cancelled. Nothing changed."))
