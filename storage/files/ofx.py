"""OFX and QFX. Banks mix SGML and XML and leave out required tags, so only the tags are read."""

import re
from html import unescape

from storage.files.errors import Refusal, Unreadable
from storage.files.layouts import Layout
from storage.files.sheet import check_size
from storage.files.table import Table, table_of
from storage.files.vocabulary import Field

_ELEMENT = re.compile(r"<(/?[\w.]+)>\s*(?:<!\[CDATA\[([^\n]{0,999}?)\]\]>|([^<]*))")
_FIELDS = {
    "DTUSER": Field.DATE,
    "DTTRAN": Field.DATE,
    "DTPOSTED": Field.POSTED,
    "TRNAMT": Field.AMOUNT,
    "TRNTYPE": Field.TYPE,
    "NAME": Field.PAYEE,
    "MEMO": Field.DESCRIPTION,
    "FITID": Field.ID,
}
_STATUSES = {"STMTTRN": "", "STMTTRNP": "pending"}
_ENDS = ("/STMTTRN", "/STMTTRNP", "/BANKTRANLIST", "/OFX")


def read_ofx(text: str) -> Table:
    records: list[tuple[int, dict[Field, str]]] = []
    record: dict[Field, str] = {}  # the open transaction, or else one that is thrown away
    currency = previous = ""
    line, position = 1, 0
    tags = set()
    for element in _ELEMENT.finditer(text):
        tag, value = element[1].upper(), element[2] or unescape(element[3] or "").strip()
        if tag in _FIELDS:
            record.setdefault(_FIELDS[tag], value)
        elif tag in _STATUSES:
            line, position = line + text.count("\n", position, element.start()), element.start()
            record = {Field.CURRENCY: currency, Field.STATUS: _STATUSES[tag]}
            records.append((line, record))
            check_size(len(records))
        elif tag in _ENDS:
            record = {}
        elif tag == "CURDEF":
            currency = value
        elif tag in ("CURRENCY", "ORIGCURRENCY"):  # the latter has been converted already
            previous = tag
        elif tag == "CURSYM" and previous == "CURRENCY":
            record[Field.CURRENCY] = value
        tags.add(tag)
    if not tags & {"/BANKTRANLIST", "/OFX"}:
        raise Unreadable(Refusal.DAMAGED)
    card = "CCSTMTRS" in tags and "STMTRS" not in tags
    return table_of(Layout("OFX", expenses="negative", inflows="refund" if card else None), records)
