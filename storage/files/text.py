"""A file's characters, and the forms in which its cells are compared and kept."""

import re
import unicodedata

from storage.files.errors import Refusal, Unreadable

# What Windows, macOS and banks write. Among fewer candidates a short file is guessed better.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "iso8859-2"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs", "mac-roman"),
)

_ASCII_LETTERS = bytes(b if chr(b).isalpha() else ord(" ") for b in range(256)).lower()
_ACCENTS = re.compile("[\u0300-\u036f]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff]")
_DIRECTION_MARKS = re.compile("[\x00\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise Unreadable(Refusal.DOCUMENT)
    return data.decode(found["encoding"], errors="replace")


def fold(text: str) -> str:
    """Only the words, in lower case and without accents."""
    if text.isascii():
        return " ".join(text.encode().translate(_ASCII_LETTERS).decode().split())
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return " ".join(_LETTERS.findall(_ACCENTS.sub("", decomposed)))


def bare(cell: str) -> str:
    """A number or date in narrow characters, without the `="…"` or `'` that keeps it as text."""
    if not cell.isascii() or "\0" in cell:
        cell = unicodedata.normalize("NFKC", _DIRECTION_MARKS.sub("", cell))
    return cell.strip().lstrip("=").strip("\"'")


def tidy(cell: str) -> str:
    """A note or a name without padding and control characters; line breaks and tabs stay."""
    if not cell.isprintable():
        cell = _CONTROLS.sub("", cell.replace("\N{NO-BREAK SPACE}", " "))
    return unicodedata.normalize("NFC", cell).strip()
