"""/export, and the records that `monthend export` writes too."""

from collections.abc import Iterator
from functools import cache
from io import StringIO

from bot.actions import press
from bot.features.categories.filing import label
from bot.reading import read_period
from bot.reply import Attachment, Reply, Slip
from bot.turn import Turn
from bot.words import _
from model.money import Money
from model.period import Span
from storage.files import Record, write_csv, write_xlsx
from storage.ledger import Ledger
from storage.ledger.expenses import ALWAYS

MAX_DOCUMENT = 50 * 10**6  # bytes that a bot may send


def records(ledger: Ledger, span: Span = ALWAYS) -> Iterator[Record]:
    currency, name = ledger.settings.currency, cache(label)
    for e in ledger.expenses.within(span):
        amount = Money(e.amount, currency)
        yield Record(
            e.day,
            amount,
            name(e.category),
            e.note,
            e.original,
            e.rate,
            e.outside,
            e.author,
            e.role,
            e.rate_day,
        )


def export(turn: Turn, argument: str) -> Reply:
    span, kind = read_period(argument, turn.today, turn.settings.payday)
    if kind.lower() not in ("", "csv", "xlsx", "excel"):
        raise Slip(_("Try /export, /export xlsx or /export march."))
    if not turn.ledger.expenses.exist():
        raise Slip(_("There is nothing to export yet. Type an expense, like coffee 4.50."))
    turn.heavy()
    found = records(turn.ledger, span or ALWAYS)
    if kind.lower() in ("xlsx", "excel"):
        file = Attachment(f"monthend-{turn.today}.xlsx", write_xlsx(found))
    else:
        text = StringIO(newline="")
        write_csv(found, text)
        # Excel reads UTF-8 only after a byte-order mark.
        file = Attachment(f"monthend-{turn.today}.csv", text.getvalue().encode("utf-8-sig"))
    if len(file.content) > MAX_DOCUMENT:
        raise Slip(_("That is too large for Telegram. Export a year at a time: /export 2025"))
    other = [send_export.button(_("As Excel"), "xlsx")] if not argument else []
    return Reply(_("Your expenses, oldest first."), [other], file=file)


@press("export")
def send_export(turn: Turn, kind: str) -> Reply:
    return export(turn, kind)
