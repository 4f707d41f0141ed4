"""What a study found, a sentence or two at a time."""

from collections.abc import Iterator

from bot.words import N_, _, dated, ngettext, number, percent
from model.forecast.classic import LAST_REGRESSION_DAY
from model.forecast.classic_outliers import PUBLISHED
from model.forecast.study import Study

MONTHS_NAMED = 3  # of the outliers

DETECTORS = {
    "mean": N_("far from the mean"),
    "median": N_("far from the median"),
    "quartiles": N_("far outside the quartiles"),
}
FILLS = {
    "clip": N_("capping days {far}"),
    "center": N_("replacing days {far} with a typical one"),
}


def findings(study: Study) -> Iterator[str]:
    periods = study.matrix.periods
    yield ngettext(
        "The classic method on {n} month, {first} to {last}.",
        "The classic method on {n} months, {first} to {last}.",
        len(periods),
        first=dated(periods[0].start, "yMMM"),
        last=dated(periods[-1].start, "yMMM"),
    )
    if study.first_days is None:
        yield _("Every month came to the same total, so there is nothing for the days to explain.")
        return
    if study.errors:
        yield _(
            "It is off by {fitted} on months it was fitted to, and by {unseen} on months it had "
            "not seen. The running mean alone is off by {running_mean}.",
            fitted=percent(study.errors.fitted),
            unseen=percent(study.errors.unseen),
            running_mean=percent(study.errors.running_mean),
        )
    yield _crossing(study)
    if study.saturated_from:
        yield _(
            "From day {day} the regression has a coefficient for every month, so it only memorises "
            "their totals.",
            day=study.saturated_from,
        )
    yield _treatment(study)
    if known := [(r, day) for day, r in enumerate(study.day_curve, start=1) if r is not None]:
        r, day = max(known, key=lambda entry: abs(entry[0]))
        yield _(
            "Day {day} goes most closely with the month's total (correlation {r}).",
            day=day,
            r=number(r),
        )
    residuals = study.first_days.residuals
    if unusual := sorted(residuals.outliers, key=lambda row: -abs(residuals.values[row])):
        named = (dated(periods[row].start, "yMMM") for row in sorted(unusual[:MONTHS_NAMED]))
        yield _("Least like the other months: {months}.", months=", ".join(named))


def _crossing(study: Study) -> str:
    if study.crossing is None:
        return _(
            "The running mean never overtakes the regression. The method switches to it on day "
            "{switch} all the same.",
            switch=LAST_REGRESSION_DAY + 1,
        )
    return _(
        "The running mean follows the total better than the regression from day {day} on. The "
        "method switches to it on day {switch}.",
        day=study.crossing,
        switch=LAST_REGRESSION_DAY + 1,
    )


def _treatment(study: Study) -> str:
    best = study.best_treatment
    treatment = _(FILLS[best.fill], far=_(DETECTORS[best.detector]))
    if best == PUBLISHED:
        return _(
            "No way to treat unusual days beats the method's own: {treatment}.", treatment=treatment
        )
    return _(
        "The best way to treat unusual days is not the method's own, but {treatment}.",
        treatment=treatment,
    )
