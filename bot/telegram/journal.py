"""What the service database is to learn of finished turns, written a batch at a time.

Until then their inbox rows and due times stand, so a crash only repeats turns that change nothing.
"""

from dataclasses import replace

from bot.event import Event
from bot.telegram.sender import Sender
from storage.service import Service
from storage.service.agenda import AT_ONCE


class Journal:
    def __init__(self, service: Service, sender: Sender) -> None:
        self._service = service
        self._sender = sender
        self._handled: list[int] = []
        self._due: dict[int, int | None] = {}
        self._seen: dict[int, int] = {}
        self._mail = set(service.agenda.with_mail())  # as the database has it
        self._secrets = service.agenda.secrets()
        self._withheld: dict[int, str] = {}  # by chat: the key of the event taken for a password
        self._held_secret = False

    def handled(self, which: int) -> None:
        self._handled.append(which)

    def due(self, chat: int, instant: int | None) -> None:
        self._due[chat] = instant

    def seen(self, chat: int, instant: int) -> None:
        self._seen[chat] = instant

    def storable(self, event: Event) -> Event:
        """A password stays in memory: after a crash it is asked for again."""
        if self._is_secret(event) and self._withheld.setdefault(event.chat, event.key) == event.key:
            return replace(event, text="")
        return event

    def expect_secret(self, event: Event, user: int | None) -> None:
        """Stored at once, before the question can reach the user."""
        self._held_secret |= self._is_secret(event)  # it may have come hard behind its file
        if self._withheld.get(event.chat) == event.key:
            del self._withheld[event.chat]
        if self._secrets.get(event.chat) != user:
            with self._service.db.writing():
                self._service.agenda.note("secret_from", {event.chat: user})
            self._secrets[event.chat] = user

    def write(self, now: int) -> None:
        mail = {chat for chat in (*self._mail, *self._due) if self._sender.has_mail(chat)}
        if self._handled or self._due or mail != self._mail:
            agenda = self._service.agenda
            with self._service.db.writing(durable=False):
                self._service.inbox.remove(self._handled)
                self._service.inbox.expire(now)
                agenda.note("due", self._due)
                agenda.note("seen", self._seen)
                agenda.note("mail", {chat: chat in mail for chat in mail ^ self._mail})
            self._handled, self._due, self._seen, self._mail = [], {}, {}, mail
        if self._held_secret:
            self._service.db.scrub()
            self._held_secret = False

    def prepare_departure(self, chat: int, which: int, to: int | None) -> None:
        """With the ledger go its receipts, so nothing that it has handled may be replayed."""
        with self._service.db.writing():
            self._service.inbox.remove_before(chat, which)
            self._service.agenda.note("due", {to: AT_ONCE} if to else {})

    def forget(self, chat: int, which: int) -> None:
        """An invited user or a group keeps its permission, as a bare id."""
        with self._service.db.writing():
            self._service.inbox.remove([which])
            self._service.agenda.remove(chat)
            self._service.members.forget_name(chat)
        for notes in (self._due, self._seen, self._secrets, self._withheld):
            notes.pop(chat, None)
        self._mail.discard(chat)
        self._service.db.scrub()

    def set_aside(self, which: int, now: int) -> None:
        with self._service.db.writing():
            self._service.inbox.set_aside(which, now)

    def _is_secret(self, event: Event) -> bool:
        asked = self._secrets.get(event.chat) == event.user
        return asked and event.kind in ("text", "edit") and not event.is_command
