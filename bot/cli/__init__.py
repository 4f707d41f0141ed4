"""The command line. Each command imports its heavy libraries only when it runs."""

import sys

import typer

from bot.cli.backtest import backtest
from bot.cli.failure import Failure
from bot.cli.regress import regress
from bot.cli.study import study

app = typer.Typer(
    help="A Telegram bot that tells you where this month's spending will end.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Rich's tracebacks print local variables
)
app.command()(backtest)
app.command()(study)
app.command()(regress)


@app.callback()
def monthend() -> None:
    pass


def main() -> None:
    try:
        app()
    except Failure as failure:
        sys.exit(f"monthend: {failure}")
