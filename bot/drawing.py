"""The look that all charts share. Importing this loads matplotlib: do it only in a worker."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import matplotlib
from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from noto_cjk_sans_otc import FONT_PATH

from bot.words import money

INK, MUTED, FAINT = "#1f2933", "#7b8794", "#e4e7eb"
BLUE, RED, AMBER = "#2563eb", "#dc2626", "#d97706"

font_manager.fontManager.addfont(str(FONT_PATH))


@contextmanager
def figure(width: float = 6, height: float = 4.5) -> Iterator[Figure]:
    """A figure, in inches, whose type stays readable on a phone. Call `png` inside the block."""
    with matplotlib.rc_context(
        {
            "font.family": ["DejaVu Sans", "Noto Sans CJK SC"],
            "font.size": 12,
            "text.parse_math": False,  # a user's "$5 and $6" is text
            "text.color": INK,
            "axes.edgecolor": MUTED,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "grid.color": FAINT,
            "legend.frameon": False,
        }
    ):
        yield Figure(figsize=(width, height), dpi=180, layout="constrained")


def png(drawn: Figure) -> bytes:
    image = BytesIO()
    drawn.savefig(image, format="png")
    return image.getvalue()


def money_axis(axis: Axis, currency: str) -> None:
    """Label an axis of minor units."""
    axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda minor, _position: money(round(minor), currency))
