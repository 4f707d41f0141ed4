"""/bills and /plan."""

from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from bot.actions import press
from bot.answers import answer, prompt
from bot.features.bills.announcing import announce
from bot.features.bills.due import payment_buttons
from bot.features.bills.keeping import bill_line, next_instalment, open_plans, require_unpaid
from bot.features.categories.filing import label
from bot.features.currencies.rates import in_ledger_currency
from bot.features.expenses.entering import enter
from bot.features.expenses.views import refusal_text
from bot.features.forecast.current import outlook
from bot.paging import page_of
from bot.reading import BillDraft, Refusal, read_amount, read_bill, read_day
from bot.reply import Reply, Slip, brief, grid, lines
from bot.turn import Turn, stale
from bot.words import _
from model.bills import Bill, Schedule
from model.expense import payee
from model.forecast.recurring import Recurring
from model.money import Money
from model.period import DAY, Span

PAGE = 10
MAX_OFFERS = 5


@dataclass(frozen=True, slots=True)
class Offers:
    KEY: ClassVar[str] = "found bills"

    drafts: tuple[BillDraft, ...]


@dataclass(frozen=True, slots=True)
class BillChange:
    KEY: ClassVar[str] = "bill change"

    bill_id: int
    of_day: bool  # else of the amount


def bills(turn: Turn, argument: str) -> Reply:
    if not argument:
        return _overview(turn, plans=False, page=0)
    draft = read_bill(argument, turn.context(planning=True))
    if isinstance(draft, Refusal):
        example = _("For a bill, try: /bills rent 1200 monthly on 1")
        text = refusal_text(draft)
        raise Slip(text if "/bills" in text else lines(text, example))
    return _add(turn, draft)


def plan(turn: Turn, argument: str) -> Reply:
    return enter(turn, argument, planning=True) if argument else _overview(turn, plans=True, page=0)


def _add(turn: Turn, draft: BillDraft) -> Reply:
    bill, remarks = announce(turn, draft)
    card = _card(turn, bill)
    return replace(card, text=lines(card.text, *remarks), status=True)


def _overview(turn: Turn, plans: bool, page: int) -> Reply:
    everything = open_plans(turn) if plans else turn.ledger.bills.repeating()
    shown, arrows = page_of(
        everything, page, PAGE, lambda text, to: overview.button(text, plans, to)
    )
    how = (
        _("Tell me of an expense that is coming: /plan dentist 300 on the 20th")
        if plans
        else _("Add a payment that repeats: /bills rent 1200 monthly on 1")
    )
    texts = [*(bill_line(turn, bill) for bill in shown), how]
    buttons = [*grid((show.button(brief(bill.name, 20), bill.id) for bill in shown), 2), arrows]
    if not plans and (drafts := _found(turn)):
        texts.append(_("These seem to repeat. Tap one to make it a bill:"))
        question_id = turn.ask(Offers(drafts))
        for number, draft in enumerate(drafts):
            offer = f"＋ {brief(draft.name, 24)} · {turn.money(draft.amount.minor)}"
            buttons.append([adopt.button(offer, question_id, number)])
    return Reply(lines(*texts), buttons)


def _found(turn: Turn) -> tuple[BillDraft, ...]:
    figures = outlook(turn)
    known = {payee(bill.name) for bill in turn.ledger.bills.repeating()}
    latest_first = sorted(figures.projection.due, key=lambda due: due.day, reverse=True)
    expected = {(due.name, due.category): due.day for due in latest_first}

    def draft(found: Recurring) -> BillDraft:
        usual = Schedule(found.next, found.unit, found.every, monthday=found.day)
        coming = usual.within(Span(turn.today + DAY, date.max))
        when = replace(usual, first=expected.get((found.name, found.category)) or next(coming))
        amount = Money(found.amount, turn.settings.currency)
        return BillDraft(label(found.name), amount, when, found.category)

    largest = sorted(figures.usual.recurring, key=lambda found: -found.amount)
    return tuple(draft(found) for found in largest if payee(found.name) not in known)[:MAX_OFFERS]


@press("bills")
def overview(turn: Turn, plans: bool, page: int) -> Reply:
    return _overview(turn, plans, page)


@press("adopt")
def adopt(turn: Turn, question_id: int, number: int) -> Reply:
    drafts = turn.question(question_id, Offers, anyone=True).drafts
    if not 0 <= number < len(drafts):
        raise stale()
    return replace(_add(turn, drafts[number]), fresh=True)


def _bill(turn: Turn, bill_id: int, to_change: bool = True) -> Bill:
    standing = turn.ledger.bills.standing().get(bill_id)
    if standing is None:
        raise stale()
    if to_change:
        turn.require_author(standing.author_id)
    return standing.bill


def _card(turn: Turn, bill: Bill) -> Reply:
    due = next_instalment(turn, bill)
    changes = [ask_change.button(_("Amount"), bill.id, False)]
    if bill.role == "plan":
        how = None
        changes.append(ask_change.button(_("Move"), bill.id, True))
    elif bill.posts_itself:
        how = _("It posts itself on its day.")
        changes.append(set_posting.button(_("Ask me"), bill.id, False))
    else:
        how = _("On its day I'll ask whether it is paid.")
        changes.append(set_posting.button(_("Post it for me"), bill.id, True))
    changes.append(drop.button(_("Remove"), bill.id))
    return Reply(lines(bill_line(turn, bill), how), [payment_buttons(due) if due else [], changes])


@press("bill")
def show(turn: Turn, bill_id: int) -> Reply:
    return replace(_card(turn, _bill(turn, bill_id, to_change=False)), fresh=True)


@press("posting")
def set_posting(turn: Turn, bill_id: int, posts_itself: bool) -> Reply:
    return _save(turn, replace(_bill(turn, bill_id), posts_itself=posts_itself))


@press("bill-drop")
def drop(turn: Turn, bill_id: int) -> Reply:
    bill = _bill(turn, bill_id)
    turn.ledger.bills.drop(bill)
    turn.corrects = True
    return Reply(_("Removed {name}. Its past payments stay.", name=brief(bill.name)), status=True)


@press("bill-change")
def ask_change(turn: Turn, bill_id: int, of_day: bool) -> Reply:
    bill = _bill(turn, bill_id)
    if of_day and bill.role != "plan":
        raise stale()
    text = _("To which day?") if of_day else _("What is the right amount?")
    return prompt(turn, BillChange(bill_id, of_day), lines(bill_line(turn, bill), text))


@answer(BillChange)
def _changed(turn: Turn, change: BillChange, text: str) -> Reply | None:
    standing = turn.ledger.bills.standing().get(change.bill_id)
    context = turn.context(planning=True)
    if standing and change.of_day and (day := read_day(text, context)):
        require_unpaid(turn, standing.bill)
        turn.ledger.bills.mark_handled(standing.bill, day)
        return _save(turn, replace(standing.bill, schedule=Schedule(day)))
    if (
        standing
        and not change.of_day
        and (amount := read_amount(text, context))
        and amount.minor > 0
    ):
        return _save(turn, replace(standing.bill, amount=in_ledger_currency(turn, amount)))
    return None


def _save(turn: Turn, bill: Bill) -> Reply:
    turn.ledger.bills.save(bill)
    turn.corrects = True
    return replace(_card(turn, bill), status=True)
