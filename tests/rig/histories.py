"""Small made-up histories, as the rows of a `date,amount,category,note` file."""

from datetime import date

from model.period import Span


def days(start, end):
    return Span(date.fromisoformat(start), date.fromisoformat(end))


def steady(start, end, daily=30, rent=1200):
    """The same each day, and rent on the 1st; `end` is left out."""
    rows = []
    for day in days(start, end):
        if rent and day.day == 1:
            rows.append(f"{day},{rent},Housing,rent")
        rows.append(f"{day},{daily},Groceries,food")
    return rows
