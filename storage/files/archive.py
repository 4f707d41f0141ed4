"""The statement inside a ZIP."""

from io import BytesIO

from storage.files.errors import Locked


def unpack(data: bytes, password: str | None = None) -> bytes:
    """The statement in a ZIP; a workbook, or anything that is no ZIP, comes back as it is."""
    if not data.startswith(b"PK"):
        return data
    import pyzipper

    with pyzipper.AESZipFile(BytesIO(data)) as archive:
        if "[Content_Types].xml" in archive.namelist():
            return data
        try:
            return bytes(archive.read(archive.namelist()[0], password and password.encode()))
        except RuntimeError:
            raise Locked(wrong=bool(password)) from None
