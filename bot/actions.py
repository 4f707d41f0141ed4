"""What an action may return, and how a button runs one."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Concatenate, Generic, NamedTuple, ParamSpec, get_type_hints

from bot.event import Event
from bot.reply import Button, Reply
from bot.turn import Turn, stale
from bot.words import _
from model.expense import EARLIEST_DAY

P = ParamSpec("P")


class Resume(NamedTuple):
    """What held these events up is settled, so handle them now."""

    events: Sequence[Event]


Result = Reply | Resume | None

_PRESSES: dict[str, "Press[...]"] = {}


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


def run_press(turn: Turn) -> Result:
    stamp, _colon, rest = turn.event.text.partition(":")
    name, *arguments = rest.split(":")
    if stamp != turn.settings.stamp or name not in _PRESSES:
        raise stale()
    return _PRESSES[name].run(turn, arguments)


@press("cancel")
def cancel(turn: Turn, question_id: int) -> Reply:
    asked = turn.ledger.questions.asked_of(question_id)
    if asked is None:
        raise stale()
    turn.require_author(asked)
    turn.ledger.questions.close(question_id)
    return Reply(_("Cancelled. Nothing changed."))
