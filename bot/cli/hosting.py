"""The commands of whoever hosts the bot: run, demo, backup and health."""

import os
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.config import load_config, prepare_folder
from bot.cli.failure import Failure
from storage.errors import Busy
from storage.folder import DataFolder

POLL_STALLED, TICK_STALLED = 45, 30  # seconds; a long poll takes 20, and a tick comes every one


def run() -> None:
    """Run the bot."""
    config = load_config()
    if config.token is None:
        raise Failure("no token: put MONTHEND_TOKEN=<the token from @BotFather> in .env")
    prepare_folder(config)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small
    with ExitStack() as stack:
        try:
            stack.enter_context(config.folder.claim())
        except Busy:
            raise Failure(
                f"another bot is running on {config.folder.root}: stop it, or set MONTHEND_DATA"
            ) from None
        import asyncio

        from bot.logs import start_logging
        from bot.telegram.application import Refused, serve

        start_logging()
        try:
            asyncio.run(serve(config))
        except Refused as refusal:
            raise Failure(str(refusal)) from None


def demo() -> None:
    """Chat with the bot in the terminal, on a sample history. Needs no token."""
    from bot.terminal import chat

    chat()


def backup(
    target: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
) -> None:
    """Make a consistent, verified copy of the data folder, also while the bot runs."""
    from storage.backup import back_up

    folder = load_config().folder
    if not any(folder.databases()):
        raise Failure(f"there is no data in {folder.root}: set MONTHEND_DATA")
    try:
        if target.exists() and any(target.iterdir()):
            raise Failure(f"{target} is not empty: name a new folder")
        results = list(back_up(folder, DataFolder(target)))
    except OSError as error:
        raise Failure(f"cannot write to {target} ({error.strerror}): name another") from None
    faults = [fault for fault in results if fault]
    for fault in faults:
        typer.echo(f"Not copied: {fault}", err=True)
    if faults:
        raise Failure(f"the backup lacks {len(faults)} of {len(results)} databases")
    typer.echo(f"Copied and verified {len(results)} databases in {target}")


def health() -> None:
    """Exit with 0 only while the bot is receiving updates and its scheduler runs."""
    folder, now = load_config().folder, time.time()
    polled = folder.last("polled") or 0
    if not folder.is_claimed():
        raise Failure(f"no bot is running on {folder.root}")
    if now - polled > POLL_STALLED or polled < (folder.last("interrupted") or 0):
        raise Failure("the bot is not receiving updates: see its log")
    if now - (folder.last("ticked") or 0) > TICK_STALLED:
        raise Failure("the bot's scheduler has stalled: see its log")
    typer.echo("ok")
