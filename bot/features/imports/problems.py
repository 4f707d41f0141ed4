"""One short line for each thing that keeps a file, or a row of it, from being counted."""

from bot.reply import brief
from bot.words import N_, _, number
from storage.files import (
    MAX_BYTES,
    MAX_ROWS,
    Fault,
    FileProblem,
    Kind,
    Locked,
    Problem,
    Refusal,
    Skip,
    Unclear,
    Unreadable,
)

SHOWN = 40  # characters of a cell that a message quotes

REFUSALS = {
    Refusal.TOO_LARGE: N_("The file is over {megabytes} MB. Export a shorter period."),
    Refusal.TOO_MANY_ROWS: N_("The file has over {rows} rows. Export a shorter period."),
    Refusal.TOO_MANY_CELLS: N_("The table has too many cells. Keep only the columns you need."),
    Refusal.UNPACKS_TOO_LARGE: N_("The file is too large once unpacked. Export a shorter period."),
    Refusal.SEVERAL_FILES: N_("The ZIP holds several files ({detail}). Import one at a time."),
    Refusal.NO_TABLE: N_("I found no table in the file. I read CSV, Excel, OFX and QIF."),
    Refusal.NO_DATES: N_("I found no column of dates. Name one “date” and try again."),
    Refusal.NO_AMOUNTS: N_("I could not tell which column holds the amounts. Name it “amount”."),
    Refusal.DOCUMENT: N_("I cannot read this kind of file. Export CSV, Excel, OFX or QIF instead."),
    Refusal.PROTECTED: N_("The workbook has a password. Save a copy without one."),
    Refusal.DAMAGED: N_("The file is damaged or cut short. Export it again."),
}

QUESTIONS = {
    "dates": N_("Line {line} has the date {value}. Does the day or the month come first?"),
    "expenses": N_("Line {line} has the amount {value}. Is spending negative or positive?"),
    "decimal": N_("Line {line} has the number {value}. Is the decimal mark a point or a comma?"),
}

FAULTS = {
    Fault.DATE: N_("Line {line}: cannot read the date “{value}”."),
    Fault.AMOUNT: N_("Line {line}: cannot read the amount “{value}”."),
    Fault.CURRENCY: N_("Line {line}: “{value}” is not a currency I know."),
    Fault.CELLS: N_("Line {line}: more cells than the header has, ending in “{value}”."),
}

GROUPS: dict[Skip | Kind, str] = {
    Skip.INCOME: N_("Income"),
    Skip.TRANSFER: N_("Moves between your accounts"),
    Skip.SAVINGS: N_("Savings and investments"),
    Skip.REPAYMENT: N_("Card repayments"),
    Skip.CASH: N_("Cash withdrawals"),
    Skip.EXCHANGE: N_("Currency exchanges"),
    Skip.PENDING: N_("Pending"),
    Skip.CANCELLED: N_("Cancelled"),
    Skip.CORRECTION: N_("Balance corrections"),
    Skip.ZERO: N_("Zero amounts"),
    Kind.PEOPLE: N_("Transfers to other people"),
    Kind.FEES: N_("Fees and charges"),
}


def explain(error: FileProblem) -> str:
    """Why the file was not read, or the question that it leaves open."""
    match error:
        case Unclear(question=question, line=line, value=value):
            return _(QUESTIONS[question], line=line, value=excerpt(value))
        case Unreadable(reason=reason, detail=detail):
            limits = {"megabytes": MAX_BYTES // 2**20, "rows": number(MAX_ROWS)}
            return _(REFUSALS[reason], detail=excerpt(detail), **limits)
        case Locked(wrong=True):
            return _("That password does not open the ZIP.")
        case _:
            return _("The ZIP needs its password.")


def describe(problem: Problem) -> str:
    return _(FAULTS[problem.reason], line=problem.line, value=excerpt(problem.value))


def label(group: Skip | Kind) -> str:
    return _(GROUPS[group])


def excerpt(cell: str) -> str:
    """A cell as one short line, without the control characters that a terminal would obey."""
    text = " ".join("".join(c if c.isprintable() else " " for c in cell[: 4 * SHOWN]).split())
    return brief(text, SHOWN)
