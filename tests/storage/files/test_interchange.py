from datetime import date
from decimal import Decimal

import pytest

from storage.files import Fault, Problem, Refusal, Skip, Unclear, Unreadable

OFX = """OFXHEADER:100

<OFX><CCSTMTRS><CURDEF>EUR<BANKTRANLIST>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260117120000[-5:EST]<DTUSER>20260115<TRNAMT>-12,50
<FITID>1<NAME>B&amp;Q<MEMO></STMTTRN>
<STMTTRN><TRNTYPE>CREDIT</TRNTYPE><DTPOSTED>20260118</DTPOSTED><TRNAMT>2,50</TRNAMT>
<FITID>2</FITID><MEMO><![CDATA[Lamp <small>]]></MEMO></STMTTRN>
<STMTTRN><TRNTYPE>PAYMENT<DTPOSTED>20260119<TRNAMT>300<FITID>3</STMTTRN>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260120<TRNAMT>-7<CURRENCY><CURSYM>USD</CURRENCY></STMTTRN>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED><TRNAMT>-1<FITID>5</STMTTRN>
</BANKTRANLIST></CCSTMTRS></OFX>
"""


def test_ofx(read):
    statement = read(OFX)
    purchase, refund, repayment, foreign = statement.rows
    assert purchase[:6] == (4, date(2026, 1, 15), Decimal("12.5"), "EUR", "", "B&Q")
    assert (refund.amount, refund.note, refund.skip) == (Decimal("-2.5"), "Lamp <small>", None)
    assert (repayment.skip, foreign.currency) == (Skip.REPAYMENT, "USD")
    assert statement.problems == [Problem(10, Fault.DATE, "")]


def test_ofx_cut_short_is_refused(read):
    with pytest.raises(Unreadable) as refusal:
        read(OFX[:200])
    assert refusal.value.reason is Refusal.DAMAGED


def test_qif_counts_splits_once_and_leaves_out_transfers(read):
    statement = read(
        "!Type:Cat\nNFood\nDMeals\n^\n!Type:Bank\n"
        "D1/15'26\nT-30.00\nPShop\nSFood/Home\n$-20.00\nSSoap\n$-10.00\n^\n"
        "D1/ 5'26\nT-1,000.00\nL[Savings]\n^\n"
        "D1/ 6'26\nT-50.00\nSFood\n$-10.00\nS[Cash]\n$-40.00\n^\n"
    )
    spent = [(row.day.day, row.amount, row.category) for row in statement.rows if not row.skip]
    assert spent == [(15, 30, "Food"), (6, 10, "Food")]


def test_qif_states_no_date_order(read):
    with pytest.raises(Unclear):
        read("!Type:Bank\nD1/2/2026\nT-1.00\n^\n")
