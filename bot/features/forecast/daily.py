"""The daily message."""

from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from bot.actions import press
from bot.features.categories.filing import ensure, label
from bot.features.expenses.card import entry_buttons
from bot.features.expenses.views import entry_line
from bot.features.forecast.commands import due_name, more_buttons
from bot.features.forecast.current import Outlook, outlook
from bot.features.forecast.diary import Diary, diary
from bot.features.forecast.lapse import gap_buttons, write_into_silence
from bot.features.forecast.views import about, briefing, heading, rounded
from bot.features.settings.preferences import set_daily
from bot.reply import Reply, Slip, brief, lines
from bot.turn import Turn
from bot.words import _, dated
from model.expense import Expense
from model.forecast.interface import Due
from model.period import DAY, Span
from storage.ledger.entry import Entry

NOTICEABLE = 0.005  # of the projection: a smaller move is no news
EXPLAINS = 1 / 3  # of a move: a smaller expense is not named as its cause


@dataclass(frozen=True, slots=True)
class WasItPaid:
    KEY: ClassVar[str] = "overdue"

    key: str
    day: date


def end_day(turn: Turn, figures: Outlook) -> None:
    notes = diary(turn, figures.period)
    if turn.settings.daily and figures.projection.silent_since:
        write_into_silence(turn, figures)
    elif turn.settings.daily:
        text = briefing(figures, _movement(turn, figures, notes))
        off = set_daily.button(_("Turn off"), "off")
        reply = Reply(
            text, [[*more_buttons(), off], *gap_buttons(figures)], silent=True, slot="daily"
        )
        overdue = [due for due in figures.projection.due if due.ask and due.key not in notes.asked]
        if overdue:
            due = max(overdue, key=lambda due: due.amount)
            reply, notes = (
                _ask_about(turn, due, reply),
                replace(notes, asked=(*notes.asked, due.key)),
            )
        turn.say(reply)
    projected = {**notes.projected, figures.today: heading(figures)}
    announced = tuple(due.key for due in figures.projection.due if due.source == "plan")
    turn.ledger.documents.put(replace(notes, projected=projected, announced=announced))


def _movement(turn: Turn, figures: Outlook, notes: Diary) -> str | None:
    last = max((day for day in notes.projected if day < figures.today), default=None)
    if last is None:
        return None
    change = rounded(heading(figures) - notes.projected[last], figures.currency)
    when = _("yesterday") if last == figures.today - DAY else dated(last)
    if abs(change) <= NOTICEABLE * abs(figures.projection.total):
        return _("About the same as {when}.", when=when)
    since = turn.ledger.expenses.counted(Span(last + DAY, figures.today + DAY))
    values = {"amount": about(abs(change), figures.currency), "when": when}
    # A payment that was expected moves nothing, however large.
    expected = {(found.name, found.category) for found in figures.usual.recurring}
    causes = [
        e
        for e in since
        if e.amount * change > 0
        and not e.role
        and (e.note or e.category, e.category) not in expected
    ]
    if change > 0:
        announced = (due for due in figures.projection.due if due.source == "plan")
        causes += (
            Expense(d.day, d.amount, d.category, d.name)
            for d in announced
            if d.key not in notes.announced
        )
    cause = max(causes, key=lambda e: abs(e.amount), default=None)
    if cause and abs(cause.amount) >= EXPLAINS * abs(change):
        values["cause"] = f"{brief(cause.note or label(cause.category))} {turn.money(cause.amount)}"
    elif change < 0:
        values["cause"] = _("less spent than expected") if since else _("nothing logged")
    elif cause:
        values["cause"] = _("more spent than expected")
    else:
        return _("Up {amount} since {when}.", **values)
    if change > 0:
        return _("Up {amount} since {when}: {cause}", **values)
    return _("Down {amount} since {when}: {cause}", **values)


def _ask_about(turn: Turn, due: Due, daily: Reply) -> Reply:
    question_id = turn.ask(WasItPaid(due.key, due.day))
    question = _(
        "{name}, {amount}, usually comes by {day}. I still count it as due. Was it paid?",
        name=due_name(due),
        amount=turn.money(due.amount),
        day=dated(due.day),
    )
    answers = [
        tell.button(_("Paid"), question_id, True),
        tell.button(_("Not this month"), question_id, False),
    ]
    return replace(daily, text=lines(daily.text, question), buttons=[answers, *daily.buttons])


@press("overdue")
def tell(turn: Turn, question_id: int, was_paid: bool) -> Reply:
    question, figures = turn.take(question_id, WasItPaid), outlook(turn)
    due = next((due for due in figures.projection.due if due.key == question.key), None)
    if due is None or question.day not in figures.period:
        raise Slip(_("That payment is no longer due."))
    if not was_paid:
        notes = diary(turn, figures.period)
        turn.ledger.documents.put(replace(notes, dismissed=(*notes.dismissed, due.key)))
        return Reply(
            _("I won't expect {name} this month.", name=due_name(due)), status=True, fresh=True
        )
    entry = Entry(
        min(due.day, turn.today),
        due.amount,
        ensure(turn.ledger, due.category),
        due.name if due.name != due.category else "",
        f"found.{question_id}/",
        author_id=turn.event.user,
        author=turn.event.name,
    )
    entry = turn.ledger.expenses.add(entry)
    buttons = entry_buttons([entry], numbered=False)
    return Reply(entry_line(turn, entry), buttons, status=True, fresh=True)
