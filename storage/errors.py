"""Why a database cannot be used just now. None of these carries anything that a user typed."""


class StorageError(Exception):
    pass


class Busy(StorageError):
    """Someone else has yet to finish with the file. Nothing was saved; try again shortly."""


class Unwritable(StorageError):
    """The disk is full, failing or read-only. Nothing was saved; trying later may work."""


class Damaged(StorageError):
    """The file is not a whole database of ours. It is left as it is."""


class TooNew(StorageError):
    """A later release wrote the file. It is left as it is."""
