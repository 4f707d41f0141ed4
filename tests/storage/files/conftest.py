from decimal import Decimal
from textwrap import dedent

import pytest

from storage.files import Choices, read_statement


@pytest.fixture
def read():
    """Read a file that is written out in the test."""
    return lambda text, **choices: read_statement(
        dedent(text).lstrip("\n").encode(), Choices(**choices)
    )


@pytest.fixture
def net():
    return lambda statement: sum((r.amount for r in statement.rows if not r.skip), Decimal(0))
