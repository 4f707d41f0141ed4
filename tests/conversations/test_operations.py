"""Starting, stopping and watching the real process."""

import asyncio
import re
import signal
import sys
import time

import pytest

from tests.rig.process import MONTHEND, monthend, until
from tests.rig.standin import TOKEN, Refusal


def is_one_line(ended, naming):
    last = ended.err.splitlines()[-1]
    return ended.status == 1 and "Traceback" not in ended.err and naming in last


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("token", ""),
        ("token", "my secret words"),
        ("token", "1:wrong-secret"),
        ("data", "file/data"),
        ("allow", "@ada"),
        ("api_url", "api.telegram.org/bot"),
        ("proxy", "ftp://user:secret@host"),
        ("send_rate", "-1"),
        ("timezone", "Atlantis"),
        ("currency", "dollars"),
    ],
)
async def test_a_bad_setting_ends_with_one_line_that_names_it(server, tmp_path, setting, value):
    (tmp_path / "file").touch()
    ended = await monthend(server, "run", **{setting: value})
    assert is_one_line(ended, f"MONTHEND_{setting.upper()}")
    assert len(ended.err.splitlines()) == 1
    assert "secret" not in ended.err


@pytest.mark.parametrize(("status", "naming"), [(401, "MONTHEND_TOKEN"), (409, "another program")])
async def test_a_revoked_token_or_second_poller_ends_the_process(server, telegram, status, naming):
    await server.start()
    telegram.faults["getUpdates"].append(Refusal(status))
    telegram.wake()
    assert await server.process.wait() == 1
    assert naming in server.log.splitlines()[-1]
    assert "Traceback" not in server.log


async def test_health_follows_polling_and_the_scheduler_and_a_second_run_is_refused(
    server, telegram
):
    assert is_one_line(await monthend(server, "health"), "no bot is running")
    await server.start()
    await telegram.confirmed()
    assert (await monthend(server, "health")).status == 0
    assert is_one_line(await monthend(server, "run"), "another bot is running")

    server.process.send_signal(signal.SIGSTOP)
    for pulse, naming in (("ticked", "scheduler has stalled"), ("polled", "not receiving")):
        server.folder.beat("polled", time.time())
        server.folder.beat(pulse, time.time() - 60)
        assert is_one_line(await monthend(server, "health"), naming)
    server.process.send_signal(signal.SIGCONT)
    await telegram.confirmed()
    await until(lambda: time.time() - server.folder.last("ticked") < 30)
    assert (await monthend(server, "health")).status == 0

    await telegram.stop()
    await until(lambda: "Receiving failed" in server.log)
    assert is_one_line(await monthend(server, "health"), "not receiving")


async def test_the_first_start_prints_the_owners_link_and_reads_dot_env(server, tmp_path):
    (tmp_path / ".env").write_text(f"MONTHEND_TOKEN={server.settings.pop('token')}\n")
    await server.start(allow="")
    code = re.search(r"https://t\.me/monthend_bot\?start=(\S+)", server.log)[1]
    server.person(1).post(f"/start {code}")
    assert "Type an expense" in (await server.replies(1, 1))[0].text


async def test_the_log_has_a_bugs_traceback_and_no_token_note_or_amount(server, telegram):
    with_a_bug = """
from bot.cli import main
from bot.features.expenses import entering
entering.welcome_back = lambda turn: {}[turn.event.text]
main()
"""
    await server.start((sys.executable, "-c", with_a_bug, "run"))
    telegram.faults["sendMessage"].append(Refusal(502, f"Bad Gateway for /bot{TOKEN}/sendMessage"))
    server.person(1).post("xylophone 7319.46")
    assert "Nothing was saved" in (await server.replies(1, 1))[0].text
    await server.terminate()
    assert re.search(r"Traceback.*entering\.py.*KeyError", server.log, re.DOTALL)
    assert "Bad Gateway" in server.log
    assert not re.search(f"{TOKEN.partition(':')[2]}|xylophone|7319", server.log)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_everything_goes_through_the_proxy(world, telegram, scheme, unused_tcp_port):
    """The Bot API is given an address at which nothing listens."""

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        if scheme == "socks5":
            await reader.read(99)
            writer.write(b"\x05\x00")
            assert b"localhost" in await reader.read(99)
            writer.write(b"\x05\x00\x00\x01" + bytes(6))
        from_telegram, to_telegram = await asyncio.open_connection("127.0.0.1", telegram.port)
        await asyncio.gather(pipe(reader, to_telegram), pipe(from_telegram, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as proxy:
        port = proxy.sockets[0].getsockname()[1]
        await world.start(
            proxy=f"{scheme}://127.0.0.1:{port}", api_url=f"http://localhost:{unused_tcp_port}"
        )
        assert "coffee" in await world.person(1).say("coffee 4")
        await world.stop()


@pytest.mark.parametrize("arguments", [["--help"], ["health"], ["export", "--chat", "1"]])
async def test_light_commands_load_no_heavy_library(ada, world, arguments, monkeypatch):
    await ada.say("coffee 4")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = (await monthend(world, *arguments)).err
    assert "typer" in imported
    assert not re.search("statsmodels|matplotlib|scipy", imported)


async def test_the_bots_own_process_loads_no_heavy_library(server, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    await server.start()
    for text in ("coffee 4", "/forecast", "/budget 900", "/list", "/report", "/bills"):
        server.person(1).post(text)
    await server.replies(1, 6)
    assert not re.search("statsmodels|matplotlib|scipy", server.log)


async def test_the_demo_opens_with_the_daily_message_and_takes_piped_lines(
    server, tmp_path, monkeypatch
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    ended = await monthend(server, "demo", stdin="1\nzebra food 4.50\n/undo\n", token="")
    assert (ended.status, ended.err) == (0, "")
    opening, _you, rest = ended.out.partition("you  1")
    assert "sample history" in opening
    assert "Heading for $" in opening
    assert "Deleted: " in rest
    (chart,) = tmp_path.glob("monthend-*/*")
    assert f"Saved as {chart}" in rest
    assert not server.folder.root.exists()


async def test_an_error_page_that_quotes_the_token_is_not_shown(server, telegram):
    telegram.faults["getMe"].append(Refusal(403, f"No access to /bot{TOKEN}/getMe"))
    ended = await monthend(server, "run")
    assert is_one_line(ended, "MONTHEND_API_URL")
    assert TOKEN not in ended.err


async def test_more_chats_than_descriptors_are_all_answered(server):
    await server.start(("sh", "-c", f"ulimit -n 256 && exec '{MONTHEND}' run"))
    for user in range(1, 121):
        server.person(user).post("coffee 4")
    await until(lambda: len(server.telegram.sent) == 120)
    assert all("$4 spent" in message.text for message in server.telegram.sent)
