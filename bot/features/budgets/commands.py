"""/budget: the overall one, and one for any category."""

from dataclasses import dataclass
from statistics import median
from typing import ClassVar

from bot.actions import press
from bot.answers import answer, prompt
from bot.features.categories.filing import ensure, file_note, find, icon, label
from bot.features.categories.picker import picked, picker
from bot.features.currencies.rates import in_ledger_currency
from bot.features.forecast.current import outlook
from bot.features.forecast.views import about, status
from bot.reading import Entries, read, read_amount
from bot.reply import Reply, Slip, brief, lines
from bot.turn import Turn, stale
from bot.words import _, is_off, ngettext
from model.forecast.habits import by_category
from model.money import MAX_MINOR, decimals
from storage.ledger.budgets import OVERALL

MONTHS_FOR_SUGGESTION = 6
HEADROOM = 1.05  # a budget at the median would be passed every other month


@dataclass(frozen=True, slots=True)
class HowMuchFor:
    KEY: ClassVar[str] = "budget"

    category: str


def budget(turn: Turn, argument: str) -> Reply:
    if not argument:
        return _overview(turn)
    name, _space, last = argument.rpartition(" ")
    if is_off(last):
        return _set(turn, _category(turn, name), None)
    if amount := read_amount(argument, turn.context()):
        return _set(turn, OVERALL, in_ledger_currency(turn, amount))
    match read(argument, turn.context()):
        case Entries((entry,)):
            tag = entry.tag
            category = file_note(turn.ledger, "", tag) if tag else _category(turn, entry.note)
            return _set(turn, category, in_ledger_currency(turn, entry.amount))
    raise Slip(_how())


def _how() -> str:
    return _("Set one with /budget 2000 or /budget groceries 400. /budget off removes it.")


def _category(turn: Turn, name: str) -> str:
    if not name:
        return OVERALL
    if known := find(turn.ledger, name.removeprefix("#")):
        return ensure(turn.ledger, known)
    text = _("There is no category “{name}”. /categories shows them.", name=brief(name))
    raise Slip(lines(text, _how()))


def _set(turn: Turn, category: str, amount: int | None) -> Reply:
    turn.require_admin()
    if amount is not None and amount < 0:
        raise Slip(_how())
    turn.ledger.budgets.set(category, turn.period, amount or None)
    name = label(category) if category else _("Monthly budget")
    text = (
        _("{name}: {amount}, from this month on.", name=name, amount=turn.money(amount))
        if amount
        else _("{name}: no limit, from this month on.", name=name)
    )
    return Reply(text, status=turn.ledger.expenses.exist())


def _overview(turn: Turn) -> Reply:
    figures = outlook(turn)
    whole = figures.budgets.get(OVERALL)
    texts = [status(figures) if whole else _("You have no monthly budget.")]
    ahead = by_category(figures.usual, figures.situation, figures.projection)
    for category, limit in sorted(figures.budgets.items()):
        if category != OVERALL:
            line = _(
                "{name}: {spent} of {budget}, heading for {total}",
                name=label(category),
                spent=turn.money(figures.situation.spending.by_category[category]),
                budget=turn.money(limit),
                total=about(ahead.get(category, 0), figures.currency),
            )
            texts.append(f"{icon(category)} {line}")
    buttons = []
    totals = figures.usual.totals[-MONTHS_FOR_SUGGESTION:]
    if totals and (usual := round(median(totals))) > 0:
        suggested = _round_up(round(usual * HEADROOM), figures.currency)
        texts.append(
            ngettext(
                "Your last month came to {usual}, so {amount} would suit you.",
                "Your last {n} months came to about {usual} each, so {amount} would suit you.",
                len(totals),
                usual=about(usual, figures.currency),
                amount=turn.money(suggested),
            )
        )
        offer = _("Set {amount}", amount=turn.money(suggested))
        buttons.append(accept.button(offer, suggested, figures.currency))
    buttons += [ask_category_budget.button(_("Set an amount"), 0), pick.button(_("By category"), 0)]
    return Reply(lines(*texts, _how()), [buttons], fresh=True)


def _round_up(minor: int, currency: str) -> int:
    step: int = 10 ** max(decimals(currency), len(str(minor)) - 2)
    return -(-minor // step) * step


@press("budget?")
def show(turn: Turn) -> Reply:
    return _overview(turn)


@press("budget")
def accept(turn: Turn, amount: int, currency: str) -> Reply:
    if currency != turn.settings.currency or amount > MAX_MINOR:
        raise stale()
    return _set(turn, OVERALL, amount)


@press("budget-pick")
def pick(turn: Turn, page: int) -> Reply:
    return Reply(
        _("A budget for which category?"),
        picker(turn, page, ask_category_budget.button, pick.button),
    )


@press("budget-ask")
def ask_category_budget(turn: Turn, category_id: int) -> Reply:
    """Category 0 stands for the overall budget."""
    turn.require_admin()
    category = picked(turn, category_id) if category_id else OVERALL
    name = label(category) if category else _("Monthly budget")
    return prompt(
        turn,
        HowMuchFor(category),
        _("{name}: how much a month? Send “off” for no limit.", name=name),
    )


@answer(HowMuchFor)
def _told(turn: Turn, question: HowMuchFor, text: str) -> Reply | None:
    category = _category(turn, question.category)
    if is_off(text):
        return _set(turn, category, None)
    amount = read_amount(text, turn.context())
    return _set(turn, category, in_ledger_currency(turn, amount)) if amount else None
