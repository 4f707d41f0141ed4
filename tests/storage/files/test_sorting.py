import pytest

from storage.files import Kind, Skip, Unclear

ALIPAY = "交易时间,交易对方,商品说明,收/支,金额,交易状态,交易订单号\n"
WECHAT = "交易时间,交易类型,交易对方,收/支,金额(元),当前状态\n"


def bank(*rows):
    return "Date,Description,Amount\n" + "".join(f"2026-01-15,{row}\n" for row in rows)


@pytest.mark.parametrize(
    ("row", "group"),
    [
        ("ACME PAYROLL,2000", Skip.INCOME),
        ("Tax refund,90", Skip.INCOME),
        ("Transfer between my accounts,-50", Skip.TRANSFER),
        ("Transfer to Holiday Savings,-50", Skip.SAVINGS),
        ("Credit card payment,-50", Skip.REPAYMENT),
        ("ATM High St,-50", Skip.CASH),
        ("Exchanged to USD,-50", Skip.EXCHANGE),
        ("Opening balance,50", Skip.CORRECTION),
        ("Card check,0.00", Skip.ZERO),
        ("ATM fee,-2", Kind.FEES),
        ("Transfer to Sam,-50", Kind.PEOPLE),
        ("Hill Savings Bank mortgage,-900", None),
        ("Shoes refund,30", None),
        ("Grocer,10", None),
        ("Grocer,500", Skip.INCOME),
    ],
)
def test_each_reason(read, row, group):
    last = read(bank("Grocer,-20", row), expenses="negative").rows[-1]
    assert (last.skip or last.kind) is group


@pytest.mark.parametrize("header", ["date,amount,category", "Date,Amount,Category,Remarks,Mood"])
def test_the_plain_table_has_no_skip_rule(read, net, header):
    statement = read(f"""
        {header}
        2026-01-15,100,Transfer
        2026-01-15,20,Salary
        2026-01-15,-3,Income
    """)
    assert (statement.layout, net(statement)) == ("plain", 117)


def test_plain_headers_over_negative_spending_are_a_statement(read, net):
    rows = "2026-01-15,-5,Food\n2026-01-15,-6,Bus\n2026-01-16,900,Salary\n"
    assert net(read("date,amount,category\n" + rows)) == 11


def test_an_open_sign_is_asked_about(read, net):
    text = bank("Alpha,-20", "Beta,300")
    with pytest.raises(Unclear) as unclear:
        read(text)
    assert unclear.value.args == ("expenses", 2, "-20")
    assert net(read(text, expenses="negative")) == 20


def test_a_cards_repayment_shows_the_sign(read, net):
    statement = read(bank("Alpha,20", "PAYMENT - THANK YOU,-300"))
    assert (net(statement), statement.assumed.expenses) == (20, "positive")


def test_a_closed_order_and_its_refund_subtract_once(read, net):
    statement = read(
        ALIPAY + "2026-01-15,店,鞋,支出,50.00,交易关闭,A1\n"
        "2026-01-16,店,退款-鞋,不计收支,50.00,退款成功,A1_7\n"
        "2026-01-17,店,帽,支出,30.00,交易关闭,A2\n"
        "2026-01-18,店,袜,支出,9.00,交易成功,A3\n"
    )
    assert net(statement) == 9
    assert [row.skip for row in statement.rows] == [None, None, Skip.CANCELLED, None]


def test_a_purchase_marked_as_refunded_subtracts_once(read, net):
    statement = read(
        WECHAT + "2026-01-15,商户消费,店,支出,¥100.00,已退款(¥60.00)\n"
        "2026-01-16,店-退款,店,收入,¥60.00,已退款¥60.00\n"
    )
    assert (net(statement), statement.currency) == (40, "CNY")


def test_a_fee_counts_although_its_row_is_skipped(read, net):
    statement = read("""
        Type,Started Date,Completed Date,Description,Amount,Fee,Currency,State
        ATM,2026-01-15,2026-01-15,Cash,-100.00,2.00,EUR,COMPLETED
        CARD_PAYMENT,2026-01-16,,Shop,-10.00,1.00,EUR,PENDING
    """)
    assert net(statement) == 2


def test_a_payee_that_is_an_account_is_a_transfer(read, net):
    statement = read("""
        Account,Date,Payee,Notes,Category,Amount,Cleared
        Main,2026-01-15,Holiday,,,-100,Cleared
        Holiday,2026-01-15,Main,,,100,Cleared
        Main,2026-01-16,Vet,,Pets,-30,Cleared
        Main,2026-01-17,Insurer,,Pets,10,Cleared
    """)
    assert net(statement) == 20
