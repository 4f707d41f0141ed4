"""QIF: a field a line, named by its first character, and `^` after each record."""

from collections.abc import Iterator
from io import StringIO

from storage.files.layouts import Layout
from storage.files.sheet import check_size
from storage.files.table import Table, table_of
from storage.files.vocabulary import Field

_ACCOUNTS = ("bank", "cash", "ccard", "oth a", "oth l")  # other sections are lists or investments
_FIELDS = {
    "D": Field.DATE,
    "T": Field.AMOUNT,
    "U": Field.AMOUNT,
    "P": Field.PAYEE,
    "M": Field.MEMO,
    "L": Field.CATEGORY,
}
_MARKS = {"category": {"[[]*": "transfer"}}  # [Savings] is an account


def read_qif(text: str) -> Table:
    records: list[tuple[int, dict[Field, str]]] = []
    sections = set()
    for line, section, entries in _records(text):
        if section in _ACCOUNTS:
            sections.add(section)
            records += ((line, part) for part in _parts(entries))
            check_size(len(records))
    card = sections == {"ccard"}
    layout = Layout("QIF", marks=_MARKS, expenses="negative", inflows="refund" if card else None)
    return table_of(layout, records)


def _records(text: str) -> Iterator[tuple[int, str, list[str]]]:
    section = ""
    entries: list[str] = []
    start = 0
    for line, entry in enumerate(map(str.strip, StringIO(text + "\n^")), start=1):
        if entry.startswith(("^", "!")) and entries:
            yield start, section, entries
            entries = []
        if entry.lower().startswith(("!type", "!account")):
            section = entry.lower().partition(":")[2].strip()
        elif entry[:1].isalpha() or entry.startswith("$"):
            start = start if entries else line
            entries.append(entry)
            check_size(len(entries))


def _parts(entries: list[str]) -> list[dict[Field, str]]:
    """A transaction as a whole, or its splits if it pays both an expense and an own account."""
    whole = {_FIELDS[e[0]]: e[1:].strip() for e in reversed(entries) if e[0] in _FIELDS}
    categories = [entry[1:] for entry in entries if entry[0] == "S"]
    amounts = [entry[1:] for entry in entries if entry[0] == "$"]
    category = whole.get(Field.CATEGORY) or next(iter(categories), "")
    splits = [(category, whole.get(Field.AMOUNT, ""))]
    mixed = any(name.startswith("[") for name in categories) and len(categories) == len(amounts)
    if mixed and splits[0][1].startswith("-"):
        splits = list(zip(categories, amounts, strict=True))
    # A class follows the category after a slash.
    return [whole | {Field.CATEGORY: c.partition("/")[0], Field.AMOUNT: a} for c, a in splits]
