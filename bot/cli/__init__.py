"""The command line. Each command imports its heavy libraries only when it runs."""

import sys

import typer

from bot.cli.backtest import backtest
from bot.cli.failure import Failure
from bot.cli.hosting import backup, demo, health, run
from bot.cli.ledgers import export, import_file
from bot.cli.regress import regress
from bot.cli.study import study
from storage.errors import Damaged, StorageError

app = typer.Typer(
    help="A Telegram bot that tells you where this month's spending will end.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Rich's tracebacks print local variables
)
for command in (run, demo, export, backtest, study, regress, backup, health):
    app.command()(command)
app.command("import")(import_file)


def main() -> None:
    try:
        app()
    except Damaged as damage:
        sys.exit(f"monthend: {damage}: restore it from a backup")
    except (Failure, StorageError) as failure:
        sys.exit(f"monthend: {failure}")
