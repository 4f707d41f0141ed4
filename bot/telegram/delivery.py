"""One letter as one call of the Bot API."""

import json
from typing import Any

from telegram import Bot, InputFile

from storage.ledger.outbox import Letter

# Otherwise Telegram would fetch any link in a note.
_NO_PREVIEW = json.dumps({"is_disabled": True})


async def send(bot: Bot, chat: int, letter: Letter, content: bytes | None) -> int:
    """Gives the message's id. Parsing the rest of the answer would take a tenth of our time."""
    fields: dict[str, Any] = {"chat_id": chat, "reply_markup": _keyboard(letter)}
    text = {"text": letter.text, "link_preview_options": _NO_PREVIEW}
    if letter.replaces:
        await bot.do_api_request("editMessageText", fields | text | {"message_id": letter.replaces})
        return letter.replaces
    fields |= {"disable_notification": letter.silent or None, "message_thread_id": letter.thread}
    if content is None or letter.file_name is None:
        message = await bot.do_api_request("sendMessage", fields | text)
    else:
        kind = "photo" if letter.file_name.endswith(".png") else "document"
        file = {kind: InputFile(content, letter.file_name), "caption": letter.text}
        message = await bot.do_api_request(f"send{kind.title()}", fields | file)
    return int(message["message_id"])


def _keyboard(letter: Letter) -> str | None:
    rows = [[{"text": text, "callback_data": data} for text, data in row] for row in letter.buttons]
    return json.dumps({"inline_keyboard": rows}, separators=(",", ":")) if rows else None
