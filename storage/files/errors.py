"""Why a whole file was not read. These carry facts, and cross from a worker process by pickle."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from storage.files.statement import Question

MAX_BYTES = 20 * 2**20
MAX_ROWS = 500_000
MAX_UNPACKED = 200 * 2**20  # bytes of XML in a workbook
MAX_CELLS = 10_000_000  # rows × columns, empty cells included


class Refusal(StrEnum):
    TOO_LARGE = "too large"
    TOO_MANY_ROWS = "too many rows"
    TOO_MANY_CELLS = "too many cells"
    UNPACKS_TOO_LARGE = "unpacks too large"
    SEVERAL_FILES = "several files"
    NO_TABLE = "no table"
    NO_DATES = "no dates"
    NO_AMOUNTS = "no amounts"
    DOCUMENT = "document"  # a PDF, an image or the like
    PROTECTED = "protected"  # a workbook with a password of its own
    DAMAGED = "damaged"


class FileProblem(Exception):
    """Something about a file that its sender can put right."""


class Unreadable(FileProblem):
    def __init__(self, reason: Refusal, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


class Unclear(FileProblem):
    """The file has two readings; `question` names the field of `Choices` that settles it."""

    def __init__(self, question: Question, line: int, value: str) -> None:
        super().__init__(question, line, value)
        self.question = question
        self.line = line
        self.value = value


class Locked(FileProblem):
    """A ZIP wants a password; `wrong` if one was tried."""

    def __init__(self, wrong: bool = False) -> None:
        super().__init__(wrong)
        self.wrong = wrong


@contextmanager
def damaged_if_raising() -> Iterator[None]:
    """Around a library's work on a binary file: they raise all manner of errors for a bad one."""
    try:
        yield
    except FileProblem:
        raise
    except Exception as error:
        raise Unreadable(Refusal.DAMAGED) from error
