from datetime import date
from decimal import Decimal

import pytest

from bot.reading import BillDraft, Context, Entries, Reason, read, read_bill
from model.bills import Schedule
from model.money import Money

PLANNING = Context(date(2026, 4, 2), "USD", planning=True)  # a Thursday


def day(text):
    return date.fromisoformat(text if len(text) == 10 else f"2026-{text}") if text else None


# text | name | amount | first due day | every | last day
BILLS = """
rent 1200 monthly on 1 | rent | 1200 | 05-01 | 1 month |
rent 1,200 every month on the 2nd | rent | 1200 | 04-02 | 1 month |
netflix 15.49 | netflix | 15.49 | 04-02 | 1 month |
gym 30 on the 15th | gym | 30 | 04-15 | 1 month |
gym 30 on the 15th of every month | gym | 30 | 04-15 | 1 month |
phone $25/month on day 20 | phone | 25 | 04-20 | 1 month |
spotify 9.10 a month | spotify | 9.10 | 04-02 | 1 month |
monthly pass 50 monthly on 5 | monthly pass | 50 | 04-05 | 1 month |
1200 rent monthly 1st | rent | 1200 | 05-01 | 1 month |
rent 900 monthly on the last day | rent | 900 | 04-30 | 1 month |
cleaner 60 weekly | cleaner | 60 | 04-02 | 1 week |
cleaner 60 weekly on monday | cleaner | 60 | 04-06 | 1 week |
cleaner 60 every friday | cleaner | 60 | 04-03 | 1 week |
cleaner 60 every other sat | cleaner | 60 | 04-04 | 2 week |
piano 35 on tuesdays | piano | 35 | 04-07 | 1 week |
veg box 22 every 2 weeks on wed | veg box | 22 | 04-08 | 2 week |
veg box 22 fortnightly from 10 April | veg box | 22 | 04-10 | 2 week |
pills 18 every 28 days | pills | 18 | 04-02 | 4 week |
water 90 every 3 months on 10 | water | 90 | 04-10 | 3 month |
water 90 quarterly starting 1 June | water | 90 | 06-01 | 3 month |
dentist 80 every six months from May 12 | dentist | 80 | 05-12 | 6 month |
insurance 640 yearly on 15 March | insurance | 640 | 2027-03-15 | 1 year |
insurance 640 every year on March 15 | insurance | 640 | 2027-03-15 | 1 year |
domain 12 annually on 25/12 | domain | 12 | 12-25 | 1 year |
office 365 99 yearly in June | office 365 | 99 | 06-01 | 1 year |
loan 250 monthly on 5 until 2026-12-31 | loan | 250 | 04-05 | 1 month | 12-31
loan 250 monthly on 5 until December | loan | 250 | 04-05 | 1 month | 12-31
loan 250 monthly on 5 until March 2028 | loan | 250 | 04-05 | 1 month | 2028-03-31
loan 250 monthly on 5 until 2027 | loan | 250 | 04-05 | 1 month | 2027-12-31
loan 250 monthly on 5 for 12 months | loan | 250 | 04-05 | 1 month | 2027-04-04
sofa 100 monthly on 5 6 times | sofa | 100 | 04-05 | 1 month | 10-04
rent 1200 monthly on 1 from June | rent | 1200 | 06-01 | 1 month |
class 20 weekly from 1 May to 30 June | class | 20 | 05-01 | 1 week | 06-30
rent 2000 monthly, due on the 3rd | rent | 2000 | 04-03 | 1 month |
房租 3000 每月1号 | 房租 | 3000 | 05-01 | 1 month |
每月15日话费58元 | 话费 | 58 CNY | 04-15 | 1 month |
保洁 200 每周六 | 保洁 | 200 | 04-04 | 1 week |
保洁 200 每两周 周一 | 保洁 | 200 | 04-06 | 2 week |
物业费 900 每3个月 10号 | 物业费 | 900 | 04-10 | 3 month |
物业费900每季度 | 物业费 | 900 | 04-02 | 3 month |
车险 4500 每年3月15日 | 车险 | 4500 | 2027-03-15 | 1 year |
房贷 5000 每月月底 | 房贷 | 5000 | 04-30 | 1 month |
车贷 2000 每月5号 到2027年6月 | 车贷 | 2000 | 04-05 | 1 month | 2027-06-30
手机 300 每月5号 共12期 | 手机 | 300 | 04-05 | 1 month | 2027-04-04
房租三千 每月一号 从6月开始 | 房租 | 3000 | 06-01 | 1 month |
"""


@pytest.mark.parametrize("row", BILLS.strip().splitlines())
def test_a_bill_is_read_with_its_schedule(row):
    text, name, amount, first, rhythm, until = (cell.strip() for cell in row.split("|"))
    figure, _, currency = amount.partition(" ")
    bill = read_bill(text, PLANNING)
    assert isinstance(bill, BillDraft)
    assert (bill.name, bill.amount) == (name, Money.of(Decimal(figure), currency or "USD"))
    schedule = bill.schedule
    assert (schedule.first, schedule.until) == (day(first), day(until))
    assert f"{schedule.every} {schedule.unit}" == rhythm


def test_a_bill_that_begins_in_a_short_month_remembers_its_own_day():
    bill = read_bill("rent 900 monthly on 31 #home", PLANNING)
    assert bill.schedule == Schedule(date(2026, 4, 30), "month", monthday=31)
    assert bill.tag == "home"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("rent monthly on 1", Reason.NO_AMOUNT),
        ("1200 monthly", Reason.NO_NAME),
        ("rent 1200 monthly 5", Reason.UNCLEAR),
        ("rent 1200, water 30 monthly", Reason.UNCLEAR),
        ("salary 3000 monthly", Reason.INCOME),
        ("coffee 4 daily", Reason.BAD_SCHEDULE),
        ("gym 30 every 0 weeks", Reason.BAD_SCHEDULE),
        ("gym 30 monthly on 32", Reason.BAD_SCHEDULE),
        ("gym 30 weekly on 5", Reason.BAD_SCHEDULE),
        ("gym 30 monthly on friday", Reason.BAD_SCHEDULE),
        ("gym 30 yearly on 30 February", Reason.BAD_SCHEDULE),
        ("gym 30 monthly until 2025-01-01", Reason.BAD_SCHEDULE),
    ],
)
def test_a_bill_that_cannot_be_kept_is_refused(text, reason):
    assert read_bill(text, PLANNING).reason == reason


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("dentist 300 on the 20th", "04-20"),
        ("dentist 300 on the 1st", "05-01"),
        ("dentist 300 on 20", "04-20"),
        ("dentist 300 on 15 March", "2027-03-15"),
        ("dentist 300 monday", "04-06"),
        ("dentist 300 for friday", "04-03"),
        ("dentist 300 in 2 weeks", "04-16"),
        ("dentist 300 20/4", "04-20"),
        ("dentist 300 on the 5th of next month", "05-05"),
        ("看牙 300 下周三", "04-08"),
        ("20号 看牙 300", "04-20"),
    ],
)
def test_a_plan_looks_ahead(text, due):
    result = read(text, PLANNING)
    assert isinstance(result, Entries)
    assert [(entry.amount.minor, entry.day) for entry in result.entries] == [(30000, day(due))]
