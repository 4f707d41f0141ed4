"""Spending so far, the projection's fan, the budget and the usual month, in one picture."""

from itertools import accumulate

from bot.drawing import BLUE, INK, MUTED, RED, figure, money_axis, png
from bot.features.forecast.current import Outlook
from bot.features.forecast.views import heading, title
from bot.words import _, dated, money
from model.forecast.outlook import path
from model.period import DAY


def draw(figures: Outlook) -> bytes:
    period, projection, currency = figures.period, figures.projection, figures.currency
    today = period.number(figures.today)
    first = period.number(projection.since) - 1 if projection.since else 0
    spent = [0, *accumulate(figures.situation.spending.daily)][first : today + 1]
    days, expected, low, high = zip(*path(projection, figures.situation), strict=True)
    ahead = [period.number(day) for day in days]

    with figure() as drawn:
        axes = drawn.subplots()
        axes.plot(
            range(first, today + 1), spent, color=INK, linewidth=2.5, label=_("Spent"), zorder=4
        )
        axes.plot(
            ahead,
            expected,
            color=BLUE,
            linewidth=2.5,
            linestyle="--",
            label=_("Projection"),
            zorder=3,
        )
        axes.plot(ahead[-1], expected[-1], "o", color=BLUE, clip_on=False, zorder=5)
        if projection.range:
            axes.fill_between(
                ahead, low, high, color=BLUE, alpha=0.15, linewidth=0, label=_("Likely range")
            )
        if usual := figures.usual.cumulative:
            axes.plot([0, *usual], color=MUTED, linestyle=":", linewidth=2, label=_("Usual month"))
        if budget := figures.budget:
            axes.axhline(
                budget, color=RED, label=_("Budget {amount}", amount=money(budget, currency))
            )

        ticks = range(1, period.length + 1, 7)
        axes.set_xticks(ticks, [dated(period.start + (day - 1) * DAY) for day in ticks])
        axes.set_xlim(0, period.length)
        axes.set_ylim(bottom=min(0, *spent))
        money_axis(axes.yaxis, currency)
        axes.grid(axis="y")
        total = money(heading(figures), currency)
        drawn.suptitle(
            _("{period}: heading for {total}", period=title(figures), total=total), wrap=True
        )
        drawn.legend(loc="outside lower center", ncols=3, fontsize=11, columnspacing=1.2)
        return png(drawn)
