"""python-telegram-bot's requests over aiohttp, which keeps many more in flight than httpx."""

from typing import Any

import aiohttp
from aiohttp_socks import ProxyConnector
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

IN_FLIGHT = 100
READ_TIMEOUT = 30  # seconds of silence; longer than a long poll


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        socks = self._proxy if self._proxy and self._proxy.startswith("socks") else None
        self._session = aiohttp.ClientSession(
            connector=ProxyConnector.from_url(socks, limit=IN_FLIGHT)
            if socks
            else aiohttp.TCPConnector(limit=IN_FLIGHT),
            proxy=None if socks else self._proxy,
            timeout=aiohttp.ClientTimeout(total=300, sock_connect=10, sock_read=READ_TIMEOUT),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        *_timeouts: Any,
        **_named_timeouts: Any,
    ) -> tuple[int, bytes]:
        assert self._session
        try:
            async with self._session.request(method, url, data=_body(request_data)) as response:
                # The library takes "too large" for a network error, which we would retry for ever.
                status = 400 if response.status == 413 else response.status
                return status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(str(error) or type(error).__name__) from None


def _body(request: RequestData | None) -> aiohttp.FormData | None:
    if request is None:
        return None
    form = aiohttp.FormData(request.json_parameters)
    for field, (name, content, kind) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form
