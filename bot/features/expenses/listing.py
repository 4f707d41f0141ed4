"""/list: the latest entries, or those of a period, a category or a word."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import ClassVar

from bot.actions import press
from bot.features.categories.filing import find
from bot.features.expenses.card import open_entry
from bot.features.expenses.views import day_text, entry_line
from bot.paging import arrows
from bot.reading import read_period
from bot.reply import Reply, brief, grid, lines
from bot.turn import Turn
from bot.words import _, ngettext
from storage.ledger.expenses import ALWAYS, Search

PAGE = 10
NOTE_SHOWN = 150  # characters, so that a page fits one message; the entry's card has the rest


@dataclass(frozen=True, slots=True)
class Listing:
    KEY: ClassVar[str] = "list"

    title: str
    search: Search


def list_entries(turn: Turn, argument: str) -> Reply:
    if not argument:
        return _page(turn, 0, 0, deleted=False)
    span, word = read_period(argument, turn.today, turn.settings.payday)
    category = find(turn.ledger, word.removeprefix("#")) if word else None
    search = Search(span or ALWAYS, category, "" if category and word[0] == "#" else word)
    return _page(turn, turn.ask(Listing(brief(argument), search)), 0, deleted=False)


@press("list")
def turn_page(turn: Turn, listing_id: int, deleted: bool, page: int) -> Reply:
    return _page(turn, listing_id, max(page, 0), deleted)


def _page(turn: Turn, listing_id: int, page: int, deleted: bool) -> Reply:
    """Listing 0 is of everything."""
    expenses = turn.ledger.expenses
    search, heading = Search(deleted=deleted), _("Latest expenses")
    if listing_id:
        listing = turn.question(listing_id, Listing, anyone=True)
        search = replace(listing.search, deleted=deleted)
        if search.span.length > 31:
            turn.heavy()
        count, total = expenses.tally(search)
        tally = ngettext("{n} expense", "{n} expenses", count)
        heading = f"{listing.title} · {tally} · {turn.money(total)}"
    found = expenses.page(search, page * PAGE, PAGE + 1)
    numbered = list(enumerate(found[:PAGE], start=page * PAGE + 1))

    texts = [_("Deleted expenses") if deleted else heading]
    for day, entries in groupby(numbered, key=lambda pair: pair[1].day):
        texts.append(f"\n{day_text(turn, day)}")
        texts += (f"{n}. {entry_line(turn, e, NOTE_SHOWN, with_day=False)}" for n, e in entries)
    if not found:
        texts.append(_("Nothing here. Try /list march, /list coffee, or type: coffee 4.50"))

    steps = arrows(
        page, len(found) > PAGE, lambda text, to: turn_page.button(text, listing_id, deleted, to)
    )
    if deleted or expenses.page(replace(search, deleted=True), 0, 1):
        other = _("Back") if deleted else _("Deleted")
        steps.append(turn_page.button(other, listing_id, not deleted, 0))
    return Reply(
        lines(*texts), [*grid((open_entry.button(f"✏️ {n}", e.id) for n, e in numbered), 5), steps]
    )
