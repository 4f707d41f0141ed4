"""/model: how the projection is made, how each model has done, and the published study."""

from bot.actions import press
from bot.features.forecast.commands import blend
from bot.features.forecast.current import Outlook, fitted, history, outlook
from bot.features.forecast.views import about
from bot.features.study import MONTHS_NEEDED, months_available, study_report
from bot.reply import Attachment, Reply, Slip, lines
from bot.turn import Turn, stale
from bot.words import N_, _, dated, ngettext, number, percent
from model.forecast.catalogue import BASELINES, MODELS
from model.forecast.classic import ClassicFit
from model.forecast.hybrid import coefficients
from model.forecast.interface import History
from model.forecast.scoreboard import scoreboard

MONTHS_SCORED = 12

NAMES = {
    "hybrid": N_("Default hybrid"),
    "classic": N_("Classic hybrid"),
    "straight_line": N_("Straight line"),
    "average_of_3": N_("Average of 3 months"),
    "median_of_12": N_("Median of 12 months"),
}
TERMS = {
    "usual": N_("what the days left usually cost"),
    "timing": N_("how much more these dates cost than others"),
    "unseen": N_("costly days that your history may not show yet"),
    "pace": N_("how far recent spending is from your usual"),
    "rebound": N_("how far you are ahead on things you seldom buy"),
}


def model(turn: Turn, _argument: str) -> Reply:
    figures, past = outlook(turn), history(turn, turn.period)
    stored = fitted(turn, turn.period).stored
    seen = figures.projection.periods_seen
    texts = [_("Model: {name}", name=_(NAMES[stored.model]))]
    if seen:
        texts += [
            ngettext(
                "Refitted on {day}, on {n} whole month of yours.",
                "Refitted on {day}, on {n} whole months of yours.",
                seen,
                day=dated(stored.fitted_on),
            ),
            blend(figures),
            *_coefficients(turn, figures),
        ]
    else:
        texts.append(_("You have no whole month yet, so it runs on this month's running mean."))
    texts += _scores(turn, past)

    buttons = [
        [choose.button(_("Use: {name}", name=_(NAMES[name])), name)]
        for name in MODELS
        if name != stored.model
    ]
    if shortfall := _shortfall(past):
        texts.append("\n" + shortfall)
    else:
        buttons.append([study.button(_("Study my history"))])
    return Reply(lines(*texts), buttons)


def _coefficients(turn: Turn, figures: Outlook) -> list[str]:
    fit, day = fitted(turn, turn.period).fit, figures.period.number(figures.today)
    if not isinstance(fit, ClassicFit):
        terms = coefficients(fit, figures.situation).items()
        heading = _("Coefficients, for what is still to be spent:")
        return ["\n" + heading, *(f"• {number(value)} × {_(TERMS[name])}" for name, value in terms)]
    if (equation := fit.equation(day)) is None:
        return []
    constant = about(round(equation.constant), figures.currency)
    slopes = enumerate(equation.slopes, start=1)
    parts = (_("{slope} × day {day}", slope=number(slope), day=n) for n, slope in slopes)
    heading = _("Coefficients, for the month's total from each day's spending:")
    return ["\n" + heading, " + ".join([constant, *parts]).replace("+ -", "− ")]


def _scores(turn: Turn, past: History) -> list[str]:
    models = [*MODELS.values(), *BASELINES.values()]
    payday, until = past.period.payday, past.period.start
    scores = scoreboard(
        past.expenses, models, payday, past.decimals, past.gaps, MONTHS_SCORED, until
    )
    if not scores:
        return []
    heading = ngettext(
        "Average miss on your last month, replayed day by day:",
        "Average miss on your last {n} months, replayed day by day:",
        scores[0].periods,
    )
    ranked = sorted(scores, key=lambda score: score.error)
    return ["\n" + heading, *(f"• {_(NAMES[s.model])}: {percent(s.error)}" for s in ranked)]


def _shortfall(past: History) -> str | None:
    missing = MONTHS_NEEDED - months_available(past)
    if missing <= 0:
        return None
    return ngettext(
        "A study of your history needs {n} more whole month. /import can bring it.",
        "A study of your history needs {n} more whole months. /import can bring them.",
        missing,
    )


@press("model")
def choose(turn: Turn, name: str) -> Reply:
    if name not in MODELS:
        raise stale()
    turn.configure(model=name)
    return Reply(_("Model: {name}", name=_(NAMES[name])), status=True, fresh=True)


@press("study")
def study(turn: Turn) -> Reply:
    past = history(turn, turn.period)
    if shortfall := _shortfall(past):
        raise Slip(shortfall)
    report = study_report(past, turn.settings.currency)
    for plot in report.plots:
        turn.say(Reply(plot.caption, file=Attachment(plot.name, plot.png), silent=True))
    return Reply(lines(*report.findings), fresh=True)
