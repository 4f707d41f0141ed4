"""The service database: who may use the bot, the inbox, and which ledgers are due."""

from pathlib import Path

from storage.folder import DataFolder
from storage.schema import Schema
from storage.service.agenda import Agenda
from storage.service.inbox import Inbox
from storage.service.members import Members

SCHEMA = Schema(Path(__file__).parent / "migrations")
_PATIENCE = 5  # seconds; every writer holds this file for milliseconds


class Service:
    def __init__(self, folder: DataFolder) -> None:
        self.db = SCHEMA.open(folder.service, _PATIENCE)
        self.members = Members(self.db)
        self.inbox = Inbox(self.db)
        self.agenda = Agenda(self.db)

    def close(self) -> None:
        self.db.close()
