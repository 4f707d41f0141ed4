"""Puts the bot together, runs it, and stops it with its work in hand finished."""

import asyncio
import gc
import logging
import os
import signal
import time
import warnings
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from typing import Any

from telegram import Bot
from telegram.error import Conflict, EndPointNotFound, InvalidToken, TelegramError
from telegram.ext import Application

from bot.commands import COMMANDS
from bot.features.access.policy import link
from bot.settings import EVERYONE, Config
from bot.telegram.desk import Desk
from bot.telegram.events import migration
from bot.telegram.gate import Gate
from bot.telegram.journal import Journal
from bot.telegram.lanes import Lanes
from bot.telegram.receiver import Receiver
from bot.telegram.request import AiohttpRequest
from bot.telegram.retrying import cause_of, persist
from bot.telegram.rounds import Rounds
from bot.telegram.sender import Sender
from bot.telegram.tasks import Tasks
from bot.telegram.turns import Turns
from bot.turn import Host
from bot.words import LANGUAGES, _, speaking
from bot.workers import Workers
from storage.errors import StorageError
from storage.ledger.shelf import Shelf
from storage.service import Service

# Seconds that stopping gives to turns, to their replies, and to the sends then under way.
FOR_TURNS, FOR_REPLIES, FOR_SENDS = 3, 2.5, 2

App = Application[Any, Any, Any, Any, Any, Any]

log = logging.getLogger(__name__)


class Refused(Exception):
    """Telegram will not serve this bot. The text names the fix."""


class Monthend:
    def __init__(
        self,
        config: Config,
        application: App,
        service: Service,
        shelf: Shelf,
        workers: Workers,
        clock: Callable[[], float],
    ) -> None:
        bot = self._bot = application.bot
        host = self.host = Host(
            config.folder,
            config.timezone,
            config.currency,
            config.allowed,
            config.allow == EVERYONE,
            bot.username,
            bool(bot.bot.can_read_all_group_messages),
        )
        self._service = service
        self._clock = clock
        self._chores = Tasks()
        lanes = Lanes(paced=bool(config.send_rate))
        sender = self._sender = Sender(bot, shelf, config.send_rate)
        journal = self._journal = Journal(service, sender)
        turns = Turns(bot, host, shelf, workers, clock)
        desk = self._desk = Desk(bot, shelf, lanes, turns, sender, journal, clock)
        gate = Gate(bot, host, service.members, sender, self._chores)
        receiver = self.receiver = Receiver(
            application, host.folder, service, gate, lanes, desk, journal, sender, clock
        )
        self.rounds = Rounds(host, service, receiver, lanes, desk, journal, workers, clock)
        sender.on_migration = lambda old, new: receiver.store([migration(old, new)])

    def start(self) -> None:
        self._chores.start(_publish_menu(self._bot))
        self.receiver.resume()
        self.rounds.start()

    def owner_link(self) -> str | None:
        """While nobody at all may use the bot."""
        members = self._service.members
        with self._service.db.writing():
            if self.host.allowed or self.host.open_to_all or any(m.owner for m in members.all()):
                members.withdraw_owner_invitations()
                return None
            return link(self.host, members.invite(int(self._clock()), owner=True))

    async def idle(self) -> None:
        """Wait until every turn is taken and every message sent."""
        while busy := self.rounds.tasks or self._desk.tasks or self._sender.tasks:
            await busy.finish()

    async def stop(self) -> None:
        await self.rounds.stop()
        await self._desk.tasks.finish(FOR_TURNS)
        await self._desk.tasks.cancel()
        await self._sender.tasks.finish(FOR_REPLIES)
        await self._sender.close(FOR_SENDS)
        await self._chores.cancel()
        with suppress(StorageError):  # the next start replays what it would have noted
            self._journal.write(int(self._clock()))


@asynccontextmanager
async def running(
    config: Config, workers: Workers, clock: Callable[[], float] = time.time
) -> AsyncIterator[Monthend]:
    """The bot, ready for `receiver.poll`."""
    folder, application = config.folder, _application(config)
    folder.beat("interrupted", clock())
    with closing(Service(folder)) as service, closing(Shelf(folder, patience=0)) as shelf:
        try:
            await persist(application.initialize, "Reaching Telegram")
            await persist(application.bot.delete_webhook, "Reaching Telegram")
            monthend = Monthend(config, application, service, shelf, workers, clock)
            monthend.start()
            try:
                yield monthend
            finally:
                await monthend.stop()
        except (InvalidToken, EndPointNotFound):  # the library's own text quotes the token
            raise Refused(
                "Telegram refuses the token: set MONTHEND_TOKEN to the one that @BotFather shows"
                + (", or check MONTHEND_API_URL" if "api_url" in config.model_fields_set else "")
            ) from None
        except Conflict:
            raise Refused(
                "another program is receiving this bot's messages: stop it, or use another token"
            ) from None
        except TelegramError as error:
            raise Refused(
                f"the server answered “{cause_of(error)}”: check MONTHEND_API_URL"
            ) from None
        finally:
            await application.bot.shutdown()


async def serve(config: Config) -> None:
    """Until SIGTERM or Ctrl-C."""
    task = asyncio.current_task()
    assert task
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError), closing(Workers()) as workers:
        async with running(config, workers) as monthend:
            gc.freeze()  # a full collection of what the imports made would pause every chat
            log.info("@%s is running", monthend.host.username)
            if owner_link := monthend.owner_link():
                print(f"Open this link to become the bot's owner: {owner_link}", flush=True)
            await monthend.receiver.poll()


def _application(config: Config) -> App:
    assert config.token
    os.environ.setdefault("PTB_TIMEDELTA", "1")  # else reading `retry_after` warns
    warnings.filterwarnings("ignore", "Please use 'Bot")  # for each `do_api_request`
    proxy = config.proxy.get_secret_value() if config.proxy else None
    bot = Bot(
        config.token.get_secret_value(),
        base_url=f"{config.api_url}/bot",
        base_file_url=f"{config.api_url}/file/bot",
        request=AiohttpRequest(proxy),
        get_updates_request=AiohttpRequest(proxy),
    )
    return Application.builder().bot(bot).updater(None).job_queue(None).build()


async def _publish_menu(bot: Bot) -> None:
    for language in LANGUAGES:
        with speaking(language):
            menu = [(c.name, _(c.summary)) for c in COMMANDS.values() if c.in_menu]
        code = None if language == "en" else language
        await persist(partial(bot.set_my_commands, menu, language_code=code), "Setting the menu")
