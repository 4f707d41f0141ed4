"""Someone with a Telegram app. Each act waits for the bot, and gives what it then said."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from tests.rig.standin import ME, Message, chat_of

_presses = count(10**18)  # as in Telegram, no id comes twice: the released folder has low ones


class Said(list[Message]):
    """The messages that one act drew; `in` searches their text."""

    toast = ""

    @property
    def text(self):
        return "\n".join(message.text for message in self)

    @property
    def buttons(self):
        return [label for message in self for label in message.buttons]

    @property
    def alerts(self):
        return [message for message in self if message.text.startswith("⚠️")]

    @property
    def dailies(self):
        return [message for message in self if "Turn off" in message.buttons]

    def __contains__(self, words):
        return words in self.text


@dataclass
class Person:
    world: Any
    id: int
    chat: int
    name: str = "Ada"
    language: str = "en"
    last: dict | None = None  # their latest message

    def within(self, chat):
        return replace(self, chat=chat)

    @property
    def user(self):
        return {"id": self.id, "is_bot": False, "first_name": self.name} | {
            "language_code": self.language
        }

    def post(self, text=None, **extras):
        """Send a message without waiting."""
        telegram = self.world.telegram
        self.last = {"message_id": telegram.next_message_id(), "date": int(self.world.now)}
        self.last |= {"chat": chat_of(self.chat), "from": self.user, **extras}
        if text:
            self.last["text"] = text
        if text and text.startswith("/"):
            length = len(text.split()[0])
            self.last["entities"] = [{"type": "bot_command", "offset": 0, "length": length}]
        return telegram.push(message=self.last)

    async def say(self, text=None, **extras):
        self.post(text, **extras)
        return await self.hear()

    async def answer(self, text):
        """Reply to the bot's last message."""
        to = {"message_id": self.world.telegram.to(self.chat)[-1].id, "date": 1, "from": ME}
        return await self.say(text, reply_to_message=to | {"chat": chat_of(self.chat)})

    async def edit(self, text, message=None):
        edited = (message or self.last) | {"text": text, "edit_date": int(self.world.now)}
        self.world.telegram.push(edited_message=edited)
        return await self.hear()

    async def send_file(self, name, content, **extras):
        content = content.encode() if isinstance(content, str) else content
        file_id = f"file{len(self.world.telegram.files)}"
        self.world.telegram.files[file_id] = content
        document = {"file_id": file_id, "file_unique_id": file_id, "file_name": name}
        return await self.say(document=document | {"file_size": len(content)}, **extras)

    def button(self, label, message=None):
        """The newest button in this chat with this label, or else whose label holds it."""
        for found in [message] if message else reversed(self.world.telegram.to(self.chat)):
            labels = sorted((text for text in found.buttons if label in text), key=len)
            if labels:
                return found, found.buttons[labels[0]]
        raise AssertionError(f"no button {label!r}")

    async def press(self, label, message=None):
        return await self.press_data(*self.button(label, message))

    def tap(self, message, data):
        """Press a button without waiting."""
        on = {"message_id": message.id, "date": 1, "chat": chat_of(self.chat)}
        query = {"id": str(next(_presses)), "from": self.user, "chat_instance": "1"}
        return self.world.telegram.push(callback_query=query | {"message": on, "data": data})

    async def press_data(self, message, data):
        self.tap(message, data)
        return await self.hear()

    async def set_bot_status(self, old, new):
        def member(status):
            return {"user": ME, "status": status, "until_date": 0}

        change = {"chat": chat_of(self.chat), "from": self.user, "date": int(self.world.now)}
        change |= {"old_chat_member": member(old), "new_chat_member": member(new)}
        self.world.telegram.push(my_chat_member=change)
        return await self.hear()

    async def add_bot(self):
        return await self.set_bot_status("left", "member")

    async def hear(self):
        return await self.world.said(self.chat)

    async def wait_until(self, moment):
        """What the bot says here unasked, from now until then."""
        await self.world.run_until(moment)
        return await self.hear()

    async def import_history(self, rows, header="date,amount,category,note"):
        await self.send_file("history.csv", "\n".join([header, *rows]))
        return await self.press("Import")

    def entries(self):
        return self.world.entries(self.chat)

    def amounts(self):
        return [entry.amount for entry in self.entries()]
