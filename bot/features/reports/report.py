"""/report for a period or a year."""

from collections.abc import Mapping
from datetime import date

from bot.actions import press
from bot.features.categories.filing import icon, label
from bot.features.expenses.views import entry_line
from bot.features.forecast.current import outlook
from bot.features.forecast.views import about, heading, period_name
from bot.features.reports.figures import Totals, by_period, totals, usual_by_category
from bot.reading import read_period
from bot.reply import Attachment, Reply, Slip, brief, lines
from bot.turn import Turn
from bot.words import _, dated
from model.forecast.habits import by_category
from model.period import DAY, Period, Span
from storage.ledger.budgets import OVERALL

CATEGORIES_SHOWN = 25


def report(turn: Turn, argument: str) -> Reply:
    span, rest = read_period(argument, turn.today, turn.settings.payday)
    if rest:
        raise Slip(_("Try /report, /report march, /report last month or /report 2025."))
    span = span or turn.period
    return _report(turn, span.start, yearly=span.length > 31, fresh=False)


@press("report")
def show_period(turn: Turn, start: date, fresh: bool) -> Reply:
    return _report(turn, start, yearly=False, fresh=fresh)


@press("report-year")
def show_year(turn: Turn, start: date) -> Reply:
    return _report(turn, start, yearly=True, fresh=False)


def _span(turn: Turn, start: date, yearly: bool) -> tuple[Span, str]:
    """A year is the twelve periods that begin in it."""
    if not yearly:
        period = turn.period_of(start)
        return period, period_name(period, turn.today)
    first, after = (turn.period_of(date(start.year + n, 1, 31)) for n in (0, 1))
    return Span(first.start, after.start), dated(start, "y")


def _report(turn: Turn, start: date, yearly: bool, fresh: bool) -> Reply:
    span, name = _span(turn, start, yearly)
    first_day = turn.ledger.expenses.first_day()
    if first_day and first_day < turn.period.start:
        turn.heavy()
    found = totals(turn, span)
    texts = [_("{period}: {spent} spent", period=name, spent=turn.money(found.by_category.total()))]
    if isinstance(span, Period):
        texts += _period_lines(turn, span, found)
    else:
        texts += _category_lines(turn, found, {}, {}, {})
    texts += _other_lines(turn, found)

    steps = []
    if first_day and first_day < span.start:
        before = turn.period_of(span.start - DAY).start
        steps.append(
            show_year.button("‹", before) if yearly else show_period.button("‹", before, False)
        )
    if yearly:
        steps.append(show_period.button(_("Month"), min(span.last, turn.today), False))
    else:
        steps.append(show_year.button(_("Year"), span.start))
    if span.end <= turn.today:
        steps.append(
            show_year.button("›", span.end) if yearly else show_period.button("›", span.end, False)
        )
    charts = [
        chart_categories.button(_("Chart by category"), span.start, yearly),
        chart_months.button(_("Chart by month"), span.start, yearly),
    ]
    return Reply(lines(*texts), [charts if found.by_category else [], steps], fresh=fresh)


def _period_lines(turn: Turn, period: Period, found: Totals) -> list[str]:
    usual, budgets = usual_by_category(turn, period), turn.ledger.budgets.of(period)
    currency, running = turn.settings.currency, turn.today in period
    facts, ahead = [], {}
    if running and found.by_category:
        figures = outlook(turn)
        ahead = by_category(figures.usual, figures.situation, figures.projection)
        if so_far := figures.usual.cumulative:
            amount = about(so_far[period.number(turn.today) - 1], currency)
            facts.append(_("usually {amount} by now", amount=amount))
        facts.append(_("heading for {amount}", amount=turn.money(heading(figures))))
    elif usual and not running:
        facts.append(_("usually {amount}", amount=about(sum(usual.values()), currency)))
    if OVERALL in budgets:
        facts.append(_("budget {amount}", amount=turn.money(budgets[OVERALL])))
    return [" · ".join(facts), *_category_lines(turn, found, usual, budgets, ahead)]


def _category_lines(
    turn: Turn,
    found: Totals,
    usual: Mapping[str, int],
    budgets: Mapping[str, int],
    ahead: Mapping[str, int],
) -> list[str]:
    currency, ranked = turn.settings.currency, found.by_category.most_common()
    texts = []
    for name, spent in ranked[:CATEGORIES_SHOWN]:
        facts = [f"{icon(name)} {brief(label(name))} {turn.money(spent)}"]
        if usual:
            facts.append(_("usually {amount}", amount=about(usual.get(name, 0), currency)))
        if name in budgets and name in ahead:
            facts.append(_("heading for {amount}", amount=about(ahead[name], currency)))
        if name in budgets:
            facts.append(_("budget {amount}", amount=turn.money(budgets[name])))
        texts.append(" · ".join(facts))
    if rest := ranked[CATEGORIES_SHOWN:]:
        amount = turn.money(sum(spent for _name, spent in rest))
        texts.append(
            _("and {n} more: {amount}. /list shows any category.", n=len(rest), amount=amount)
        )
    return (
        ["\n" + lines(*texts)]
        if texts
        else [_("Nothing is logged there. Type an expense, or see /import.")]
    )


def _other_lines(turn: Turn, found: Totals) -> list[str]:
    texts = []
    if found.outside:
        texts.append(_("Outside the budget: {amount}", amount=turn.money(found.outside)))
    if turn.event.in_group and any(name for _id, name in found.by_author):
        texts.append("\n" + _("Who spent it"))
        for (_id, author), spent in found.by_author.most_common(CATEGORIES_SHOWN):
            name = brief(author) or _("Bills and imports")
            texts.append(f"• {name} {turn.money(spent)}")
    if found.largest:
        texts += ["\n" + _("Largest"), *(entry_line(turn, entry, 40) for entry in found.largest)]
    return texts


@press("report-categories")
def chart_categories(turn: Turn, start: date, yearly: bool) -> Reply:
    turn.heavy()
    from bot.features.reports.charts import draw_categories

    span, name = _span(turn, start, yearly)
    usual = usual_by_category(turn, span) if isinstance(span, Period) else {}
    title = _("{period} by category", period=name)
    picture = draw_categories(title, totals(turn, span).by_category, usual, turn.settings.currency)
    return Reply(title, file=Attachment("categories.png", picture))


@press("report-months")
def chart_months(turn: Turn, start: date, yearly: bool) -> Reply:
    turn.heavy()
    from bot.features.reports.charts import draw_periods

    span, _name = _span(turn, start, yearly)
    last = turn.period_of(min(span.last, turn.today))
    spent = by_period(turn, last, last.start.month if yearly else 12)
    budgets = [turn.ledger.budgets.of(period).get(OVERALL) for period in spent]
    title = _("By month, up to {period}", period=period_name(last, turn.today))
    picture = draw_periods(title, spent, budgets, turn.period, turn.settings.currency)
    return Reply(title, file=Attachment("months.png", picture))
