"""The messages are model-written and model-labelled."""

from datetime import date

import pytest

from bot.reading import Context, is_chatter

CONTEXT = Context(date(2026, 4, 2), "USD")

TALK = """
see you at 7 | I'll be there in 10 | room 12 | call me at 5 | dinner at 7 | dinner at 7.30 | hello
lunch in 20 | 5 more minutes | table for 4 | pizza for 4? | be there in 5 | home by 6 | 12 | gate 22
running 10 min late | we're on platform 9 | can you get 2 coffees | take bus 42 | the code is 4821
she turned 30 today | happy 40th! | that jacket is $200 | should we spend 50 on a gift | won 3-1
movie starts at 8:15 | leaving in 15 | buy 6 eggs please | need 20 for lunch tomorrow | ok 5 | 100%
meeting moved to 3 | it's 25 degrees | flight lands at 11 | my number is 555 0134 | 10/10 | +1
page 42 | maybe 8 | you owe me 20 | rent is due on the 1st | only 3 left | 2 coffees | salary 3000
https://example.com/a/12 | kids need 2 bags | 7 works | 6 sounds good | around 8 | train delayed 20
dinner 7pm | good morning 2 all | 3 of us tonight | iphone 15 | did you pay the 50 | level 12 done
7点见 | 我10分钟到 | 你买了几个 | 房间302 | 明天8点出发 | 晚饭6点 | 等我5分钟 | 这个要200块吗 | 666
考了95 | 我在3楼 | 记得买2斤苹果 | 今天30度 | 好的1 | 还有3站 | 哈哈哈233
on my way, 10 mins | back in 5 | meet at gate 4 | flat 12 | 3-0 to us | coffee in 5 | I ran 5k
8 then | train at 9.15 | the movie was 10/10 | happy 2027 | 3号门见 | 我们4个人 | 买2瓶水回来
"""
EXPENSES = """
coffee 4.50 | 12 lunch | taxi 23 | groceries 84.12 | $12 lunch | spent 20 on groceries | 5 coffee
I paid 60 for the plumber | lunch was 14 | uber to the airport 35 | dinner with Sam 48 | 1.2k rent
coffee 3, bus 2.80 | 2 coffees 7.5 | petrol 55 3 days ago | taxi at 23:40 18 | refund shoes 19.99
Tom paid me back 20 | widgets 23 | такси 450 | dry cleaning 18 | bought milk for 3 | 40 #gifts
car wash 9 | hotel 2015 | gift for mum 25 | 20 for parking | dinner for 2 85 | pizza 9€ | 5k rent
desk 23,45.60 | lunch 12 on 31 February | top up 10 | day pass 12 | happy meal 6 | take away 22
phone call 3.20 | ring 250 | iphone 15 case 20 | yesterday cinema 24 | 12.50 | weight bench 120
午饭25 | 昨天打车 38.5元 | 早餐８块５ | 给孩子买书花了80 | 咖啡18，地铁4 | 退款35 | 酱油12 | 会员25
外卖32 | 不锈钢锅120元 | 给他买了鞋300 | 拖把25 | new kettle 25 | got groceries 52 | flight 320
we spent 90 at the pub | paid 40 so far for paint | coffee for Ann 4 | bus 3
"""


def messages(block):
    return [text for line in block.strip().splitlines() for text in line.split(" | ")]


@pytest.mark.parametrize("text", messages(TALK))
def test_talk_gets_no_answer(text):
    assert is_chatter(text, CONTEXT)


@pytest.mark.parametrize("text", messages(EXPENSES))
def test_an_expense_or_a_slip_in_one_is_answered(text):
    assert not is_chatter(text, CONTEXT)
