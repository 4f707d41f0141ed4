"""One letter as one call of the Bot API."""

from typing import Any

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions

from storage.ledger.outbox import Letter

# Otherwise Telegram would fetch any link in a note, which could use up an invitation.
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


async def send(bot: Bot, chat: int, letter: Letter, content: bytes | None) -> int:
    """Gives the message's id."""
    markup = _keyboard(letter)
    if letter.replaces:
        await bot.edit_message_text(
            letter.text,
            chat,
            letter.replaces,
            reply_markup=markup,
            link_preview_options=_NO_PREVIEW,
        )
        return letter.replaces
    how: dict[str, Any] = {
        "reply_markup": markup,
        "disable_notification": letter.silent or None,
        "message_thread_id": letter.thread,
    }
    if content is None or letter.file_name is None:
        message = await bot.send_message(chat, letter.text, link_preview_options=_NO_PREVIEW, **how)
    else:
        send_file = bot.send_photo if letter.file_name.endswith(".png") else bot.send_document
        message = await send_file(chat, content, letter.text, filename=letter.file_name, **how)
    return message.message_id


def _keyboard(letter: Letter) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(label, callback_data=data) for label, data in row]
        for row in letter.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None
