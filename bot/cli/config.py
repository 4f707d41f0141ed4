"""The host's settings for a command, or one line on what is wrong with them."""

import os
from typing import TYPE_CHECKING

from bot.cli.failure import Failure

if TYPE_CHECKING:
    from bot.settings import Config


def load_config() -> "Config":
    from pydantic import ValidationError

    from bot.settings import PREFIX, Config

    try:
        return Config()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        cause = error["msg"].removeprefix("Value error, ")
        raise Failure(f"{PREFIX}{str(error['loc'][0]).upper()} {cause}") from None
    except (OSError, UnicodeError):
        raise Failure("cannot read .env: make it a UTF-8 text file that you may read") from None


def prepare_folder(config: "Config") -> None:
    folder = config.folder
    try:
        folder.prepare()
        cause = "" if os.access(folder.root, os.W_OK) else "Permission denied"
    except OSError as error:
        cause = error.strerror or str(error)
    if cause:
        raise Failure(
            f"cannot write to {folder.root} ({cause}): set MONTHEND_DATA to a writable folder"
        )
