import logging

import pytest

from bot.workers import Workers
from tests.rig.process import Server
from tests.rig.standin import Telegram
from tests.rig.world import World


@pytest.fixture(scope="session")
def workers():
    workers = Workers()
    yield workers
    workers.close()


@pytest.fixture
async def telegram():
    telegram = await Telegram().start()
    yield telegram
    await telegram.stop()
    assert telegram.breaches == []


@pytest.fixture
async def world(telegram, tmp_path, workers, caplog, request):
    """A running bot, open to everyone, at noon UTC on Thursday 2 April 2026."""
    world = World(telegram, tmp_path / "data", workers)
    await world.start()
    yield world
    await world.stop()
    if not request.node.get_closest_marker("faulty"):
        assert [
            r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR
        ] == []
        assert not any("fault of mine" in message.text for message in telegram.sent)


@pytest.fixture
async def ada(world):
    """Someone who has settled on UTC and dollars."""
    ada = world.person(1)
    await ada.say("/start")
    await ada.press("That's right")
    return ada


@pytest.fixture
async def server(telegram, tmp_path):
    server = Server(telegram, tmp_path / "data")
    yield server
    await server.kill()
