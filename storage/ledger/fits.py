"""The stored fit. Whatever changes the history that it saw drops it, in the same transaction."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from model.period import Period
from storage.ledger.documents import Documents


@dataclass(frozen=True, slots=True)
class StoredFit:
    KEY: ClassVar[str] = "fit"

    model: str
    version: str
    period: Period
    fitted_on: date
    # JSON, decoded only by the version that wrote it: an older fit is redone, never migrated.
    coefficients: str
    usual: str


def outdate(documents: Documents, changed: date = date.min) -> None:
    fit = documents.find(StoredFit)
    if fit and changed < fit.period.start:
        documents.drop(StoredFit)
