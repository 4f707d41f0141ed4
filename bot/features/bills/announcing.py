"""A new bill takes over from what was already expected or paid."""

from dataclasses import replace

from bot.features.bills.keeping import bill_line, keep
from bot.features.bills.settling import instalment_of, paying
from bot.features.categories.filing import label
from bot.features.currencies.rates import in_ledger_currency
from bot.features.forecast.current import outlook
from bot.reading import BillDraft
from bot.turn import Turn
from bot.words import _
from model.bills import DUE_DAY_SLACK, Bill, Instalment, Schedule
from model.expense import payee
from model.period import DAY, Period, Span


def announce(turn: Turn, draft: BillDraft) -> tuple[Bill, list[str]]:
    """Gives the bill, and what its announcer should know."""
    ledger, event = turn.ledger, turn.event
    when, old = _first_due(turn, draft), _corrected_by(turn, draft)
    texts = [_("It replaces: {bill}", bill=bill_line(turn, old))] if old else []
    if draft.amount.currency != turn.settings.currency:
        texts.append(_("The amount is converted once, at today's rate."))
    month = turn.period_of(when.first)
    was_paid = (
        old
        and when.unit != "week"
        and any(old.schedule.within(month))
        and not ledger.bills.unpaid(month, [old])
    )
    if old:
        turn.require_author(ledger.bills.standing()[old.id].author_id)
        ledger.bills.drop(old)
    bill = keep(turn, draft.name, draft.amount, draft.tag, when, f"{event.source}/", event.user)
    if old and old.posts_itself:
        ledger.bills.save(bill := replace(bill, posts_itself=True))
    if not _link_payment(turn, Instalment(bill, when.first)) and was_paid:
        ledger.bills.skip(Instalment(bill, when.first))
    return bill, texts


def _corrected_by(turn: Turn, draft: BillDraft) -> Bill | None:
    """Sending a bill again with another amount, or another day, corrects it."""
    when, amount = draft.schedule, in_ledger_currency(turn, draft.amount)
    for bill in turn.ledger.bills.repeating():
        same_day = any(bill.schedule.within(Span(when.first, when.first + DAY)))
        alike = payee(bill.name) == payee(draft.name) and bill.schedule.step == when.step
        if alike and (same_day or bill.amount == amount):
            return bill
    return None


def _first_due(turn: Turn, draft: BillDraft) -> Schedule:
    """A monthly bill begins this month, past its day, if the projection still expects it."""
    when = draft.schedule
    monthday = when.monthday or when.first.day
    before = Period.around(when.first, monthday).previous.start
    if when.unit != "month" or when.every != 1 or not turn.period.start <= before < turn.today:
        return when
    for due in outlook(turn).projection.due:
        alike = payee(label(due.name)) == payee(draft.name) or due.amount == draft.amount.minor
        if alike and due.source != "plan" and abs(due.day - before) <= DUE_DAY_SLACK * DAY:
            return replace(when, first=before, monthday=monthday)
    return when


def _link_payment(turn: Turn, due: Instalment) -> bool:
    """It may have been paid and typed a few days early, before it was announced."""
    ledger, slack = turn.ledger, DUE_DAY_SLACK * DAY
    for entry in list(ledger.expenses.within(Span(due.day - slack, due.day + slack + DAY))):
        if entry.bill_id not in ledger.bills.standing() and instalment_of(entry, [due]):
            ledger.expenses.save(paying(entry, due))
            return True
    return False
