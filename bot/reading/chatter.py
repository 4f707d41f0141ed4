"""Telling a group's talk from its expenses."""

from bot.reading.amounts import Amount, amounts_in, fold_amounts
from bot.reading.dating import fold_days
from bot.reading.results import MAX_TEXT, Context
from bot.reading.standing import DOZEN, Standing
from bot.reading.sums import direction_of
from bot.reading.tokens import Token, any_of, at, is_content, is_spaced_word, tokenise

_LONGEST_NAME = 2  # words that an unknown thing may be called by, beside a bare number
_LONGEST_NOTE = 8  # words that one known thing may be described in


def is_chatter(text: str, context: Context) -> bool:
    """Whether a message that was not addressed to the bot should get no answer."""
    if len(text) > MAX_TEXT:
        return True
    tokens = fold_amounts(fold_days(tokenise(text), context)[0], context.currency)
    senses = {sense for token in tokens for sense in token.senses}
    prices = amounts_in([t for index, t in enumerate(tokens) if _may_be_price(tokens, index)])
    direction = direction_of(tokens)
    if not prices or "question" in senses or direction in ("income", "maybe_income"):
        return True
    talk = sum("talk" in token.senses for token in tokens)
    if talk > (direction == "refund"):  # `Tom paid me back 20` needs its `me`
        return True
    if direction == "refund" or not senses.isdisjoint(("tag", "cue")):
        return False
    standing = max(price.standing for price in prices)
    words = sum(1 if is_spaced_word(t) else 0.5 for t in tokens if is_content(t)) / len(prices)
    if standing >= Standing.PRICED or "keyword" in senses:
        return words > _LONGEST_NOTE
    is_a_name = 0 < words <= _LONGEST_NAME and senses.isdisjoint(("link", "small_talk", "address"))
    return standing < Standing.PLAIN or not is_a_name


def _may_be_price(tokens: list[Token], index: int) -> bool:
    """The numbers of `room 12`, `dinner in 10` and `pizza for 4` may not."""
    token, before = tokens[index], at(tokens, index - 1)
    if not isinstance(token, Amount) or token.standing < Standing.LABEL:
        return False
    if token.standing == Standing.LABEL:
        return "n" not in token.senses and "keyword" in at(tokens, index + 1).senses  # `5k rent`
    if token.standing >= Standing.PRICED or "link" not in before.senses:
        return True
    if "lead" in before.senses:
        bought = any("filler" in other.senses for other in tokens[:3])
        return bought or token.senses.get("n", 100) > DOZEN or not any_of(before, "for", "at")
    return not is_spaced_word(before)
