"""Locks between processes. The kernel drops them when their holder dies."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from storage.errors import Busy


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Hold a file or folder alone, waiting at most `patience` seconds for it."""
    descriptor = os.open(path, os.O_RDONLY)
    deadline = time.monotonic() + patience
    try:
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise Busy(f"{path} is in use by another process") from None
                time.sleep(0.005)
        yield
    finally:
        os.close(descriptor)
