import re
import warnings
from collections import Counter

from bot.commands import COMMANDS
from bot.features.reports.charts import draw_categories
from bot.words import speaking

# What stays in Latin letters: commands, codes and names.
NOT_PROSE = r"/\w+( (add|rename|off|xlsx))?|https\S+|[A-Z]{2,}|Excel|Telegram|English|Asia/Shanghai"


async def test_chinese_follows_telegram_throughout(world):
    await world.start(currency="CNY", timezone="Asia/Shanghai")
    li = world.person(5, "李", "zh-hans")
    said = await li.say("昨天打车 38.5元")
    assert "打车 · ¥38.50 · 交通 · 4月1日" in said
    for name in COMMANDS:
        said += await li.say(f"/{name}")
    said += await li.wait_until("2026-04-02 14:00")
    assert "预计" in said[-1].text
    assert (
        re.findall("[A-Za-z]+", re.sub(NOT_PROSE, "", " ".join([said.text, *said.buttons]))) == []
    )


async def test_the_examples_in_chinese_messages_work(world):
    await world.start(currency="CNY")
    li = world.person(5, "李", "zh-hans")
    for typed, expected in {
        "/bills 房租 3000 每月1号": "房租 · ¥3,000 · 每月 · 下次5月1日",
        "/plan 20号 看牙 800": "看牙 · ¥800 · 计划于4月20日",
        "/budget 交通 400": "交通：¥400",
        "/categories add 宠物": "#宠物",
        "/categories rename 宠物 小狗": "已移到小狗",
        "退款 鞋子 199": "-¥199",
        "/report 上个月": "三月：已花 ¥0",
        "/daily 关闭": "已关闭",
    }.items():
        assert expected in await li.say(typed)


async def test_a_chosen_language_outlasts_telegrams(ada):
    await ada.say("/language")
    await ada.press("中文")
    assert "餐饮" in await ada.say("coffee 4")
    await ada.say("/language auto")
    assert "Eating out" in await ada.say("coffee 4")


def test_a_chart_has_glyphs_for_chinese():
    with speaking("zh"), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        picture = draw_categories("四月", Counter({"Transport": 100, "小狗 $x^$": 50}), {}, "CNY")
    assert picture.startswith(b"\x89PNG")
