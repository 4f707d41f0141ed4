"""The log says what went wrong and where, and never a token, a note or an amount."""

import logging
import re
import traceback
from typing import Any

# A token in an address or alone, and a proxy's password.
_SECRET = re.compile(r"(?<=/bot)\d+(:|%3A)[\w-]+|\d+(:|%3A)[\w-]{20,}|(?<=://)[^/\s]+(?=@)")


def redacted(text: str) -> str:
    return _SECRET.sub("<secret>", text)


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))

    def formatException(self, exc_info: Any) -> str:
        """Frames and types only: an exception's text may quote what a user typed."""
        chain: list[BaseException] = []
        error = exc_info[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join(
            "Traceback (most recent call last):\n"
            + "".join(traceback.format_tb(error.__traceback__))
            + type(error).__name__
            for error in reversed(chain)
        )


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    # It quotes the responses that it cannot parse. We log every error that it raises.
    logging.getLogger("telegram").setLevel(logging.CRITICAL)
    # A glyph that the chart's font lacks is quoted from a user's category.
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").setLevel(logging.CRITICAL)
