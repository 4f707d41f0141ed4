"""What kind of file some bytes are, whatever its name says."""

import re

from storage.files.delimited import read_delimited
from storage.files.errors import MAX_BYTES, Refusal, Unreadable
from storage.files.markup import read_markup
from storage.files.ofx import read_ofx
from storage.files.qif import read_qif
from storage.files.sheet import Sheet
from storage.files.table import Table, find_table
from storage.files.text import decode
from storage.files.workbooks import read_xls, read_xlsx

_WORKBOOKS = {b"PK\x03\x04": read_xlsx, b"\xd0\xcf\x11\xe0": read_xls}
_HEAD = 4096  # characters in which a format shows itself
_COMMENTS = re.compile(r"\s*(?:[#`].*\s*)*")
_INTERCHANGE = {
    re.compile(r"OFXHEADER:|(?:<[?!][^>]*>\s*)*<\??OFX", re.IGNORECASE): read_ofx,
    re.compile(r"!(?:type|account|option|clear)", re.IGNORECASE): read_qif,
}
_LINE_END = re.compile(r"\r\n?")


def read_table(data: bytes) -> Table:
    content = _content(data)
    if isinstance(content, str):
        head = _COMMENTS.sub("", content[:_HEAD].replace("\r", "\n"), count=1)
        for beginning, read in _INTERCHANGE.items():
            if beginning.match(head):
                return read(_LINE_END.sub("\n", content))
    return find_table(_sheets(content))


def read_sheets(data: bytes) -> list[Sheet]:
    return _sheets(_content(data))


def _content(data: bytes) -> list[Sheet] | str:
    if len(data) > MAX_BYTES:
        raise Unreadable(Refusal.TOO_LARGE)
    return _WORKBOOKS.get(data[:4], decode)(data)


def _sheets(content: list[Sheet] | str) -> list[Sheet]:
    if not isinstance(content, str):
        return content
    is_markup = content[:_HEAD].lstrip().startswith("<")
    return [read_markup(content) if is_markup else read_delimited(content)]
