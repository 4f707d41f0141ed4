"""The categories that a ledger starts with, and which of them a note suggests."""

from functools import cache

from bot.reading.tables import category_of
from bot.reading.tokens import tokenise
from bot.words import LANGUAGES, N_, translations

DEFAULTS = {
    N_("Eating out"): "☕",
    N_("Groceries"): "🛒",
    N_("Transport"): "🚌",
    N_("Housing"): "🏠",
    N_("Utilities"): "💡",
    N_("Health"): "💊",
    N_("Shopping"): "🛍️",
    N_("Entertainment"): "🎬",
    N_("Subscriptions"): "🔁",
    N_("Travel"): "✈️",
    N_("Education"): "🎓",
    N_("Personal care"): "💇",
    N_("Family and pets"): "🧸",
    N_("Gifts"): "🎁",
    N_("Fees and insurance"): "🏦",
    N_("Other"): "📦",
}


def guess_category(note: str) -> str | None:
    """By the first keyword; one of a single character (`水` in `水彩`) yields to any other."""
    found = [token.key for token in tokenise(note) if "keyword" in token.senses]
    return category_of(min(found, key=lambda word: len(word) == 1)) if found else None


def default_named(word: str) -> str | None:
    """The default category with this name in any language, however it is spaced or cased."""
    return _by_name().get(_squeezed(word))


@cache
def _by_name() -> dict[str, str]:
    return {
        _squeezed(translations(language).gettext(name)): name
        for language in LANGUAGES
        for name in DEFAULTS
    }


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().replace("&", "and")))
