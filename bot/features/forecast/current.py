"""The running period's projection, from the stored fit and this period's figures alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bot.features.forecast.diary import diary
from bot.turn import Turn
from model.forecast.catalogue import MODELS
from model.forecast.habits import Usual, usual
from model.forecast.hybrid import HYBRID
from model.forecast.interface import History, Model, Projection, Situation
from model.money import decimals
from model.period import Period, Span
from storage.codec import decode, encode
from storage.ledger.budgets import OVERALL
from storage.ledger.fits import StoredFit
from storage.ledger.settings import Gaps


@dataclass(frozen=True, slots=True)
class Fitted:
    stored: StoredFit
    model: Model[Any]
    fit: Any
    usual: Usual


@dataclass(frozen=True, slots=True)
class Outlook:
    situation: Situation
    projection: Projection
    usual: Usual
    budgets: Mapping[str, int]
    currency: str
    model: str

    @property
    def period(self) -> Period:
        return self.situation.spending.period

    @property
    def today(self) -> date:
        return self.situation.today

    @property
    def days_left(self) -> int:
        return (self.period.last - self.today).days

    @property
    def budget(self) -> int | None:
        """A first period that was begun late is held to its share."""
        whole, since = self.budgets.get(OVERALL), self.projection.since
        if whole is None or since is None:
            return whole
        unit: int = 10 ** decimals(self.currency)
        share = whole * (self.period.end - since).days / self.period.length
        return min(whole, max(1, round(share / unit)) * unit)


def outlook(turn: Turn) -> Outlook:
    ledger, period = turn.ledger, turn.period
    current = fitted(turn, period)
    situation = Situation(
        ledger.expenses.spending(period),
        turn.today,
        ledger.bills.open_in(period),
        ledger.documents.get(Gaps).answered,
        frozenset(diary(turn, period).dismissed),
    )
    projection = current.model.project(current.fit, situation)
    if projection.everyday < 0:  # the classic method can foresee less than is already spent
        projection = replace(projection, everyday=0)
    settings = turn.settings
    budgets = ledger.budgets.of(period)
    return Outlook(situation, projection, current.usual, budgets, settings.currency, settings.model)


def history(turn: Turn, period: Period) -> History:
    ledger = turn.ledger
    first = ledger.expenses.first_day()
    if first and first < period.start:
        turn.heavy()
    return History(
        period,
        ledger.expenses.counted(Span(date.min, period.start)),
        ledger.bills.repeating(),
        ledger.documents.get(Gaps).answered,
        decimals(turn.settings.currency),
    )


def fitted(turn: Turn, period: Period) -> Fitted:
    """The stored fit, redone first if it is missing or is of another period, model or version."""
    documents, model = turn.ledger.documents, MODELS[turn.settings.model]
    version = f"{model.version}.{HYBRID.version}"  # what is usual comes from the default's code
    stored = documents.find(StoredFit)
    if not stored or (stored.model, stored.version, stored.period) != (model.name, version, period):
        past = history(turn, period)
        coefficients, habits = encode(model.fit(past)), encode(usual(past))
        stored = StoredFit(model.name, version, period, turn.today, coefficients, habits)
        documents.put(stored)
    decoded: Fitted | None = turn.ledger.db.cache.get(Fitted)
    if decoded is None or decoded.stored is not stored:
        fit = decode(model.fit_type, stored.coefficients)
        decoded = Fitted(stored, model, fit, decode(Usual, stored.usual))
        turn.ledger.db.cache[Fitted] = decoded
    return decoded
