"""A report's two pictures."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.drawing import BLUE, INK, RED, figure, money_axis, png
from bot.features.categories.filing import label
from bot.features.forecast.views import about
from bot.reply import brief
from bot.words import _, dated
from model.period import Period

BARS = 10


def draw_categories(
    title: str, spent: Counter[str], usual: Mapping[str, int], currency: str
) -> bytes:
    ranked = spent.most_common()
    shown, rest = (ranked, []) if len(ranked) <= BARS else (ranked[: BARS - 1], ranked[BARS - 1 :])
    rows = [(brief(label(name), 18), amount, usual.get(name, 0)) for name, amount in shown]
    if rest:
        others = sum(amount for _name, amount in rest), sum(usual.get(name, 0) for name, _a in rest)
        rows.append((_("All the rest"), *others))
    places = range(len(rows))

    with figure(height=1.6 + 0.42 * len(rows)) as drawn:
        axes = drawn.subplots()
        axes.barh(places, [amount for _name, amount, _usual in rows], height=0.6, color=BLUE)
        if usual:
            marks = [before for _name, _amount, before in rows]
            axes.plot(
                marks, places, "|", color=INK, markersize=20, markeredgewidth=2.5, label=_("Usual")
            )
            drawn.legend(loc="outside lower right", markerscale=0.6)
        axes.set_yticks(places, [name for name, _amount, _usual in rows])
        amounts = axes.secondary_yaxis("right")
        amounts.set_yticks(places, [about(amount, currency) for _name, amount, _usual in rows])
        axes.invert_yaxis()
        axes.set_xticks([])
        for side in (axes, amounts):
            side.tick_params(length=0)
            side.spines[:].set_visible(False)
        drawn.suptitle(title)
        return png(drawn)


def draw_periods(
    title: str,
    spent: Mapping[Period, int],
    budgets: Sequence[int | None],
    running: Period,
    currency: str,
) -> bytes:
    with figure() as drawn:
        axes = drawn.subplots()
        for place, (period, amount) in enumerate(spent.items()):
            unfinished = period == running
            name = _("So far") if unfinished else None
            axes.bar(place, amount, color=BLUE, alpha=0.4 if unfinished else 1, label=name)
        limits = {place: budget for place, budget in enumerate(budgets) if budget}
        if limits:
            left, right = ([place + half for place in limits] for half in (-0.5, 0.5))
            axes.hlines(
                list(limits.values()), left, right, color=RED, linewidth=2, label=_("Budget")
            )
        names = [dated(period.start, "MMM") for period in spent]
        axes.set_xticks(range(len(spent)), names, fontsize=10)
        axes.set_xlim(len(spent) - max(len(spent), 4) - 0.6, len(spent) - 0.4)
        money_axis(axes.yaxis, currency)
        axes.grid(axis="y")
        axes.set_axisbelow(True)
        drawn.suptitle(title)
        if limits or running in spent:
            drawn.legend(loc="outside lower center", ncols=2)
        return png(drawn)
