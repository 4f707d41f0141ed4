"""The part of Telegram's server that the bot talks to."""

import asyncio
import json
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

from aiohttp import web

from tests.rig.rules import breaches

TOKEN = "4242:stand-in_TOKEN-0123456789abcdefghijk"
ME = {"id": 4242, "is_bot": True, "first_name": "monthend", "username": "monthend_bot"}


class File(NamedTuple):
    name: str
    content: bytes


@dataclass
class Message:
    """One of the bot's, as it now stands in its chat."""

    chat: int
    id: int
    text: str = ""
    buttons: dict[str, str] = field(default_factory=dict)
    file: File | None = None
    silent: bool = False
    thread: int | None = None
    at: float = 0  # by the monotonic clock


class Refusal(Exception):
    def __init__(self, status, description="", **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description or "Error"}
        self.body |= {"parameters": parameters} if parameters else {}


class Telegram:
    def __init__(self, delay=0, checking=True):
        self.delay = delay  # seconds that each call takes
        self.checking = checking
        self.reads_groups = False
        self.updates = deque()  # not yet confirmed
        self.sent = []  # each message that was sent or edited, in that order
        self.toasts = []
        self.menus = {}
        self.left = []
        self.files = {}
        self.admins = set()  # (chat, user)
        self.refusing = {}  # chat → what every send to it gets
        self.faults = defaultdict(deque)  # method → what its next calls get
        self.breaches = []
        self.polls = 0
        self.on_send = lambda message: None
        self._messages = {}
        self._update_ids, self._message_ids = count(1), count(1)
        self._poll = None
        self._polled = asyncio.Event()

    async def start(self, port=0):
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/bot{token}/{method}", self._call)
        app.router.add_get("/file/bot{token}/{path}", self._file)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def stop(self):
        await self._runner.cleanup()

    def push(self, **update):
        self.updates.append({"update_id": next(self._update_ids), **update})
        self.wake()
        return self.updates[-1]

    def repeat(self, update):
        self.updates.append(update)
        self.wake()

    def next_message_id(self):
        return next(self._message_ids)

    def to(self, chat):
        return [message for message in self.sent if message.chat == chat]

    def wake(self):
        if self._poll and not self._poll.done():
            self._poll.set_result(True)

    async def confirmed(self):
        """Wait for a poll that began after now, and finds nothing waiting."""
        polls = self.polls
        while self.polls <= polls or self.updates:
            self._polled.clear()
            self.wake()
            await self._polled.wait()

    async def _call(self, request):
        method = request.match_info["method"]
        fields = {
            name: value if isinstance(value, str) else File(value.filename, value.file.read())
            for name, value in (await request.post()).items()
        }
        try:
            if request.match_info["token"] != TOKEN:
                raise Refusal(401, "Unauthorized")
            if self.checking and (found := list(breaches(method, fields))):
                self.breaches += found
                raise Refusal(400, f"Bad Request: {found[0]}")
            if self.faults[method]:
                raise self.faults[method].popleft()
            if method == "getUpdates":
                result = await self._get_updates(fields)
            else:
                result = getattr(self, f"_{method}")(fields)
            if self.delay:
                await asyncio.sleep(self.delay)
            return web.json_response({"ok": True, "result": result})
        except Refusal as refusal:
            return web.json_response(refusal.body, status=refusal.status)

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["path"]])

    async def _get_updates(self, fields):
        while self.updates and self.updates[0]["update_id"] < int(fields.get("offset", 0)):
            self.updates.popleft()
        if self._poll and not self._poll.done():
            self._poll.set_result(False)
        self.polls += 1
        self._polled.set()
        if not self.updates and (seconds := float(fields.get("timeout", 0))):
            poll = self._poll = asyncio.get_running_loop().create_future()
            await asyncio.wait([poll], timeout=seconds)
            if poll.done() and not poll.result():
                raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return list(islice(self.updates, int(fields.get("limit", 100))))

    def _getMe(self, _fields):
        return ME | {"can_read_all_group_messages": self.reads_groups}

    def _deleteWebhook(self, _fields):
        return True

    def _setMyCommands(self, fields):
        self.menus[fields.get("language_code", "")] = json.loads(fields["commands"])
        return True

    def _answerCallbackQuery(self, fields):
        self.toasts.append(fields.get("text", ""))
        return True

    def _leaveChat(self, fields):
        self.left.append(int(fields["chat_id"]))
        return True

    def _getChatMember(self, fields):
        user = {"id": int(fields["user_id"]), "is_bot": False, "first_name": "x"}
        if (int(fields["chat_id"]), user["id"]) in self.admins:
            return {"status": "creator", "user": user, "is_anonymous": False}
        return {"status": "member", "user": user}

    def _getFile(self, fields):
        name = fields["file_id"]
        if name not in self.files:
            raise Refusal(400, "Bad Request: invalid file_id")
        return {"file_id": name, "file_unique_id": name, "file_path": name}

    def _sendMessage(self, fields):
        message = Message(self._chat(fields), self.next_message_id())
        message.file = fields.get("photo") or fields.get("document")
        message.silent = fields.get("disable_notification") == "true"
        message.thread = int(fields.get("message_thread_id", 0)) or None
        self._messages[message.chat, message.id] = message
        return self._show(message, fields)

    _sendPhoto = _sendDocument = _sendMessage

    def _editMessageText(self, fields):
        message = self._messages.get((self._chat(fields), int(fields["message_id"])))
        if message is None:
            raise Refusal(400, "Bad Request: message to edit not found")
        if message.file:
            raise Refusal(400, "Bad Request: there is no text in the message to edit")
        if (message.text, message.buttons) == (fields["text"], _buttons(fields)):
            raise Refusal(400, "Bad Request: message is not modified")
        return self._show(message, fields)

    def delete(self, message):
        del self._messages[message.chat, message.id]

    def _chat(self, fields):
        chat = int(fields["chat_id"])
        if chat in self.refusing:
            raise self.refusing[chat]
        return chat

    def _show(self, message, fields):
        message.text = fields.get("text") or fields.get("caption", "")
        message.buttons, message.at = _buttons(fields), time.monotonic()
        self.sent.append(message)
        self.on_send(message)
        result = {"message_id": message.id, "date": int(time.time()), "from": ME}
        result |= {"chat": chat_of(message.chat), "text": message.text}
        if "reply_markup" in fields:
            result["reply_markup"] = json.loads(fields["reply_markup"])
        return result


def _buttons(fields):
    rows = json.loads(fields.get("reply_markup", "{}")).get("inline_keyboard", [])
    return {button["text"]: button["callback_data"] for row in rows for button in row}


def chat_of(chat):
    if chat > 0:
        return {"id": chat, "type": "private"}
    return {"id": chat, "type": "supergroup", "title": "Home"}
