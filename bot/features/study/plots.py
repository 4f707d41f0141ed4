"""The study's four pictures."""

from collections.abc import Iterator

import numpy as np

from bot.drawing import AMBER, BLUE, FAINT, INK, MUTED, figure, png
from bot.features.study import Plot
from bot.features.study.regression_plots import plane_plot, residual_plot
from bot.words import _, dated, ngettext, number
from model.forecast.classic import LAST_REGRESSION_DAY
from model.forecast.classic_matrix import DAYS
from model.forecast.study import Study


def plots(study: Study, currency: str) -> Iterator[Plot]:
    yield Plot(
        "scatter.png",
        _("Each day's spending against the month's total. A dot is a month."),
        _scatter_grid(study, currency),
    )
    if study.first_days is None:
        return
    yield Plot(
        "correlations.png",
        _("How closely each method follows the month's total, on the months it was fitted to."),
        _correlation_curves(study),
    )
    months = [dated(period.start, "yMMM") for period in study.matrix.periods]
    yield Plot(
        "residuals.png",
        ngettext(
            "How far each month ended from the regression on its first day.",
            "How far each month ended from the regression on its first {n} days.",
            len(study.first_days.sample.predictors),
        ),
        residual_plot(study.first_days, months, "", currency),
    )
    if study.plane:
        first, second = study.plane.names
        labels = [
            _("Day {day}", day=first),
            _("Day {day}", day=second),
            _("Month's total ({currency})", currency=currency),
        ]
        yield Plot(
            "plane.png",
            _(
                "The month's total over days {first} and {second}, the two that go most closely "
                "with it. Unusually large days are capped.",
                first=first,
                second=second,
            ),
            plane_plot(study.plane, labels),
        )


def _scatter_grid(study: Study, currency: str) -> bytes:
    with figure(10, 9) as drawn:
        # Fixed margins: fitting thirty panels automatically takes longer than drawing them.
        drawn.set_layout_engine("none")
        margins = {"left": 0.11, "right": 0.98, "top": 0.96, "bottom": 0.08}
        grid = drawn.subplots(5, 6, gridspec_kw={**margins, "hspace": 0.6, "wspace": 0.2})
        panels = zip(grid.flat, study.matrix.days.T, study.day_curve, strict=True)
        for day, (axes, spent, r) in enumerate(panels, start=1):
            axes.plot(spent, study.matrix.totals, "o", color=BLUE, markersize=3.5, alpha=0.6)
            axes.set_title(_("Day {day}", day=day), loc="left", fontsize=11, y=1)
            if r is not None:
                axes.set_title(f"r {r:z.2f}", loc="right", fontsize=10, color=MUTED, y=1)
            axes.set_xticks(*_ends(min(0, spent.min()), spent.max()))
            axes.get_xticklabels()[-1].set_horizontalalignment("right")
            axes.locator_params(axis="y", nbins=3)
            axes.yaxis.set_major_formatter(lambda value, _position: number(value))
            axes.tick_params(labelsize=9, labelleft=axes.get_subplotspec().is_first_col())
        drawn.supxlabel(_("Spent on the day ({currency})", currency=currency))
        drawn.supylabel(_("Month's total ({currency})", currency=currency), x=0.005)
        return png(drawn)


def _ends(least: float, most: float) -> tuple[list[float], list[str]]:
    ticks = sorted({least, most})
    return ticks, [number(tick if abs(tick) < 10 else round(tick)) for tick in ticks]


def _correlation_curves(study: Study) -> bytes:
    days = np.arange(1, DAYS + 1)
    curves = [
        (study.regression_curve, BLUE, "o", _("Regression")),
        (study.running_mean_curve, AMBER, "s", _("Running mean")),
    ]
    with figure(7, 4.8) as drawn:
        axes = drawn.subplots()
        for curve, colour, marker, label in curves:
            values = np.array(curve, dtype=float)  # None leaves a break in the line
            axes.plot(days, values, color=colour, marker=marker, markersize=4, label=label)
        switched = _("The method uses the running mean")
        axes.axvspan(LAST_REGRESSION_DAY + 0.5, DAYS + 0.5, color=FAINT, zorder=0, label=switched)
        if study.crossing:
            ahead = _("Running mean ahead from day {day}", day=study.crossing)
            axes.axvline(study.crossing, color=INK, linestyle="--", linewidth=1, label=ahead)
        axes.set(xlabel=_("Day of the month"), xlim=(0.5, DAYS + 0.5), xticks=[1, *days[4::5]])
        axes.set_title(_("Correlation with the month's total"), loc="left")
        axes.grid(axis="y")
        drawn.legend(loc="outside lower center", ncols=2)
        return png(drawn)
