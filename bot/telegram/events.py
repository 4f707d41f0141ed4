"""The application's handlers: each turns one kind of Telegram update into an event."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from telegram import Bot, ChatMember, Message, Update
from telegram.ext import (
    BaseHandler,
    CallbackQueryHandler,
    ChatMemberHandler,
    MessageHandler,
    filters,
)

from bot.event import Event

ALLOWED_UPDATES = [
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
]
_NO_TABLE = ("application/pdf", "image/", "audio/", "video/")
_ESSENTIAL = ("message_id", "date", "chat", "from", "sender_chat", "text", "caption")
_ADDRESSEE = re.compile(r"/\w+@(\w+)")


def parse(raw: dict[str, Any], bot: Bot) -> Update:
    """A part that the library cannot read, such as a quoted message, must not cost an expense."""
    try:
        return Update.de_json(raw, bot)
    except (KeyError, TypeError, ValueError, AttributeError):
        kind = Update.MESSAGE if Update.MESSAGE in raw else Update.EDITED_MESSAGE
        message = {name: value for name, value in raw[kind].items() if name in _ESSENTIAL}
        return Update.de_json({"update_id": raw["update_id"], kind: message}, bot)


def handlers(arrived: Callable[[Event], None]) -> list[BaseHandler[Update, Any, None]]:
    def passing_on(read: Callable[[Update], Event | None]) -> Callable[[Update, Any], Any]:
        async def callback(update: Update, _context: object) -> None:
            if event := read(update):
                arrived(event)

        return callback

    return [
        MessageHandler(filters.UpdateType.MESSAGES, passing_on(_message)),
        CallbackQueryHandler(passing_on(_press)),
        ChatMemberHandler(passing_on(_membership)),
    ]


def migration(old: int, new: int) -> Event:
    return Event("moved", new, text=str(old))


def _message(update: Update) -> Event | None:
    message = update.effective_message
    assert message
    if message.migrate_to_chat_id:
        return migration(message.chat_id, message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return migration(message.migrate_from_chat_id, message.chat_id)
    text = _addressed_to_us(message)
    if text is None or message.is_automatic_forward:
        return None
    # A chat's message ids start again when its owner moves to another bot or server.
    source = f"m{message.chat_id}.{message.message_id}.{int(message.date.timestamp())}"
    answered = message.reply_to_message
    to_bot = text != _text(message) or bool(
        answered
        and answered.from_user
        and answered.from_user.id == message.get_bot().id
        and not answered.forum_topic_created
    )
    event = Event(
        "text",
        message.chat_id,
        key=source,
        source=source,
        text=text,
        sent=int((message.forward_origin or message).date.timestamp()),
        to_bot=to_bot,
        thread=_thread(message),
        **_sender(update),
    )
    if message.effective_attachment:
        return _as_edit(update, _with_attachment(event, message))
    return _as_edit(update, event if text else None)


def _as_edit(update: Update, event: Event | None) -> Event | None:
    if not (event and update.edited_message):
        return event
    key = f"{event.source}:{update.update_id}"
    return replace(event, kind="edit", key=key) if event.kind == "text" else None


def _with_attachment(event: Event, message: Message) -> Event | None:
    """In a group, a file is ours only if it is sent to us."""
    ours = not event.in_group or event.to_bot or event.text.lower().startswith("/import")
    file = message.document
    if file and ours and not (file.mime_type or "").startswith(_NO_TABLE):
        name, size = _whole(file.file_name or "file"), file.file_size or 0
        return replace(
            event, kind="file", text="", file_id=file.file_id, file_name=name, file_size=size
        )
    if event.has_number:  # such as a receipt's caption
        return event
    return replace(event, kind="media", text="") if ours else None


def _addressed_to_us(message: Message) -> str | None:
    """The text without a leading mention of this bot; none for another bot's command."""
    text, name = _text(message), message.get_bot().username.lower()
    if (addressee := _ADDRESSEE.match(text)) and addressee[1].lower() != name:
        return None
    return text[len(name) + 2 :] if text.lower().startswith(f"@{name} ") else text


def _press(update: Update) -> Event | None:
    query = update.callback_query
    if not (query and query.message):
        return None
    message, key = query.message, "p" + re.sub(r"\W", "", query.id)
    return Event(
        "press",
        message.chat.id,
        key=key,
        source=key,
        text=_whole(query.data or ""),
        thread=_thread(message) if isinstance(message, Message) else None,
        message_id=message.message_id,
        press_id=query.id,
        **_sender(update),
    )


def _membership(update: Update) -> Event | None:
    change = update.my_chat_member
    if change is None or change.chat.type == change.chat.CHANNEL:
        return None
    was_in, is_in = _is_in(change.old_chat_member), _is_in(change.new_chat_member)
    if was_in == is_in:
        return None
    chat, sent = change.chat.id, int(change.date.timestamp())
    event = Event(
        "blocked", chat, key=f"j{chat}.{sent}.{update.update_id}", sent=sent, **_sender(update)
    )
    return replace(event, kind="joined" if event.in_group else "unblocked") if is_in else event


def _is_in(member: ChatMember) -> bool:
    return member.status not in (member.LEFT, member.BANNED) and getattr(member, "is_member", True)


def _sender(update: Update) -> dict[str, Any]:
    """An anonymous admin writes as the group itself, and a channel's owner as the channel."""
    chat, user, message = update.effective_chat, update.effective_user, update.effective_message
    title = _whole((chat and chat.title) or "")
    if message and (mask := message.sender_chat) and not update.callback_query:
        return {
            "user": mask.id,
            "name": _whole(mask.title or ""),
            "admin": mask == chat,
            "title": title,
        }
    assert user
    language = user.language_code or ""
    return {"user": user.id, "name": _whole(user.first_name), "language": language, "title": title}


def _thread(message: Message) -> int | None:
    return message.message_thread_id if message.is_topic_message else None


def _text(message: Message) -> str:
    return _whole(message.text or message.caption or "")


def _whole(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no database takes."""
    return text.encode(errors="replace").decode()
