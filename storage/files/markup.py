"""The HTML pages and Excel 2003 XML that many banks hand out under the name `.xls`."""

from html.parser import HTMLParser

from storage.files.errors import Refusal, Unreadable, damaged_if_raising
from storage.files.sheet import Sheet, Stored, check_size

MAX_SPAN = 100  # columns
LONGEST_TAG = 2**18  # characters; an unfinished one costs the parser a hundred times its size


class _Grid(HTMLParser):
    """The rows of all tables in order, since such pages nest and split tables for looks."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.cells = 0
        self.parts: list[str] | None = None  # of the open cell
        self.spanned = 0  # further columns that it covers
        self.is_number = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        counts = {name: int(v) for name, v in attrs if v and v.isdecimal() and int(v) <= MAX_SPAN}
        if tag in ("tr", "row"):
            self._close_cell()
            self.rows.append([])
            check_size(len(self.rows))
        elif tag in ("td", "th", "cell") and self.rows:
            self._close_cell()
            self._add([""] * (counts.get("ss:index", 0) - 1 - len(self.rows[-1])))
            self.spanned = counts.get("ss:mergeacross", counts.get("colspan", 1) - 1)
            self.parts, self.is_number = [], False
        elif tag == "data":
            self.is_number = ("ss:type", "Number") in attrs
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "tr", "table"):
            self._close_cell()

    def handle_data(self, data: str) -> None:
        if self.parts is not None:
            self.parts.append(data)

    def _close_cell(self) -> None:
        if self.parts is not None:
            text = " ".join("".join(self.parts).split())
            self._add([Stored(text) if self.is_number else text, *[""] * self.spanned])
            self.parts = None

    def _add(self, cells: list[str]) -> None:
        self.rows[-1] += cells
        self.cells += len(cells)
        check_size(len(self.rows), self.cells)


def read_markup(text: str) -> Sheet:
    grid = _Grid()
    with damaged_if_raising():
        for start in range(0, len(text), LONGEST_TAG):
            grid.feed(text[start : start + LONGEST_TAG])
            if len(grid.rawdata) > LONGEST_TAG:  # what the parser could not finish
                raise Unreadable(Refusal.DAMAGED)
    return Sheet(grid.rows, range(1, len(grid.rows) + 1))
