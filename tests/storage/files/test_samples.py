import csv
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from storage.files import Choices, Kind, Unclear, read_statement

OTHER_BANKS = tomllib.loads(Path(__file__).with_name("other_banks.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", OTHER_BANKS)
def test_a_bank_or_app_needs_no_flags(name, net):
    sample = OTHER_BANKS[name]
    statement = read_statement(sample["text"].encode(sample.get("encoding", "utf-8")))
    assert net(statement) == Decimal(sample["net"])
    assert min(row.day for row in statement.rows if not row.skip) == sample["first"]
    assert statement.problems == []


def test_public_samples_give_their_net(shared, net):
    with (shared / "imports/expected.tsv").open(encoding="utf-8") as file:
        samples = list(csv.DictReader(file, delimiter="\t"))
    assert samples
    for sample in samples:
        data = (shared / "imports/files" / sample["file"]).read_bytes()
        try:
            statement = read_statement(data)
        except Unclear:
            assert "day/month" in sample["ambiguous"], sample["file"]
            statement = read_statement(data, Choices(dates="dmy"))
        shown = sum(row.amount for row in statement.rows if row.kind is Kind.PEOPLE)
        allowed = (0, shown) if "transfer" in sample["ambiguous"] else (0,)
        assert net(statement) - Decimal(sample["net"]) in allowed, sample["file"]
        assert (statement.currency or "") == sample["currency"], sample["file"]
        assert statement.problems == [], sample["file"]
