"""On its day, a bill posts itself or asks whether it was paid."""

from dataclasses import dataclass
from datetime import date, time
from typing import ClassVar

from bot.actions import press
from bot.answers import answer, prompt
from bot.features.bills.settling import paying
from bot.features.currencies.rates import priced
from bot.features.expenses.card import entry_buttons
from bot.features.expenses.views import day_text, entry_line
from bot.reading import read_amount
from bot.reply import Button, Reply, Slip, brief, lines
from bot.turn import Turn, stale
from bot.words import _
from model.bills import Instalment
from model.money import Money
from model.period import DAY, Span
from storage.ledger.entry import CONFIRMED, POSTED, Entry
from storage.ledger.expenses import ALWAYS

MORNING = time(9)
PLANS_KEPT = 62 * DAY  # while a statement may still bring their payment
MAX_ASKED = 5  # instalments of one bill, after a long absence; older ones lapse


@dataclass(frozen=True, slots=True)
class HowMuchPaid:
    KEY: ClassVar[str] = "bill amount"

    bill_id: int
    due: date


def attend_to_bills(turn: Turn) -> None:
    bills, today = turn.ledger.bills, turn.today
    until = today + DAY if turn.instant >= turn.instant_of(today, MORNING) else today
    posted = []
    for standing in list(bills.standing().values()):
        bill, span = standing.bill, Span(standing.handled_until, until)
        if not any(bill.schedule.within(span)):
            continue
        unpaid = bills.unpaid(span, [bill])
        if bill.posts_itself:
            posted += [
                _post(turn, due, Money(bill.amount, turn.settings.currency)) for due in unpaid
            ]
        else:
            for due in unpaid[-MAX_ASKED:]:
                turn.say(Reply(_question(turn, due), [payment_buttons(due)], silent=True))
        bills.mark_handled(bill, until)
    if posted:
        text = lines(_("Posted for you:"), *(entry_line(turn, entry, 40) for entry in posted))
        buttons = entry_buttons(posted, numbered=False) if len(posted) == 1 else []
        turn.say(Reply(text, buttons, silent=True))


def retire_plans(turn: Turn) -> None:
    """Those settled long ago, so that replies need not look through them."""
    bills = turn.ledger.bills
    old = [plan for plan in bills.plans() if plan.schedule.first < turn.today - PLANS_KEPT]
    unpaid = {due.bill for due in bills.unpaid(ALWAYS, old)}
    for plan in set(old) - unpaid:
        bills.drop(plan)


def _question(turn: Turn, due: Instalment) -> str:
    text = _(
        "🧾 {name}, {amount}, is due {day}. Paid?",
        name=brief(due.bill.name),
        amount=turn.money(due.bill.amount),
        day=day_text(turn, due.day),
    )
    return lines(text, _("/plan moves it to another day.") if due.bill.role == "plan" else None)


def next_bill_due(turn: Turn) -> int | None:
    """Looks only as far as tomorrow: every ledger has a daily round, which looks again."""
    horizon = turn.today + 2 * DAY
    days = [
        day
        for standing in turn.ledger.bills.standing().values()
        for day in standing.bill.schedule.within(Span(standing.handled_until, horizon))
    ]
    return turn.instant_of(min(days), MORNING) if days else None


def payment_buttons(due: Instalment) -> list[Button]:
    return [
        paid.button(_("Paid"), due.bill.id, due.day),
        ask_amount.button(_("Other amount"), due.bill.id, due.day),
        skip.button(_("Skip"), due.bill.id, due.day),
    ]


def _unpaid(turn: Turn, bill_id: int, day: date) -> Instalment:
    for due in turn.ledger.bills.unpaid(Span(day, day + DAY)):
        if due.bill.id == bill_id:
            return due
    raise Slip(_("That payment is no longer due."))


def _post(turn: Turn, due: Instalment, amount: Money) -> Entry:
    bill, event = due.bill, turn.event
    entry = Entry(
        min(due.day, turn.today),
        0,
        bill.category,
        bill.name,
        f"{CONFIRMED}{event.source}/" if event.user else f"{POSTED}{bill.id}-{due.day}/",
        author_id=event.user or None,
        author=event.name,
    )
    return turn.ledger.expenses.add(paying(priced(turn, entry, amount), due))


def _confirm(turn: Turn, entry: Entry) -> Reply:
    return Reply(entry_line(turn, entry), entry_buttons([entry], numbered=False), status=True)


@press("paid")
def paid(turn: Turn, bill_id: int, day: date) -> Reply:
    due = _unpaid(turn, bill_id, day)
    return _confirm(turn, _post(turn, due, Money(due.bill.amount, turn.settings.currency)))


@press("paid?")
def ask_amount(turn: Turn, bill_id: int, day: date) -> Reply:
    name = brief(_unpaid(turn, bill_id, day).bill.name)
    return prompt(turn, HowMuchPaid(bill_id, day), _("How much was {name}?", name=name))


@answer(HowMuchPaid)
def _told(turn: Turn, question: HowMuchPaid, text: str) -> Reply | None:
    amount = read_amount(text, turn.context())
    if amount is None or amount.minor <= 0:
        return None
    return _confirm(turn, _post(turn, _unpaid(turn, question.bill_id, question.due), amount))


@press("skip")
def skip(turn: Turn, bill_id: int, day: date) -> Reply:
    due = _unpaid(turn, bill_id, day)
    turn.ledger.bills.skip(due)
    text = _("Skipped {name} for {day}.", name=brief(due.bill.name), day=day_text(turn, day))
    return Reply(text, [[unskip.button(_("Undo"), bill_id, day)]], status=True)


@press("unskip")
def unskip(turn: Turn, bill_id: int, day: date) -> Reply:
    if not turn.ledger.bills.unskip(bill_id, day):
        raise stale()
    due = _unpaid(turn, bill_id, day)
    return Reply(_question(turn, due), [payment_buttons(due)], status=True)
