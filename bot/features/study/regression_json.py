"""A regression as JSON."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from math import isfinite

from bot.features.study.analysis import Analysis
from model.regression.stepwise import Selection


def as_json(analysis: Analysis) -> str:
    """Strict JSON: a figure that does not exist, or is infinite, is null."""
    fit, test = analysis.fit, analysis.fit.significance
    document = {
        "response": fit.sample.response,
        "predictors": fit.predictors,
        "dropped": fit.dropped,
        "rows": fit.sample.rows,
        "alpha": fit.alpha,
        "coefficients": fit.coefficients,
        "estimates": {name: asdict(estimate) for name, estimate in fit.estimates.items()},
        "r_squared": fit.r_squared,
        "adjusted_r_squared": fit.adjusted_r_squared,
        "error_variance": fit.error_variance,
        "degrees_of_freedom": {"regression": len(fit.predictors), "error": fit.freedom},
        "f": test.f if test and isfinite(test.f) else None,
        "f_critical": test and test.f_critical,
        "r": test and test.r,
        "r_critical": test and test.r_critical,
        "p": test and test.p,
        "significant": test and test.significant,
        "stepwise": analysis.selection and _selection(analysis.selection),
        "predictions": [asdict(prediction) for prediction in analysis.predictions],
        "notes": analysis.notes,
        "residuals": _residuals(analysis),
    }
    return json.dumps(document, allow_nan=False)


def _selection(selection: Selection) -> Mapping[str, object]:
    return {
        "start": selection.first.predictors,
        "steps": [asdict(step) for step in selection.steps],
        "left_out": selection.left_out,
    }


def _residuals(analysis: Analysis) -> list[Mapping[str, object]]:
    residuals = analysis.fit.residuals
    outliers = set(residuals.outliers)
    return [
        {
            "line": line,
            "value": float(residuals.values[row]),
            "interval": residuals.interval(row),
            "outlier": row in outliers,
        }
        for row, line in enumerate(analysis.lines)
    ]
