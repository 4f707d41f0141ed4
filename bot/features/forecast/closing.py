"""The message that closes a period: its total, what was projected, and the budget's outcome."""

from bot.features.forecast.current import history
from bot.features.forecast.diary import Diary
from bot.features.forecast.views import period_name
from bot.features.reports.report import show_period
from bot.reply import Reply, lines
from bot.turn import Turn
from bot.words import _, dated
from model.forecast.logbook import closed_periods
from model.period import DAY, Period
from storage.ledger.budgets import OVERALL

LOOKED_BACK_ON = (10, 20)  # days of the period


def close_period(turn: Turn) -> None:
    """Only a period that the bot itself saw running is closed, and only once."""
    notes = turn.ledger.documents.find(Diary)
    period = notes and notes.period
    if not (notes and period) or period.end > turn.today or period.payday != turn.settings.payday:
        return
    expenses = turn.ledger.expenses.counted(period)
    if not expenses:
        return
    total = sum(expense.amount for expense in expenses)
    days = (period.start + (number - 1) * DAY for number in LOOKED_BACK_ON)
    said = [
        _("{amount} on {day}", amount=turn.money(notes.projected[day]), day=dated(day))
        for day in days
        if day in notes.projected
    ]
    text = lines(
        _(
            "{period} is closed: {total} spent.",
            period=period_name(period, turn.today),
            total=turn.money(total),
        ),
        _("I projected {figures}.", figures=_(" and ").join(said)) if said else None,
        _outcome(turn, period, total),
    )
    turn.say(Reply(text, [[show_period.button(_("Report"), period.start, True)]], silent=True))


def _outcome(turn: Turn, period: Period, total: int) -> str | None:
    budget = turn.ledger.budgets.of(period).get(OVERALL)
    amounts = {"amount": turn.money(abs(total - (budget or 0))), "budget": turn.money(budget or 0)}
    if budget and total > budget:
        return _("{amount} over your {budget} budget.", **amounts)
    if all(past.period != period for past in closed_periods(history(turn, turn.period))):
        return _("Some of its days were not logged, so the real total may be higher.")
    return _("{amount} under your {budget} budget.", **amounts) if budget else None
