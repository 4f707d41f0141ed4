import re
from pathlib import Path

import pytest
from typer.main import get_command

from bot.cli import app
from bot.commands import COMMANDS
from bot.settings import PREFIX, Config

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def undocumented(names):
    return [name for name in names if not re.search(rf"{re.escape(name)}(?![\w-])", MANUAL)]


def test_every_chat_command_is_documented():
    assert undocumented(f"`/{name}" for name in COMMANDS) == []


def test_every_setting_is_documented():
    assert undocumented(f"`{PREFIX}{name.upper()}" for name in Config.model_fields) == []


def test_every_command_and_option_of_the_command_line_is_documented():
    commands = get_command(app).commands
    options = [o for c in commands.values() for p in c.params for o in p.opts if o.startswith("--")]
    assert undocumented([*(f"monthend {name}" for name in commands), *options]) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
