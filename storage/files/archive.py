"""The statement inside a ZIP."""

from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED

from storage.files.errors import MAX_BYTES, Locked, Refusal, Unreadable, damaged_if_raising
from storage.files.formats import read_table

MAX_FILES = 10  # that are opened to see which is the statement
_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_SUFFIXES = {".csv", ".tsv", ".txt", ".tab", ".xlsx", ".xls", ".ofx", ".qfx", ".qif", ""}
_ENCRYPTED = 0x1  # among a member's flags


def unpack(data: bytes, password: str | None = None) -> bytes:
    """The statement in a ZIP; a workbook, or anything that is no ZIP, comes back as it is."""
    if len(data) > MAX_BYTES:
        raise Unreadable(Refusal.TOO_LARGE)
    if not data.startswith(_SIGNATURES):
        return data
    import pyzipper

    with damaged_if_raising(), pyzipper.AESZipFile(BytesIO(data)) as archive:
        if _OFFICE_PARTS.intersection(archive.namelist()):
            return data
        members = [member for member in archive.infolist() if _may_be_statement(member.filename)]
        if len(members) > MAX_FILES:
            raise Unreadable(Refusal.SEVERAL_FILES, ", ".join(m.filename for m in members))
        if sum(member.file_size for member in members) > MAX_BYTES:
            raise Unreadable(Refusal.UNPACKS_TOO_LARGE)
        files = {member.filename: _extract(archive, member, password) for member in members}
    if len(files) > 1:  # YNAB packs its budget beside its register
        files = {name: content for name, content in files.items() if _is_statement(content)}
    if len(files) != 1:
        raise Unreadable(Refusal.SEVERAL_FILES if files else Refusal.NO_TABLE, ", ".join(files))
    return files.popitem()[1]


def _may_be_statement(name: str) -> bool:
    path = PurePosixPath(name)
    hidden = name.endswith("/") or path.name.startswith(".")
    return not hidden and path.suffix.lower() in _SUFFIXES


def _extract(archive: Any, member: Any, password: str | None) -> bytes:
    locked = member.flag_bits & _ENCRYPTED
    if locked and not password:
        raise Locked
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
        raise Unreadable(Refusal.DOCUMENT)
    try:
        with archive.open(member, pwd=password and password.encode()) as file:
            return bytes(file.read(MAX_BYTES + 1))
    except Exception:
        if locked:  # the old cipher lets one wrong password in 256 through, to fail later
            raise Locked(wrong=True) from None
        raise


def _is_statement(content: bytes) -> bool:
    with suppress(Unreadable):
        return bool(read_table(content).lines)
    return False
