import numpy as np
from pytest import approx

from model.regression.pivoting import basic_solution


def test_the_longer_of_two_collinear_columns_takes_the_whole_slope():
    x = np.array([1.0, 2, 3, 5])
    design = np.column_stack([np.ones(4), x, 2 * x, np.zeros(4)])
    assert basic_solution(design, 7 + 10 * x) == approx([7, 0, 5, 0])


def test_with_fewer_rows_than_columns_even_the_constant_may_get_zero():
    design = np.array([[1.0, 10, 0], [1, 0, 20]])
    assert basic_solution(design, np.array([30.0, 40])) == approx([0, 3, 2])
