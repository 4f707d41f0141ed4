"""Every model, by name."""

from typing import Any

from model.forecast.baselines import AVERAGE_OF_3, MEDIAN_OF_12, STRAIGHT_LINE
from model.forecast.classic import CLASSIC
from model.forecast.hybrid import HYBRID
from model.forecast.interface import Model

MODELS: dict[str, Model[Any]] = {HYBRID.name: HYBRID, CLASSIC.name: CLASSIC}
BASELINES: dict[str, Model[Any]] = {
    model.name: model for model in [STRAIGHT_LINE, AVERAGE_OF_3, MEDIAN_OF_12]
}
