"""Which category a name means, and which one a note belongs under."""

from functools import lru_cache

from bot.reading.categories import DEFAULTS, default_named, guess_category
from bot.reply import Slip
from bot.words import _
from model.expense import payee
from storage.ledger import Ledger
from storage.ledger.categories import Category

OTHER = "Other"
MAX_CATEGORIES = 1000
MAX_NAME = 80  # characters
_SEPARATORS = str.maketrans("", "", " _-")  # so that #eating_out finds "Eating out"


def label(name: str) -> str:
    return _(name) if name in DEFAULTS else name


def icon(name: str) -> str:
    return DEFAULTS.get(name) or DEFAULTS.get(default_named(name) or "", "🏷")


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    return (default_named(name) or name).casefold().translate(_SEPARATORS)


def tidy(name: str) -> str:
    return " ".join(name.split())[:MAX_NAME].rstrip()


def find(ledger: Ledger, name: str) -> str | None:
    """The category that a name means here, following renames and merges."""
    key = key_of(tidy(name))
    if known := ledger.categories.by_key().get(key):
        return known.moved_to or known.name
    return _DEFAULT_BY_KEY.get(key)


def ensure(ledger: Ledger, name: str) -> str:
    """Like `find`, but an unknown name becomes a category, spelled as it is given."""
    name = tidy(name)
    key, categories = key_of(name), ledger.categories.by_key()
    if key not in categories:
        if len(categories) >= MAX_CATEGORIES and name not in DEFAULTS:
            raise Slip(_("A ledger holds at most {limit} categories.", limit=MAX_CATEGORIES))
        ledger.categories.add(key, name)
    return categories[key].moved_to or categories[key].name


def file_note(ledger: Ledger, note: str, tag: str | None = None) -> str:
    if tag:
        return ensure(ledger, find(ledger, tag) or tag)
    return ensure(ledger, ledger.categories.lesson(payee(note)) or guess(ledger, note))


def guess(ledger: Ledger, note: str) -> str:
    return find(ledger, note) or guess_category(note) or OTHER


def in_use(ledger: Ledger) -> list[Category]:
    """The ledger's own and the defaults, by name."""
    for name in DEFAULTS:
        ensure(ledger, name)
    standing = (c for c in ledger.categories.by_key().values() if not c.moved_to)
    return sorted(standing, key=lambda category: label(category.name).casefold())


_DEFAULT_BY_KEY = {name.casefold().translate(_SEPARATORS): name for name in DEFAULTS}
