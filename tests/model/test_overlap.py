from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from model.overlap import match


def on(*days, amount=450):
    return [(date(2026, 1, day), amount) for day in days]


def test_the_same_amount_within_three_days():
    assert match(on(13), on(10)) == {0: 0}
    assert match(on(14), on(10)) == {}
    assert match(on(10, amount=451), on(10)) == {}


def test_the_nearest_row_takes_the_expense():
    assert match(on(8, 11), on(10)) == {1: 0}


def test_of_two_equally_near_expenses_the_earlier_matches():
    assert match(on(10), on(11, 9)) == {0: 1}


@given(st.lists(st.integers(1, 20)), st.lists(st.integers(1, 20)))
def test_pairs_are_one_to_one_and_none_is_left_to_make(new, existing):
    pairs = match(on(*new), on(*existing))
    assert len(set(pairs.values())) == len(pairs)
    free = [day for index, day in enumerate(existing) if index not in pairs.values()]
    waiting = [day for index, day in enumerate(new) if index not in pairs]
    assert all(abs(one - other) > 3 for one in waiting for other in free)
