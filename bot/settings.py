"""The host's settings, from the environment or a `.env` file in the working directory."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from babel.numbers import is_currency
from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from storage.folder import DataFolder

PREFIX = "MONTHEND_"
EVERYONE = "everyone"


class Config(BaseSettings):
    """Each validator's error completes a sentence that begins with the setting's name."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
        validate_default=False,
    )

    token: SecretStr | None = None
    data: Path = Path("data")
    allow: str = ""
    api_url: str = "https://api.telegram.org"
    proxy: SecretStr | None = None
    send_rate: float = 28  # a second; Telegram takes about 30
    timezone: str = "UTC"
    currency: str = "USD"

    @property
    def folder(self) -> DataFolder:
        return DataFolder(self.data.expanduser().absolute())

    @property
    def allowed(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", self.allow)))

    @field_validator("token")
    @classmethod
    def _token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"\d+:[\w-]+", token.get_secret_value(), re.ASCII):
            raise ValueError("must be the token that @BotFather gave you, like 123456:ABC-def")
        return token

    @field_validator("allow")
    @classmethod
    def _allow(cls, allow: str) -> str:
        if allow.lower() != EVERYONE and not re.fullmatch(r"[0-9,\s]*", allow):
            raise ValueError("must be Telegram user ids, like 1234,5678, or the word everyone")
        return allow.lower()

    @field_validator("api_url")
    @classmethod
    def _api_url(cls, url: str) -> str:
        if not _is_url(url, "http", "https") or url.rstrip("/").endswith("/bot"):
            raise ValueError("must be a server's root without /bot, like https://api.telegram.org")
        return url.rstrip("/")

    @field_validator("proxy")
    @classmethod
    def _proxy(cls, proxy: SecretStr | None) -> SecretStr | None:
        if proxy is None:
            return None
        url = proxy.get_secret_value().replace("socks5h:", "socks5:")  # the proxy resolves names
        if not _is_url(url, "http", "socks4", "socks5") or not urlsplit(url).port:
            raise ValueError("must look like http://host:3128 or socks5://user:password@host:1080")
        return SecretStr(url)

    @field_validator("send_rate", mode="before")
    @classmethod
    def _send_rate(cls, rate: object) -> object:
        if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(rate).strip()):
            raise ValueError("must be a number of messages a second, or 0 for no pacing")
        return rate

    @field_validator("timezone")
    @classmethod
    def _timezone(cls, name: str) -> str:
        from bot.regions import find_zone

        if zone := find_zone(name):
            return zone
        raise ValueError("must be a time zone, like Europe/Berlin")

    @field_validator("currency")
    @classmethod
    def _currency(cls, code: str) -> str:
        if not is_currency(code.upper()):
            raise ValueError("must be a currency's code, like EUR")
        return code.upper()


def _is_url(text: str, *schemes: str) -> bool:
    try:
        url = urlsplit(text)
        return url.scheme in schemes and bool(url.hostname) and url.port != 0
    except ValueError:
        return False
