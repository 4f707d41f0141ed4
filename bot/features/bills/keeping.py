"""Adding bills and plans to a ledger, and putting them into words."""

from collections.abc import Mapping

from bot import reading
from bot.features.categories.filing import file_note, label
from bot.features.currencies.rates import in_ledger_currency
from bot.features.expenses.views import day_text
from bot.reply import Slip, brief
from bot.turn import Turn
from bot.words import _, dated, ngettext
from model.bills import Bill, Instalment, Schedule
from model.money import Money
from model.period import Span
from storage.ledger.bills import Standing
from storage.ledger.expenses import ALWAYS

MAX_BILLS = 100  # and as many unpaid plans


def keep(
    turn: Turn, name: str, amount: Money, tag: str | None, when: Schedule, origin: str, author: int
) -> Bill:
    if amount.minor <= 0:
        raise Slip(_("Only payments can be planned. Log a refund when it arrives."))
    category = file_note(turn.ledger, name, tag)
    bill = Bill(0, name or label(category), in_ledger_currency(turn, amount), category, when)
    alike = open_plans(turn) if bill.role == "plan" else turn.ledger.bills.repeating()
    if len(alike) >= MAX_BILLS:
        raise Slip(_("A ledger holds at most {limit} bills and {limit} plans.", limit=MAX_BILLS))
    return turn.ledger.bills.add(bill, origin, author)


def announced_by(turn: Turn, source: str) -> list[Standing]:
    standing = turn.ledger.bills.standing().values()
    return [kept for kept in standing if kept.origin.startswith(f"{source}/")]


def record_plans(
    turn: Turn, source: str, author: int, wanted: Mapping[str, reading.Entry]
) -> list[Bill]:
    """Make a message's plans these, by origin."""
    plans = {standing.origin: standing.bill for standing in announced_by(turn, source)}
    for origin in plans.keys() - wanted.keys():
        require_unpaid(turn, plans[origin])
        turn.ledger.bills.drop(plans[origin])
    return [
        plans.get(origin) or keep(turn, e.note, e.amount, e.tag, Schedule(e.day), origin, author)
        for origin, e in wanted.items()
    ]


def require_unpaid(turn: Turn, plan: Bill) -> None:
    if next_instalment(turn, plan) is None:
        raise Slip(_("That plan is settled. /list changes its payment."))


def open_plans(turn: Turn) -> list[Bill]:
    unpaid = turn.ledger.bills.unpaid(ALWAYS, turn.ledger.bills.plans())
    return [instalment.bill for instalment in unpaid]


def next_instalment(turn: Turn, bill: Bill) -> Instalment | None:
    """The first that is unpaid, from this period on; a plan's, however old."""
    start = bill.schedule.first if bill.role == "plan" else turn.period.start
    horizon = max(start, bill.schedule.first) + 3 * bill.schedule.step
    return next(iter(turn.ledger.bills.unpaid(Span(start, horizon), [bill])), None)


def plan_line(turn: Turn, plan: Bill) -> str:
    day = _("planned for {day}", day=day_text(turn, plan.schedule.first))
    return f"📌 {brief(plan.name, 80)} · {turn.money(plan.amount)} · {day}"


def bill_line(turn: Turn, bill: Bill) -> str:
    if bill.role == "plan":
        return plan_line(turn, bill)
    due, until = next_instalment(turn, bill), bill.schedule.until
    parts = [
        brief(bill.name, 80),
        turn.money(bill.amount),
        _rhythm(bill.schedule),
        _("until {day}", day=dated(until, "yMMMd")) if until else "",
        _("next {day}", day=day_text(turn, due.day)) if due else _("ended"),
    ]
    return "🧾 " + " · ".join(filter(None, parts))


def _rhythm(schedule: Schedule) -> str:
    every = schedule.every
    if every == 1:
        return {"week": _("weekly"), "month": _("monthly"), "year": _("yearly")}[schedule.unit]
    if schedule.unit == "week":
        return ngettext("every {n} week", "every {n} weeks", every)
    if schedule.unit == "month":
        return ngettext("every {n} month", "every {n} months", every)
    return ngettext("every {n} year", "every {n} years", every)
