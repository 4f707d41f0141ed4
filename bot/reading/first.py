"""Reading of the plainest messages."""

import re
from datetime import date, time, timedelta
from decimal import Decimal

from bot.reading.results import BillDraft, Choice, Context, Entries, Entry, Reason, Refusal
from model.bills import Schedule
from model.money import Money
from model.period import Period, Span

_NUMBER = re.compile(r"\d{1,10}(?:\.\d+)?")


def read(text: str, context: Context) -> Entries | Choice | Refusal:
    amount = read_amount(text, context)
    if amount is None:
        return Refusal(Reason.NO_AMOUNT)
    return Entries((Entry(amount, context.today, _NUMBER.sub("", text, 1).strip()),))


def is_chatter(text: str, context: Context) -> bool:
    return len(text.split()) > 2 or isinstance(read(text, context), Refusal)


def read_amount(text: str, context: Context) -> Money | None:
    figure = read_rate(text)
    return Money.of(figure, context.currency) if figure else None


def read_day(text: str, context: Context) -> date | None:
    return {"today": context.today, "yesterday": context.today - timedelta(1)}.get(text)


def read_time(text: str) -> time | None:
    try:
        return time.fromisoformat(text)
    except ValueError:
        return None


def read_currency(text: str, current: str) -> str | None:
    return text.upper() if len(text) == 3 else None


def read_rate(text: str) -> Decimal | None:
    found = _NUMBER.search(text)
    return Decimal(found[0]) if found else None


def read_period(text: str, today: date, payday: int) -> tuple[Span | None, str]:
    return (Period.around(today, payday).previous, "") if text == "last month" else (None, text)


def read_bill(text: str, context: Context) -> BillDraft | Refusal:
    amount = read_amount(text, context)
    if amount is None:
        return Refusal(Reason.NO_AMOUNT)
    return BillDraft(text.split()[0], amount, Schedule(context.today, "month"))
