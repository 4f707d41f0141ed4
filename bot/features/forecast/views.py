"""A projection in words. Recorded money is exact; anything estimated is rounded."""

from datetime import date

from bot.features.forecast.current import Outlook
from bot.reply import lines
from bot.words import _, dated, money, month_name, ngettext
from model.forecast.classic import FIRST_RELIABLE_DAY
from model.money import decimals
from model.period import Period

SIGNIFICANT_DIGITS = 3
FEW_PERIODS = 3


def period_name(period: Period, today: date) -> str:
    this_year = today.year in (period.start.year, period.last.year)
    if period.payday == 1:
        return month_name(period.start) if this_year else dated(period.start, "yMMMM")
    return f"{dated(period.start)} – {dated(period.last, 'MMMd' if this_year else 'yMMMd')}"


def title(figures: Outlook) -> str:
    name = period_name(figures.period, figures.today)
    since = figures.projection.since
    return _("{period} since {day}", period=name, day=dated(since)) if since else name


def rounded(minor: int, currency: str) -> int:
    return round(minor, -max(decimals(currency), len(str(abs(minor))) - SIGNIFICANT_DIGITS))


def about(minor: int, currency: str) -> str:
    return money(rounded(minor, currency), currency)


def heading(figures: Outlook) -> int:
    """The projection as shown: rounded, but never below what is certain or across the budget."""
    projection, budget = figures.projection, figures.budget
    total, unit = projection.total, 10 ** decimals(figures.currency)
    shown: int
    for shown in (rounded(total, figures.currency), -(-total // unit) * unit):
        same_side = budget is None or (shown > budget) == (total > budget)
        if figures.days_left and same_side and shown >= total - projection.everyday:
            return shown
    return total


def is_unsure(figures: Outlook) -> bool:
    projection = figures.projection
    leans_on_history = projection.periods_seen and figures.model != "classic"
    return projection.days_logged < FIRST_RELIABLE_DAY and not leans_on_history


def status(figures: Outlook) -> str:
    """One line, under each change."""
    currency, budget = figures.currency, figures.budget
    text = _(
        "{period}: {spent} spent, heading for about {total}",
        period=title(figures),
        spent=money(figures.projection.spent, currency),
        total=money(heading(figures), currency),
    )
    if figures.projection.days_unknown:
        text = _("{status} (without the days not logged)", status=text)
    elif is_unsure(figures):
        text = _("{status} (an early guess)", status=text)
    if budget and figures.projection.since:
        return _("{status} · budget share {budget}", status=text, budget=money(budget, currency))
    if budget:
        return _("{status} · budget {budget}", status=text, budget=money(budget, currency))
    return text


def size_remark(figures: Outlook, amount: int) -> str | None:
    if figures.usual.large and amount > figures.usual.large:
        return _("That is far more than you usually spend. If it is a typo, edit your message.")
    return None


def briefing(figures: Outlook, movement: str | None = None) -> str:
    period, today = figures.period, figures.today
    dateline = _(
        "{date} · day {number} of {length}",
        date=dated(today, "MMMEd"),
        number=period.number(today),
        length=period.length,
    )
    if since := figures.projection.since:
        dateline = _("{dateline} · since {day}", dateline=dateline, day=dated(since))
    return lines(
        dateline, _headline(figures), _parts(figures), movement, _budget(figures), caveat(figures)
    )


def _headline(figures: Outlook) -> str:
    currency, total, projection = figures.currency, heading(figures), figures.projection
    low, high = projection.range or (total, total)
    floor = min(low, projection.spent)
    low, high = min(max(rounded(low, currency), floor), total), max(rounded(high, currency), total)
    if projection.range is None or low == high or not figures.days_left:
        return _("Heading for {total}", total=money(total, currency))
    return _(
        "Heading for {total}, likely between {low} and {high}",
        total=money(total, currency),
        low=money(low, currency),
        high=money(high, currency),
    )


def everyday(figures: Outlook) -> int:
    """The estimated part as it is shown, so that the parts add up to the figure."""
    projection = figures.projection
    return round(
        heading(figures) - projection.spent - projection.committed, -decimals(figures.currency)
    )


def _parts(figures: Outlook) -> str:
    currency, projection = figures.currency, figures.projection
    parts = [_("{amount} spent", amount=money(projection.spent, currency))]
    if projection.committed:
        parts.append(_("{amount} bills due", amount=money(projection.committed, currency)))
    parts.append(_("{amount} everyday", amount=money(everyday(figures), currency)))
    return " + ".join(parts)


def _budget(figures: Outlook) -> str | None:
    budget, currency = figures.budget, figures.currency
    if budget is None:
        return None
    margin = budget - heading(figures)
    amounts = {"amount": money(abs(margin), currency), "budget": money(budget, currency)}
    if figures.projection.since:
        over = _("{amount} over your budget's {budget} share for these days.", **amounts)
        under = _("{amount} under your budget's {budget} share for these days.", **amounts)
    else:
        over = _("{amount} over your {budget} budget.", **amounts)
        under = _("{amount} under your {budget} budget.", **amounts)
    if figures.projection.days_unknown:
        under = ""  # a lapse is not thrift
    return " ".join(filter(None, [over if margin < 0 else under, allowance(figures, budget)]))


def allowance(figures: Outlook, budget: int) -> str | None:
    """What can be spent on each remaining day once the bills are paid."""
    projection, currency = figures.projection, figures.currency
    room = budget - projection.spent - projection.committed
    if projection.spent >= budget or not figures.days_left:
        return None
    if room <= 0:
        return _("The bills still due take all that is left.")
    daily, unit = room // figures.days_left, 10 ** decimals(currency)
    if daily >= 10 * unit:
        daily -= daily % unit
    return _("{amount} a day keeps you inside.", amount=money(daily, currency))


def caveat(figures: Outlook) -> str | None:
    projection = figures.projection
    if projection.silent_since:
        return _(
            "Nothing is logged from {day} on, so I no longer know: this may be far too low.",
            day=dated(projection.silent_since),
        )
    if projection.days_unknown:
        return ngettext(
            "{n} day was not logged, so this may be far too low.",
            "{n} days were not logged, so this may be far too low.",
            projection.days_unknown,
        )
    if not figures.days_left:
        return None
    if is_unsure(figures):
        return ngettext(
            "This rests on only {n} day, so take it lightly.",
            "This rests on only {n} days, so take it lightly.",
            max(projection.days_logged, 1),
        )
    if not projection.periods_seen:
        return _("This rests on this month alone. /import can add your history.")
    if projection.periods_seen < FEW_PERIODS:
        return ngettext(
            "This rests on only {n} past month.",
            "This rests on only {n} past months.",
            projection.periods_seen,
        )
    return None
