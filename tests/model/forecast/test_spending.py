from hypothesis import given
from hypothesis import strategies as st

from model.expense import Expense
from model.forecast.spending import Spending
from model.period import Period
from tests.model.forecast.ledgers import on

APRIL = Period.around(on("04-01"))
expenses = st.builds(
    Expense,
    st.dates(APRIL.start, APRIL.last),
    st.integers(-5, 20),
    st.sampled_from(["food", "home"]),
    st.sampled_from(["", "Tea", "tea"]),
    st.sampled_from(["", "", "bill"]),
)


@given(st.lists(expenses))
def test_adding_one_at_a_time_gives_the_same_as_all_at_once(listed):
    grown = Spending(APRIL)
    for expense in listed:
        grown.add(expense)
    assert vars(grown) == vars(Spending(APRIL, listed))


@given(st.lists(expenses))
def test_between_finds_a_categorys_ordinary_expenses_by_size(listed):
    wanted = [e for e in listed if 3 <= e.amount <= 9 and e.category == "food" and not e.role]
    assert sorted(Spending(APRIL, listed).between(3, 9, "food")) == sorted(wanted)
