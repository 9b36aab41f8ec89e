"""Settings, from the environment or `.env`. Each description says how to mend a bad value."""

import codecs
import hashlib
import hmac
import io
import os
import re
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import quote, urlsplit

from dotenv.parser import parse_stream
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from gopnichky_bot.errors import CannotRun

ENV_FILE = Path(".env")


def _database_address(value: str) -> str:
    try:
        url = make_url(value)
    except ArgumentError:
        raise ValueError from None
    postgres = url.get_backend_name() in ("postgres", "postgresql") and "@" not in (url.host or "")
    sqlite = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    if not (postgres or sqlite):
        raise ValueError
    return value


def _web_address(value: str) -> str:
    url = urlsplit(value)
    well_formed = url.scheme in ("http", "https") and url.hostname and url.port != 0
    if not well_formed or re.search(r"[\s?#@{}]", value):
        raise ValueError
    return value.rstrip("/")


WebAddress = Annotated[str, AfterValidator(_web_address)]
Seconds = Annotated[float, Field(gt=0, le=3600)]


class DatabaseSettings(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    database_url: Annotated[str, AfterValidator(_database_address)] = Field(
        default="sqlite:///gopnichky.db",
        repr=False,
        description="use postgres://user:password@host/database, with any @ in the password "
        "written as %40, or sqlite:///file.db",
    )
    dyno: str | None = None

    @property
    def secrets(self) -> list[str]:
        """What must never reach a log or an error."""
        url = make_url(self.database_url)
        password = str(url.password or url.query.get("password", ""))
        return [password, quote(password, safe="")] if password else []


class Settings(DatabaseSettings):
    bot_token: str = Field(
        pattern=r"^[0-9]+:[A-Za-z0-9_-]+$",
        repr=False,
        description="set it to the token from @BotFather, like 123456789:AAE…, "
        "or try `gopnichky demo`, which needs none",
    )
    webhook_url: WebAddress | None = Field(
        default=None, description="use the app's public base address, like https://example.com"
    )
    webhook_secret: str | None = Field(default=None, repr=False, description="use plain text")
    host: str | None = Field(default=None, description="use an address of this machine")
    port: int = Field(default=8080, ge=0, le=65535, description="use a number from 1 to 65535")
    telegram_api_url: WebAddress = Field(
        default="https://api.telegram.org",
        description="use a base address, like http://127.0.0.1:8081",
    )
    lobby_seconds: Seconds = Field(default=120, description="use seconds, above 0 and up to 3600")
    turn_seconds: Seconds | None = Field(
        default=None, description="use seconds, above 0 and up to 3600"
    )
    group_writes_per_minute: int = Field(default=20, ge=1, description="use a whole number from 1")
    bot_writes_per_second: int = Field(default=30, ge=1, description="use a whole number from 1")

    @property
    def secret_header(self) -> str:
        """The webhook's secret, in the few characters that Telegram allows."""
        if self.webhook_secret is None:
            return hmac.new(self.bot_token.encode(), b"webhook", "sha256").hexdigest()
        if re.fullmatch(r"[A-Za-z0-9_-]{1,256}", self.webhook_secret):
            return self.webhook_secret
        return hashlib.sha256(self.webhook_secret.encode()).hexdigest()

    @property
    def secrets(self) -> list[str]:
        token_secret = self.bot_token.partition(":")[2]
        return [*super().secrets, self.bot_token, token_secret, self.secret_header]


S = TypeVar("S", bound=DatabaseSettings)


def load(kind: type[S]) -> S:
    """The environment wins over `.env`, and a blank value counts as unset."""
    given = [*_read_env_file(), *os.environ.items()]
    values = {name.lower(): value.strip() for name, value in given if value.strip()}
    try:
        settings = kind.model_validate(values)
    except ValidationError as errors:
        name = str(errors.errors()[0]["loc"][0])
        fault = "is not valid" if name in values else "is not set"
        raise CannotRun(f"{name.upper()} {fault}: {kind.model_fields[name].description}.") from None
    if settings.dyno and settings.database_url.startswith("sqlite"):
        raise CannotRun(
            "DATABASE_URL does not name a Postgres, and a dyno loses its disk, with every balance, "
            "each day: attach one (heroku addons:create heroku-postgresql)."
        )
    return settings


def _read_env_file() -> list[tuple[str, str]]:
    if not ENV_FILE.is_file():
        return []
    try:
        raw = ENV_FILE.read_bytes()
    except OSError as error:
        raise CannotRun(f".env cannot be read: {error.strerror}.") from None
    # Windows PowerShell writes UTF-16, and Notepad may put a BOM before UTF-8.
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    lines = list(parse_stream(io.StringIO(text)))
    for line in lines:
        if line.error or (line.key and line.value is None):
            source = line.original.string  # it begins with any blank lines before it
            number = line.original.line + source[: -len(source.lstrip())].count("\n")
            raise CannotRun(f".env, line {number}: write each setting as NAME=value.")
    return [(line.key, line.value) for line in lines if line.key and line.value]
