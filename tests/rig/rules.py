"""What Telegram would refuse: its documented limits, and its specification where we have it."""

import json
import re
from functools import cache
from pathlib import Path

SPEC = Path(__file__).resolve().parents[3] / "shared/telegram/api.json"
TEXT_LIMITS = {"text": 4096, "caption": 1024}
FILE_LIMITS = {"photo": 10 * 10**6, "document": 50 * 10**6}


def units(text):
    return len(text.encode("utf-16-le")) // 2


@cache
def spec():
    return json.loads(SPEC.read_text()) if SPEC.exists() else None


def breaches(method, fields):
    limits = {"text": 200} if method == "answerCallbackQuery" else TEXT_LIMITS
    for name, limit in limits.items():
        if name in fields and not (fields[name].strip() and units(fields[name]) <= limit):
            yield f"{method}: {name} is empty or too long"
    for name, limit in FILE_LIMITS.items():
        if name in fields and not 0 < len(fields[name].content) <= limit:
            yield f"{method}: {name} is empty or too large"
    rows = json.loads(fields.get("reply_markup", "{}")).get("inline_keyboard", [])
    if sum(map(len, rows)) > 100 or any(not 0 < len(row) <= 8 for row in rows):
        yield f"{method}: a keyboard is too large, or has an empty row"
    for button in (button for row in rows for button in row):
        if not (button["text"] and 0 < len(button["callback_data"].encode()) <= 64):
            yield f"{method}: bad button {button}"
    for command in json.loads(fields.get("commands", "[]")):
        if not re.fullmatch("[a-z0-9_]{1,32}", command["command"]):
            yield f"{method}: bad command {command}"
    if spec():
        yield from _against_spec(method, fields)


def _against_spec(method, fields):
    known = {field["name"]: field for field in spec()["methods"][method].get("fields", [])}
    for name in fields.keys() - known.keys():
        yield f"{method}: unknown field {name}"
    for name, field in known.items():
        if field["required"] and name not in fields:
            yield f"{method}: {name} is missing"
        if field["types"] == ["Integer"] and not re.fullmatch(r"-?\d+", fields.get(name, "0")):
            yield f"{method}: {name} is no integer"
