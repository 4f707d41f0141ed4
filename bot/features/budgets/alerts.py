"""When a budget is worth a message that rings. Only these begin with the warning sign."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.features.categories.filing import label
from bot.features.forecast.current import Outlook, outlook
from bot.features.forecast.views import allowance, heading, is_unsure, title
from bot.reply import Reply, lines
from bot.turn import Turn
from bot.words import _, dated, money, percent
from model.forecast.outlook import chance_over, day_over
from model.period import Period
from storage.ledger.budgets import OVERALL

MUCH_WORSE = 0.25  # of the budget, beyond what the first alert said
BACK_ON_TRACK = 0.95  # of the budget: the gap keeps a wobbling projection quiet
OVER_AGAIN = 1.1  # of the budget, after "back on track"


@dataclass(frozen=True, slots=True)
class Alerts:
    """What has been said about one period's budgets."""

    KEY: ClassVar[str] = "alerts"

    period: Period | None = None
    budget: int | None = None
    warned_at: int | None = None  # the projection at the first alert
    warned_again: bool = False
    reassured: bool = False
    over: bool = False  # the projection, when it was last checked
    passed: Mapping[str, int] = field(default_factory=dict)  # the budgets really passed


def check_budgets(turn: Turn, figures: Outlook) -> None:
    said = turn.ledger.documents.find(Alerts)
    if not (figures.budgets or said):
        return
    if said is None or said.period != figures.period:
        said = Alerts(figures.period)
    whole = figures.budgets.get(OVERALL)
    if said.budget != whole:
        said = Alerts(figures.period, whole, passed=said.passed)
    said = _check_passed(turn, figures, said)
    if figures.budget and OVERALL not in said.passed:
        said = _check_projection(turn, figures, figures.budget, said)
    over = figures.budget is not None and figures.projection.total > figures.budget
    turn.ledger.documents.put(replace(said, over=over))


def restate_alerts(turn: Turn) -> None:
    """Another currency or a merged category changes the figures, and is no news."""
    said = turn.ledger.documents.find(Alerts)
    if said and said.period == turn.period:
        figures = outlook(turn)
        whole = figures.budgets.get(OVERALL)
        if said.warned_at and said.budget and whole:
            said = replace(said, warned_at=said.warned_at * whole // said.budget)
        passed = {name: limit for name, spent, limit in _limits(figures) if spent > limit}
        turn.ledger.documents.put(replace(said, budget=whole, passed=passed))


def _limits(figures: Outlook) -> Iterator[tuple[str, int, int]]:
    """Each budget's category, spending and limit. A late starter's share counts once it is sure."""
    for category, budget in figures.budgets.items():
        if category != OVERALL:
            yield category, figures.situation.spending.by_category[category], budget
        else:
            spent = figures.projection.spent
            share = None if spent > budget or is_unsure(figures) else figures.budget
            yield category, spent, share or budget


def _check_passed(turn: Turn, figures: Outlook, said: Alerts) -> Alerts:
    """A refund that dips under a budget does not make passing it news again."""
    passed = {}
    for category, spent, budget in _limits(figures):
        known = said.passed.get(category) == budget
        if spent > budget or (known and not turn.corrects):
            passed[category] = budget
        if spent > budget and not known:
            turn.say(Reply(_passed(figures, category, spent, budget)))
    return replace(said, passed=passed)


def _check_projection(turn: Turn, figures: Outlook, budget: int, said: Alerts) -> Alerts:
    total, currency = figures.projection.total, figures.currency
    if turn.corrects and said.over and total <= budget:
        return Alerts(said.period, said.budget, passed=said.passed)
    if is_unsure(figures) or figures.projection.silent_since:
        return said
    values = {
        "period": title(figures),
        "total": money(heading(figures), currency),
        "budget": money(budget, currency),
    }
    if said.warned_at is None:
        if total > budget:
            text = _("⚠️ {period} is now heading over budget: {total} against {budget}.", **values)
            turn.say(Reply(lines(text, _odds(figures, budget))))
            return replace(said, warned_at=total)
        return said
    limit = OVER_AGAIN * budget if said.reassured else said.warned_at + MUCH_WORSE * budget
    if total > limit and not said.warned_again:
        text = _("⚠️ {period} has got much worse: heading for {total} against {budget}.", **values)
        turn.say(Reply(lines(text, _odds(figures, budget))))
        return replace(said, warned_again=True)
    if total < BACK_ON_TRACK * budget and not (said.reassured or figures.projection.days_unknown):
        text = _("{period} is back on track: {total} against {budget}.", **values)
        turn.say(Reply(text, silent=True))
        return replace(said, reassured=True)
    return said


def _odds(figures: Outlook, budget: int) -> str:
    chance = chance_over(figures.projection, budget)
    day = dated(day_over(figures.projection, figures.situation, budget) or figures.period.last)
    if chance is None:
        odds = _("It would go over around {day}.", day=day)
    else:
        odds = _("{chance} chance of going over, around {day}.", chance=percent(chance), day=day)
    return " ".join(filter(None, [odds, allowance(figures, budget)]))


def _passed(figures: Outlook, category: str, spent: int, budget: int) -> str:
    currency = figures.currency
    text = _(
        "⚠️ {name} has passed its budget: {spent} spent of {budget}.",
        name=label(category) if category else title(figures),
        spent=money(spent, currency),
        budget=money(budget, currency),
    )
    ahead = _("Heading for {total}", total=money(heading(figures), currency))
    return lines(text, ahead if figures.days_left and not category else None)
