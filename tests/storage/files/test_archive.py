import pickle
from io import BytesIO

import pytest
import pyzipper

from storage.files import (
    MAX_BYTES,
    MAX_ROWS,
    Locked,
    Refusal,
    Unreadable,
    read_statement,
    unpack,
    write_xlsx,
)

STATEMENT = b"date,amount\n2026-01-15,4.50\n"


def zipped(files, password=None):
    out = BytesIO()
    with pyzipper.AESZipFile(out, "w", pyzipper.ZIP_DEFLATED) as archive:
        if password:
            archive.setencryption(pyzipper.WZ_AES)
            archive.setpassword(password)
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def test_the_statement_is_told_from_the_files_beside_it():
    budget = b"Month,Category,Budgeted\nJan 2026,Food,100\n"
    files = {"__MACOSX/._a.csv": STATEMENT, "plan.csv": budget, "a.pdf": b"", "x/a.CSV": STATEMENT}
    assert unpack(zipped(files)) == STATEMENT


def test_a_workbook_is_not_unpacked():
    assert unpack(workbook := write_xlsx([])) == workbook


def test_a_password():
    data = zipped({"a.csv": STATEMENT}, b"123456")
    assert unpack(data, "123456") == STATEMENT
    for password, wrong in ((None, False), ("654321", True)):
        with pytest.raises(Locked) as locked:
            unpack(data, password)
        assert pickle.loads(pickle.dumps(locked.value)).wrong is wrong


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: zipped({"a.csv": STATEMENT, "b.csv": STATEMENT}), Refusal.SEVERAL_FILES),
        (lambda: zipped({}), Refusal.NO_TABLE),
        (lambda: zipped({"a.csv": STATEMENT})[:-30], Refusal.DAMAGED),
        (lambda: zipped({"a.csv": bytes(MAX_BYTES + 1)}), Refusal.UNPACKS_TOO_LARGE),
        (lambda: bytes(MAX_BYTES + 1), Refusal.TOO_LARGE),
        (lambda: b"date,amount\n" + b"2026-01-15,1\n" * (MAX_ROWS + 1), Refusal.TOO_MANY_ROWS),
    ],
)
def test_refusals(make, reason):
    with pytest.raises(Unreadable) as refusal:
        read_statement(unpack(make()))
    assert refusal.value.reason is reason
