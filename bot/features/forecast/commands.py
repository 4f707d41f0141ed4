"""/forecast, with its chart and its explanation."""

from bot.actions import press
from bot.features.bills.settling import settle
from bot.features.categories.filing import file_note, label
from bot.features.currencies.rates import priced
from bot.features.expenses.views import refusal_text
from bot.features.forecast.current import Outlook, outlook
from bot.features.forecast.lapse import gap_buttons
from bot.features.forecast.views import (
    about,
    allowance,
    briefing,
    caveat,
    everyday,
    heading,
    status,
)
from bot.reading import Entries, Refusal, read
from bot.reply import Attachment, Button, Reply, Slip, brief, lines
from bot.turn import Turn
from bot.words import _, dated, ngettext, percent
from model.forecast.interface import Due
from model.forecast.outlook import chance_over
from storage.ledger.entry import Entry

DUE_SHOWN = 8


def forecast(turn: Turn, argument: str) -> Reply:
    if argument:
        return _what_if(turn, argument)
    figures = _known(turn)
    return Reply(briefing(figures), [more_buttons(), *gap_buttons(figures)])


def more_buttons() -> list[Button]:
    return [chart.button(_("Chart")), why.button(_("Why?"))]


def due_name(due: Due) -> str:
    return brief(label(due.name))


def _known(turn: Turn) -> Outlook:
    if not (turn.ledger.expenses.exist() or turn.ledger.bills.standing()):
        raise Slip(
            _("Nothing to project from yet. Type an expense, like coffee 4.50, or see /import.")
        )
    return outlook(turn)


def _what_if(turn: Turn, text: str) -> Reply:
    result = read(text, turn.context())
    if not isinstance(result, Entries):
        reason = refusal_text(result) if isinstance(result, Refusal) else None
        raise Slip(lines(reason, _("To see what spending 250 would do, send /forecast 250")))
    before = outlook(turn)
    if any(typed.day not in before.period for typed in result.entries):
        raise Slip(_("I can only try that for this month. Leave the date out."))
    with turn.ledger.db.trial():
        extra = [
            priced(
                turn,
                Entry(turn.today, 0, file_note(turn.ledger, e.note), e.note, f"if/{n}"),
                e.amount,
            )
            for n, e in enumerate(result.entries)
        ]
        for entry in settle(turn, extra):
            turn.ledger.expenses.add(entry)
        after = outlook(turn)
    texts: list[str | None] = [
        _(
            "If you spend {amount}, the month heads for {after} instead of {before}.",
            amount=turn.money(sum(expense.amount for expense in extra)),
            after=turn.money(heading(after)),
            before=turn.money(heading(before)),
        )
    ]
    if budget := after.budget:
        was, now = (chance_over(figures.projection, budget) for figures in (before, after))
        if was is not None and now is not None:
            texts.append(
                _(
                    "The chance of going over {budget} moves from {before} to {after}.",
                    budget=turn.money(budget),
                    before=percent(was),
                    after=percent(now),
                )
            )
        texts.append(allowance(after, budget))
    return Reply(lines(*texts, _("Nothing was saved.")))


@press("chart")
def chart(turn: Turn) -> Reply:
    turn.heavy()
    from bot.features.forecast.chart import draw

    figures = _known(turn)
    return Reply(status(figures), file=Attachment("forecast.png", draw(figures)))


@press("why")
def why(turn: Turn) -> Reply:
    figures = _known(turn)
    projection = figures.projection
    texts: list[str | None] = [
        _("{total} is made of:", total=turn.money(heading(figures))),
        _("• {amount} that you have spent.", amount=turn.money(projection.spent)),
    ]
    if projection.due:
        texts.append(_("• {amount} that is still due:", amount=turn.money(projection.committed)))
        largest = sorted(projection.due, key=lambda due: -due.amount)
        for due in sorted(largest[:DUE_SHOWN], key=lambda due: due.day):
            found = _(" (it repeats in your history)") if due.source == "found" else ""
            texts.append(f"   {due_name(due)} · {turn.money(due.amount)} · {dated(due.day)}{found}")
        if rest := largest[DUE_SHOWN:]:
            texts.append("   " + _("and {n} more", n=len(rest)))
    if figures.days_left:
        texts.append(
            ngettext(
                "• {amount} of everyday spending on the {n} day left.",
                "• {amount} of everyday spending, about {daily} on each of the {n} days left.",
                figures.days_left,
                amount=turn.money(everyday(figures)),
                daily=about(projection.everyday // figures.days_left, figures.currency),
            )
        )
        texts.append(blend(figures))
    if usual := figures.usual.cumulative:
        texts.append(
            _(
                "Your usual month is at {so_far} by now, and ends at {total}.",
                so_far=about(usual[figures.period.number(figures.today) - 1], figures.currency),
                total=about(usual[-1], figures.currency),
            )
        )
    if projection.range:
        texts.append(_("Four months in five end inside the range that I give."))
    return Reply(lines(*texts, caveat(figures)), fresh=True)


def blend(figures: Outlook) -> str:
    weights = figures.projection.weights
    return _(
        "Today the estimate is {regression} a regression on your past months "
        "and {running_mean} this month's running mean.",
        regression=percent(weights.get("regression", 0)),
        running_mean=percent(weights.get("running_mean", 0)),
    )
