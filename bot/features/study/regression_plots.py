"""A regression's two pictures: residuals in case order, and the fitted plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import EngFormatter, FuncFormatter, MaxNLocator

from bot.drawing import BLUE, INK, MUTED, RED, figure, png
from bot.words import _, number
from model.regression.least_squares import Regression
from model.regression.plane import Plane

MOST_INTERVALS = 500  # more bars than this are thinner than a pixel or two
MOST_POINTS = 2000  # more would hide the plane
LONGEST_LABEL = 40  # characters


def residual_plot(fit: Regression, cases: Sequence[str], case_label: str, unit: str) -> bytes:
    """Residuals with their intervals, red where one excludes zero. `cases` names each row."""
    values, margins = fit.residuals.values, fit.residuals.margins
    rows = np.arange(len(values))
    outlying = np.isin(rows, fit.residuals.outliers)
    crowded = len(values) > MOST_INTERVALS
    groups = [(~outlying, BLUE, _("As expected")), (outlying, RED, _("Outlier"))]
    with figure(7, 4.5) as drawn:
        axes = drawn.subplots()
        axes.axhline(0, color=INK, linewidth=0.8)
        for chosen, colour, label in groups:
            if not chosen.any():
                continue
            x, y = rows[chosen], values[chosen]
            axes.plot(x, y, "o", color=colour, markersize=1.5 if crowded else 4.5, label=label)
            if margins is not None and not crowded:
                axes.vlines(x, y - margins[chosen], y + margins[chosen], colour, alpha=0.55)
        axes.set(xlabel=case_label, ylabel=_("Residual ({unit})", unit=_label(unit)))
        _abbreviate_millions(axes.yaxis)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda x, _position: cases[int(x)] if 0 <= x < len(cases) else "")
        )
        if margins is None or crowded:
            axes.set_title(_("Residuals"), loc="left")
        else:
            level = number(100 * (1 - fit.alpha), places=10)
            axes.set_title(_("Residuals with {level}% intervals", level=level), loc="left")
        drawn.legend(loc="outside lower center", ncols=2, markerscale=3 if crowded else 1)
        return png(drawn)


def plane_plot(plane: Plane, labels: Sequence[str]) -> bytes:
    """Each row is tied to the plane by its residual. `labels` are for x, y and height."""
    fit = plane.fit
    x, y, z = plane.points
    shown = np.linspace(0, len(z) - 1, min(len(z), MOST_POINTS), dtype=int)
    grid_x, grid_y = np.meshgrid(np.linspace(x.min(), x.max(), 9), np.linspace(y.min(), y.max(), 9))
    surface = grid_x, grid_y, plane.height(grid_x, grid_y)
    crowded = len(z) > MOST_INTERVALS
    with figure(6.5, 5.5) as drawn:
        axes = drawn.add_subplot(projection="3d", computed_zorder=False)
        axes.plot_surface(*surface, color=BLUE, alpha=0.15, shade=False)
        axes.plot_wireframe(*surface, color=BLUE, alpha=0.5, linewidth=0.5)
        if not crowded:
            for a, b, height, residual in zip(x, y, z, fit.residuals.values, strict=True):
                axes.plot([a, a], [b, b], [height - residual, height], color=MUTED, linewidth=0.8)
        axes.scatter(x[shown], y[shown], z[shown], color=INK, s=3 if crowded else 18)
        for axis, label in zip((axes.xaxis, axes.yaxis, axes.zaxis), labels, strict=True):
            axis.set_label_text(_label(label))
            axis.set_major_locator(MaxNLocator(4))
            axis.labelpad = 12
            _abbreviate_millions(axis)
        # Seen from its low corner, the plane rises away from the viewer and is never edge on.
        along_x, along_y = np.copysign(1, plane.slopes)
        uphill = np.degrees(np.arctan2(along_y, along_x))
        axes.view_init(elev=20, azim=uphill + 195)
        axes.set_box_aspect(None, zoom=0.88)
        axes.tick_params(labelsize=10)
        drawn.suptitle(_("Fitted plane, R² = {share}", share=number(fit.r_squared, places=3)))
        if len(fit.predictors) > 2:
            drawn.supxlabel(_("The other predictors are held at their means."), fontsize=11)
        return png(drawn)


def _abbreviate_millions(axis: Axis) -> None:
    """Write 15M, which everyday sums in won or rupiah reach, in place of 1.5 beside a 1e7."""
    low, high = axis.get_view_interval()
    if abs(high - low) >= 1e5 and max(abs(low), abs(high)) < 1e9:
        axis.set_major_formatter(EngFormatter(sep=""))


def _label(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
