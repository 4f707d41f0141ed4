"""`monthend import` and `monthend export`, both safe beside the running bot."""

import gc
import sys
import time
from contextlib import closing
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.config import load_config, prepare_folder
from bot.cli.failure import Failure
from bot.cli.histories import DatesOption, DecimalOption, ExpensesOption, read_file
from storage.files import Choices, write_csv

if TYPE_CHECKING:
    from bot.turn import Turn

PATIENCE = 120  # seconds to wait for the bot, or another import, to finish with the ledger

Chat = Annotated[
    int,
    typer.Option(
        metavar="ID",
        min=-(2**53),
        max=2**53,
        help="The ledger's chat: your Telegram id, or a group's. /settings shows it.",
    ),
]


def import_file(
    file: Annotated[Path, typer.Argument(help="CSV, Excel, OFX or QIF, zipped or not.")],
    chat: Chat,
    dates: DatesOption = None,
    expenses: ExpensesOption = None,
    decimal: DecimalOption = None,
    rate: Annotated[
        list[str] | None,
        typer.Option(metavar="EUR=1.10", help="A foreign currency's worth in the ledger's."),
    ] = None,
    keep_matches: Annotated[
        bool, typer.Option("--keep-matches", help="Add rows that match other expenses too.")
    ] = False,
) -> None:
    """Add a file's spending to a ledger, creating the ledger if need be."""
    from rich.console import Console

    from bot.event import Event
    from bot.features.currencies.rates import MissingRate
    from bot.features.imports.review import carry_out, choices_for, currency_after, review
    from bot.features.imports.summary import summary
    from bot.reply import Slip
    from bot.turn import Host, Turn, settle_in
    from storage.ledger.shelf import Shelf
    from storage.service import Service
    from storage.service.agenda import AT_ONCE

    gc.disable()  # it would walk through all the rows again and again, and free none
    config = load_config()
    prepare_folder(config)
    host = Host(config.folder, config.timezone, config.currency)
    with closing(Shelf(host.folder, PATIENCE)) as shelf:
        ledger = shelf.open(chat)
        turn = Turn(ledger, Event("file", chat, admin=True), host, int(time.time()))
        with ledger.db.writing():
            settle_in(ledger, host)
            choices = choices_for(turn, Choices(dates, expenses, decimal))
        statement = read_file(file, choices)
        try:
            with Console(stderr=True).status("Storing"), ledger.db.writing():
                _remember_rates(turn, rate or [], currency_after(turn, statement))
                plan = review(turn, statement, keep_matches)
                carry_out(turn, plan, file.name)
        except MissingRate as missing:
            raise Failure(
                f"no recent rate for {missing.currency}: say how many {missing.into} one is "
                f"worth, with --rate {missing.currency}=1.10"
            ) from None
        except Slip as slip:
            raise Failure(str(slip)) from None
    with closing(Service(host.folder)) as service, service.db.writing():
        service.agenda.note("due", {chat: AT_ONCE})  # the bot refits it
    typer.echo("\n".join(summary(statement, plan, examples=None)))
    if plan.doubles:
        typer.echo("To add the matching rows too, run this again with --keep-matches.")
    gc.freeze()  # nor on the way out


def _remember_rates(turn: "Turn", rates: list[str], into: str) -> None:
    from bot.features.currencies.rates import remember
    from bot.reading import read_currency, read_rate

    for rate in rates:
        name, _equals, figure = rate.partition("=")
        currency, value = read_currency(name, into), read_rate(figure)
        if currency is None or value is None:
            raise Failure(f"cannot read --rate {rate}: write it like --rate EUR=1.10")
        remember(turn, currency, into, value)


def export(chat: Chat) -> None:
    """Write a ledger as CSV on standard output, oldest first."""
    from bot.features.imports.export import records
    from storage.ledger.shelf import Shelf

    folder = load_config().folder
    with closing(Shelf(folder, PATIENCE)) as shelf:
        if not shelf.has(chat):
            raise Failure(f"{folder.root} has no ledger for {chat}: check --chat and MONTHEND_DATA")
        ledger = shelf.open(chat)
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        with ledger.db.reading():
            write_csv(records(ledger), sys.stdout)
