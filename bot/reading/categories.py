"""The categories that a ledger starts with, and which of them a note suggests."""

from bot.words import N_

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
    return "Eating out" if {"coffee", "lunch"} & set(note.lower().split()) else None


def default_named(word: str) -> str | None:
    return next((name for name in DEFAULTS if name.lower() == word.lower()), None)
