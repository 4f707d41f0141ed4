"""Any mix of logging, editing, undoing, importing, replaying and restarting, against lists."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.conversation import converse
from bot.event import Event
from bot.turn import Host
from model.period import Period
from storage.folder import DataFolder
from storage.ledger.shelf import Shelf
from tests.rig.world import instant

NOW, TODAY = int(instant("2026-04-02 12:00")), date(2026, 4, 2)
DAYS_AGO = {"": 0, " yesterday": 1, " on 28 march": 5}
LINES = st.lists(
    st.tuples(st.sampled_from(["tea", "taxi"]), st.integers(1, 3), st.sampled_from(list(DAYS_AGO))),
    min_size=1,
    max_size=3,
)
# Amounts that no typed line has, so that no row is left out as a match.
ROWS = st.lists(st.tuples(st.integers(0, 3), st.integers(50, 52)), min_size=1, max_size=4)


@dataclass
class Line:
    expense: tuple[date, int]
    note: str
    number: int  # in the order of storing
    deleted: bool = False


@dataclass
class Batch:
    """What one message or one file brought."""

    event: Event | None
    lines: list[Line] = field(default_factory=list)


class LedgerMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.host = Host(DataFolder(Path(self.scratch.name)))
        self.host.folder.prepare()
        self.shelf = Shelf(self.host.folder, patience=0)
        self.numbers = count(1)
        self.handled = []
        self.batches = []

    def teardown(self):
        self.shelf.close()
        self.scratch.cleanup()

    def event(self, kind, text=""):
        key = f"m{next(self.numbers)}"
        return Event(kind, 1, key, key, text, NOW, 1)

    def send(self, event, upload=b""):
        """Gives the buttons of the answer."""
        ledger, buttons = self.shelf.open(1), {}
        converse(ledger, event, self.host, NOW, upload=upload)
        self.handled.append((event, upload))
        with ledger.db.writing(durable=False):
            while posted := ledger.outbox.first():
                buttons |= dict(button for row in posted.letter.buttons for button in row)
                ledger.outbox.sent(posted, None)
        return buttons

    def retype(self, batch, event, typed):
        self.send(replace(event, text="\n".join(f"{n} {a}{when}" for n, a, when in typed)))
        earlier, batch.lines = batch.lines, []
        for note, amount, when in typed:
            expense = TODAY - timedelta(DAYS_AGO[when]), amount * 100
            same = next((e for e in earlier if (e.expense, e.note) == (expense, note)), None)
            batch.lines.append(same or Line(expense, note, next(self.numbers)))
            earlier = [line for line in earlier if line is not same]

    @rule(typed=LINES)
    def log(self, typed):
        self.batches.append(batch := Batch(self.event("text")))
        self.retype(batch, batch.event, typed)

    @precondition(lambda self: any(batch.event for batch in self.batches))
    @rule(data=st.data(), typed=LINES)
    def edit(self, data, typed):
        batch = data.draw(st.sampled_from([batch for batch in self.batches if batch.event]))
        self.retype(batch, replace(self.event("edit"), source=batch.event.source), typed)

    @rule()
    def undo(self):
        self.send(self.event("text", "/undo"))
        live = {e.number: b for b in self.batches for e in b.lines if not e.deleted}
        for line in live[max(live)].lines if live else ():
            line.deleted = True

    @rule(rows=ROWS)
    def import_file(self, rows):
        expenses = [(TODAY - timedelta(ago), amount * 100) for ago, amount in rows]
        text = "date,amount,category\n" + "".join(f"{d},{a // 100},Other\n" for d, a in expenses)
        buttons = self.send(replace(self.event("file"), file_name="a.csv"), text.encode())
        if "Import" in buttons:
            self.send(self.event("press", buttons["Import"]))
        new = (Counter(expenses) - self.expected()).elements()
        self.batches.append(Batch(None, [Line(expense, "", next(self.numbers)) for expense in new]))

    @precondition(lambda self: self.handled)
    @rule(data=st.data())
    def replay(self, data):
        assert self.send(*data.draw(st.sampled_from(self.handled))) == {}

    @rule()
    def restart(self):
        self.shelf.close()

    def expected(self):
        return Counter(e.expense for batch in self.batches for e in batch.lines if not e.deleted)

    @invariant()
    def the_ledger_and_its_cached_total_agree_with_the_lists(self):
        ledger, period = self.shelf.open(1), Period.around(TODAY)
        with ledger.db.reading():
            assert Counter((e.day, e.amount) for e in ledger.expenses.within()) == self.expected()
            spent = sum(amount for day, amount in self.expected().elements() if day in period)
            assert ledger.expenses.spending(period).total == spent


TestLedger = LedgerMachine.TestCase
TestLedger.settings = settings(max_examples=30, stateful_step_count=25)
