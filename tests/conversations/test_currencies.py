from datetime import date
from decimal import Decimal

import pytest
from currency_converter import CurrencyConverter

from model.money import Money


async def test_a_foreign_amount_keeps_both_at_the_rate_of_its_date(ada):
    day = date(2026, 3, 31)
    published = CurrencyConverter(decimal=True).convert(1, "EUR", "USD", day)
    said = await ada.say("lunch 100 EUR on 31 march")
    (entry,) = ada.entries()
    assert (entry.original, entry.rate) == (Money(100_00, "EUR"), published)
    assert entry.amount == round(published * 100_00)
    assert f"(€100 at {published}, rate of Mar 31)" in said


async def test_an_entry_keeps_its_rate_when_the_rate_moves(ada):
    await ada.say("/rate EUR 1.10")
    await ada.say("hotel 100 EUR")
    await ada.say("/rate EUR 1.25")
    await ada.say("hotel 100 EUR")
    assert ada.amounts() == [110_00, 125_00]


async def test_yen_have_no_cents(ada):
    await ada.say("/rate JPY 0.0066667")
    await ada.say("ramen 1500 JPY")
    assert ada.amounts() == [10_00]


async def test_a_currency_that_the_table_lacks_is_asked_for_once(ada):
    assert "How many USD is 1 AED?" in await ada.say("taxi 100 AED")
    assert ada.entries() == []
    await ada.say("0.27")
    await ada.say("tea 10 AED")
    assert ada.amounts() == [27_00, 2_70]


async def test_a_stale_table_is_not_used_unasked(ada, world):
    await world.begin_at("2040-01-10 12:00")
    assert "no recent rate for EUR" in await ada.say("lunch 10 EUR")
    assert ada.entries() == []
    await ada.press("ECB")
    assert ada.entries()[0].original == Money(10_00, "EUR")


async def test_changing_currency_asks_and_can_relabel(ada):
    await ada.say("ramen 1500")
    await ada.say("/budget 90000")
    await ada.say("/currency JPY")
    assert ada.amounts() == [1500_00]
    assert "¥1,500 spent" in await ada.press("They were meant in JPY")
    assert "¥90,000" in await ada.say("/settings")


async def test_changing_currency_can_convert(ada):
    await ada.say("/rate EUR 1.25")
    await ada.say("hotel 80 EUR\ntaxi 50")
    await ada.say("/currency EUR")
    await ada.press("Convert to EUR")
    hotel, taxi = ada.entries()
    assert (hotel.amount, hotel.original) == (80_00, None)
    assert taxi.original == Money(50_00, "USD")
    assert taxi.amount == round(50_00 * taxi.rate)
    assert Decimal("0.7") < taxi.rate < 1


@pytest.mark.parametrize("answer", ["0,27 USD", "$0.27", "1 AED = 0.27 USD", "/rate AED 0.27"])
async def test_one_answer_saves_all_that_waited_for_the_rate(ada, answer):
    await ada.say("taxi 100 AED")
    await ada.say("bus 10 AED")
    said = await ada.say(answer)
    assert ada.amounts() == [27_00, 2_70]
    assert len(said) == 2


async def test_a_correction_that_needs_a_rate_is_finished_after_it(ada):
    await ada.say("taxi 5")
    await ada.press("Edit")
    await ada.press("Amount")
    await ada.say("300 AED")
    await ada.say("0.27")
    assert ada.amounts() == [81_00]


@pytest.mark.parametrize(("choice", "paid_in"), [("Convert", "USD"), ("were meant", None)])
async def test_an_edit_after_a_change_of_currency_means_what_its_message_did(ada, choice, paid_in):
    await ada.say("coffee 4")
    message = ada.last
    await ada.say("/currency EUR")
    await ada.press(choice)
    await ada.edit("coffee 5", message)
    (entry,) = ada.entries()
    assert (entry.original or Money(entry.amount, "EUR")) == Money(5_00, paid_in or "EUR")
