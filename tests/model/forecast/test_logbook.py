import pytest

from model.expense import Expense
from model.forecast.attendance import attendance
from model.forecast.logbook import logbook, whole_periods
from tests.model.forecast.ledgers import daily, evening, gap, monthly, on

LAPSED = daily("01-01", "02-05") + daily("02-21", "03-31")
LUMP = Expense(on("02-20"), 45000, role="lump")


def whole(expenses, gaps=()):
    history, _ = evening(expenses, on("04-01"), gaps=gaps)
    return {spending.period.start.month: spending.daily for spending in whole_periods(history)}


def attended(expenses, today, gaps=()):
    history, situation = evening(expenses, on(today), gaps=gaps)
    return attendance(logbook(history), situation)


@pytest.mark.parametrize(("first", "months"), [("01-03", [1, 2, 3]), ("01-04", [2, 3])])
def test_a_first_period_is_whole_if_begun_by_its_third_day(first, months):
    assert list(whole(daily(first, "03-31"))) == months


def test_a_period_with_a_lapse_is_whole_only_once_its_spending_is_known():
    assert list(whole(LAPSED)) == [1, 3]
    assert list(whole(LAPSED, [gap("02-06", "02-20", "usual")])) == [1, 3]
    assert list(whole(LAPSED, [gap("02-06", "02-20", "nothing")])) == [1, 2, 3]


@pytest.mark.parametrize("gaps", [[gap("02-06", "02-20", "lump")], []])
def test_a_lump_is_spread_over_its_days_even_in_an_export_without_gaps(gaps):
    assert whole([*LAPSED, LUMP], gaps)[2] == [3000] * 28


def test_long_gaps_are_no_lapse_for_someone_who_always_has_them():
    assert list(whole(daily("01-01", "03-31")[::12])) == [1, 2, 3]


def test_a_week_without_an_entry_is_a_silence():
    ledger = daily("01-01", "02-05")
    assert attended(ledger, "02-11").silent_since is None
    assert attended(ledger, "02-12").silent_since == on("02-06")


def test_a_bill_that_posts_itself_does_not_break_a_silence():
    posted = [expense._replace(role="bill") for expense in monthly(10, [2])]
    assert attended(daily("01-01", "02-05") + posted, "02-14").silent_since == on("02-06")


def test_a_silence_reaches_across_periods_and_stays_unknown_after_a_return():
    ledger = daily("01-01", "01-20") + daily("02-10", "02-28")
    assert attended(ledger, "02-09").silent_since == on("01-21")
    back = attended(ledger, "02-11")
    assert (back.silent_since, back.since, back.days_logged) == (None, None, 2)


def test_an_answer_ends_a_silence_until_a_new_one_has_grown():
    ledger, answered = daily("01-01", "02-05"), [gap("02-06", "02-14", "nothing")]
    assert attended(ledger, "02-16", answered).days_logged == 16
    assert attended(ledger, "02-22", answered).silent_since == on("02-15")
