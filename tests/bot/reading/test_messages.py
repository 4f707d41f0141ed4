"""Batches of model-written, model-labelled messages, one a line: `text => outcome`.

All are sent on Thursday 2 April 2026. A heading `[kind CUR]` sets the ledger's currency, and `mdy`
in it the date order. `⏎` is a line break. An outcome is one of:

    4.50 EUR @04-01 ~coffee; 3    entries: amount [currency] [day if not today] [part of the note]
    ?                             nothing is saved: a question or a refusal
    !INCOME                       that refusal
    ? 4.50                        a question that offers this reading
"""

import json
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from bot.reading import Choice, Context, Entries, Reason, Refusal, read

TODAY = date(2026, 4, 2)
BATCHES = sorted((Path(__file__).parent / "messages").glob("*.txt"))
ENTRY = re.compile(r"(\S+)(?: ([A-Z]{3}))?(?: @(\d{4}-)?(\S+))?(?: ~(.*))?")


@dataclass
class Case:
    kind: str
    text: str
    context: Context
    outcome: str

    def is_met_by(self, result):
        if self.outcome == "?":
            return not isinstance(result, Entries)
        if self.outcome.startswith("!"):
            return isinstance(result, Refusal) and result.reason == Reason[self.outcome[1:]]
        if self.outcome.startswith("?"):
            return isinstance(result, Choice) and any(map(self.describes, result.readings))
        return isinstance(result, Entries) and self.describes(result.entries)

    def describes(self, entries):
        expected = self.outcome.removeprefix("? ").split("; ")
        return len(entries) == len(expected) and all(map(self._is_entry, entries, expected))

    def _is_entry(self, entry, expected):
        amount, currency, year, day, note = ENTRY.fullmatch(expected).groups("")
        return (
            entry.amount.major == Decimal(amount)
            and entry.amount.currency == (currency or self.context.currency)
            and entry.day == (date.fromisoformat((year or "2026-") + day) if day else TODAY)
            and note in entry.note
        )


def cases_in(batch):
    for line in batch.read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"\[(\w+) ([A-Z]{3})( mdy)?\]", line):
            kind, context = heading[1], Context(TODAY, heading[2], day_first=not heading[3])
        elif line:
            text, outcome = line.split(" => ")
            yield Case(kind, text.replace("⏎", "\n"), context, outcome)


@pytest.mark.parametrize("batch", BATCHES, ids=lambda path: path.stem)
def test_every_message_of_a_batch_is_read_as_labelled(batch):
    results = [(case, read(case.text, case.context)) for case in cases_in(batch)]
    assert results
    assert [(case.text, result) for case, result in results if not case.is_met_by(result)] == []


def test_the_shared_messages_are_read_as_labelled(shared):
    for line in (shared / "entries" / "messages.jsonl").read_text("utf-8").splitlines():
        sample = json.loads(line)
        expected = "; ".join(f"{amount} @{day} ~{word}" for amount, day, word in sample["expect"])
        context = Context(TODAY, sample.get("currency", "USD"))
        case = Case("shared", sample["text"], context, expected or "?")
        assert case.is_met_by(read(case.text, context)), case.text
