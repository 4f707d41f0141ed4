"""The demo's chat: the bot's real actions, delivered to a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from textwrap import indent

from bot import sample
from bot.conversation import APOLOGY, Bug, converse
from bot.event import Event
from bot.features.categories.filing import ensure
from bot.schedule import resume
from bot.turn import Host, Turn, settle_in
from model.period import DAY, Span
from storage.files import MAX_BYTES
from storage.folder import DataFolder
from storage.ledger import Ledger
from storage.ledger.budgets import OVERALL
from storage.ledger.entry import Entry
from storage.ledger.outbox import Posted
from storage.ledger.shelf import Shelf

CHAT = 1
SAMPLE_LENGTH = 450 * DAY
SAMPLE_BUDGET = 2100_00
INTRODUCTION = """\
Demo on a generated sample history: nobody's real spending, and nothing is kept.
Try: coffee 4.50 · /report · /budget 1800 · /help · /import FILE
A number presses that button. Ctrl-D or /quit ends it. Today's daily message:
"""


class Terminal:
    def __init__(self, shelf: Shelf, host: Host) -> None:
        self._shelf = shelf
        self._host = host
        self._ids = count(1)
        self._buttons: list[str] = []  # of the last turn that had any
        self._saved_to: Path | None = None  # outlives the demo, unlike its ledger

    @property
    def _ledger(self) -> Ledger:
        return self._shelf.open(CHAT)

    def load_sample(self) -> None:
        """Yesterday's round goes unseen, so that today's can say what has changed."""
        ledger, tick = self._ledger, Event("tick", CHAT)
        turn = Turn(ledger, tick, self._host, int(time.time()))
        with ledger.db.writing():
            settle_in(ledger, self._host)
            ledger.configure(zone_chosen=True, currency_chosen=True)
            today = turn.today
            first = turn.period_of(today - SAMPLE_LENGTH)
            ledger.budgets.set(OVERALL, first, SAMPLE_BUDGET)
            resume(replace(turn, instant=turn.instant_of(first.start)))
        for span in (Span(first.start, today), Span(today, today + DAY)):
            with ledger.db.writing():
                ledger.outbox.clear()
                ledger.expenses.add_all(_sample(ledger, span))
            converse(ledger, tick, self._host, turn.instant_of(span.last, turn.settings.daily_at))
        self._show_mail()

    def hear(self, line: str) -> None:
        key, now = f"m{next(self._ids)}", int(time.time())
        event, upload = Event("text", CHAT, key, key, line, now, CHAT, "You"), b""
        command, _space, name = line.partition(" ")
        try:
            if self._is_button(line):
                event = replace(event, kind="press", text=self._buttons[int(line) - 1])
            elif command == "/import" and name:
                with Path(name).expanduser().open("rb") as file:
                    upload = file.read(MAX_BYTES + 1)
                event = replace(
                    event, kind="file", file_name=Path(name).name, file_size=len(upload)
                )
            outcome = converse(self._ledger, event, self._host, now, upload=upload)
        except OSError as error:
            return _say(f"{name}: {error.strerror}")
        except Bug:
            return _say(APOLOGY)
        if outcome.departure:
            self._shelf.erase(CHAT)
            return _say(outcome.departure.farewell)
        if outcome.toast:
            _say(outcome.toast)
        return self._show_mail()

    def _is_button(self, line: str) -> bool:
        """A number is an answer while a question waits for one."""
        offered = map(str, range(1, len(self._buttons) + 1))
        listening = self._ledger.questions.listening().values()
        return line in offered and all(question.until < time.time() for question in listening)

    def _show_mail(self) -> None:
        ledger, buttons = self._ledger, list[str]()
        with ledger.db.writing():
            while posted := ledger.outbox.first():
                texts = [posted.letter.text, *self._save_file(posted)]
                for row in posted.letter.buttons:
                    labels = enumerate((label for label, _data in row), start=len(buttons) + 1)
                    texts.append(" ".join(f"[{number} {label}]" for number, label in labels))
                    buttons += (data for _label, data in row)
                _say("\n".join(texts))
                ledger.outbox.sent(posted, None)
        self._buttons = buttons or self._buttons

    def _save_file(self, posted: Posted) -> Iterator[str]:
        if posted.content:
            self._saved_to = self._saved_to or Path(mkdtemp(prefix="monthend-"))
            path = self._saved_to / f"{posted.id}-{posted.letter.file_name}"
            path.write_bytes(posted.content)
            yield f"Saved as {path}"


def chat() -> None:
    print(INTRODUCTION)
    with TemporaryDirectory(prefix="monthend-") as scratch:
        folder = DataFolder(Path(scratch))
        folder.prepare()
        with closing(Shelf(folder, patience=0)) as shelf, suppress(KeyboardInterrupt):
            terminal = Terminal(shelf, Host(folder, allowed=(CHAT,), username="your_bot"))
            terminal.load_sample()
            for line in _typed():
                terminal.hear(line)


def _typed() -> Iterator[str]:
    with suppress(EOFError):
        while (line := input("you  " if sys.stdin.isatty() else "").strip()) != "/quit":
            if line:
                if not sys.stdin.isatty():
                    print(f"you  {line}")
                yield line.encode(errors="replace").decode()


def _say(text: str) -> None:
    visible = "".join(c if c == "\n" or c >= " " else " " for c in text)
    print("bot  " + indent(visible, " " * 5).lstrip(), end="\n\n", flush=True)


def _sample(ledger: Ledger, span: Span) -> Iterator[Entry]:
    for day in span:
        for number, e in enumerate(sample.spent_on(day)):
            category = ensure(ledger, e.category)
            yield Entry(day, e.amount, category, e.note, f"sample.{day}.{number}/")
