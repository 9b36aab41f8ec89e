"""Settings, from the environment or `.env`. Each description says how to mend a bad value."""

import hashlib
import hmac
import os
import re
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from gopnichky_bot.config import envfile
from gopnichky_bot.config.mistakes import (
    names_like,
    objection_to,
    remark_on,
    require_nothing_ignored,
    require_separate_lines,
    shown_name,
    spelled_like,
)
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.db import sqlite

ENV_FILE = Path(".env")
SHORTEST_SECRET = 16
_EPHEMERAL_HOSTS = {
    "RENDER": "Render",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "FLY_APP_NAME": "Fly",
    "SCALINGO_APPLICATION_ID": "Scalingo",
    "GOPNICHKY_IMAGE": "the container",
}
"""The hosts that discard their disk at a deploy, by an environment variable that each sets."""
_EPHEMERAL_FOLDERS = [Path(folder) for folder in ("/", "/tmp", "/dev", "/dev/shm", "/run")]
"""Folders that may be mount points, but are not volumes that outlive a deploy."""
_PUBLISHED_SECRETS = ("any-long-random-string", "another-long-random-string")  # in old examples


def _database_address(value: str) -> str:
    try:
        url = make_url(value)
    except ArgumentError:
        raise ValueError from None
    backend = url.get_backend_name()
    is_postgres = backend in ("postgres", "postgresql") and "@" not in (url.host or "")
    is_sqlite = backend == "sqlite" and url.database not in (None, "", ":memory:")
    if not (is_postgres or is_sqlite) or re.search(r"[\x00-\x1f]", value):
        raise ValueError
    return value


def _web_address(value: str) -> str:
    url = urlsplit(value)
    well_formed = url.scheme in ("http", "https") and url.hostname and url.port != 0
    if not well_formed or re.search(r"[\s?#@{}]", value):
        raise ValueError
    return value.rstrip("/")


def _is_guessable(secret: str) -> bool:
    return len(secret) < SHORTEST_SECRET or secret in _PUBLISHED_SECRETS


def _secret(value: str) -> str:
    if _is_guessable(value) or not re.fullmatch("[!-~]+", value):
        raise ValueError
    return value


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
    database_connections: int = Field(
        default=8, ge=2, le=1000, description="use a whole number from 2 to 1000"
    )
    dyno: str | None = None

    @property
    def database_name(self) -> str:
        """The database's address without its user, password or parameters, safe to log."""
        url = make_url(self.database_url)
        if url.get_backend_name() == "sqlite":
            return f"sqlite:///{url.database}"
        port = f":{url.port}" if url.port else ""
        return f"postgres://{url.host or ''}{port}/{url.database or ''}"

    @property
    def secrets(self) -> list[str]:
        """What must never reach a log or an error."""
        url = make_url(self.database_url)
        password = str(
            url.password or url.query.get("password") or os.environ.get("PGPASSWORD", "")
        )
        passwords = filter(None, (password, str(url.query.get("sslpassword", ""))))
        return [form for secret in passwords for form in (secret, quote(secret, safe=""))]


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
    public_url: WebAddress | None = Field(
        default=None, description="use the app's public base address, like https://example.com"
    )
    host: str | None = Field(default=None, description="use an address of this machine")
    port: int = Field(default=8080, ge=0, le=65535, description="use a number from 1 to 65535")
    telegram_api_url: WebAddress = Field(
        default="https://api.telegram.org",
        description="use a base address, like http://127.0.0.1:8081",
    )
    telegram_test_environment: bool = Field(default=False, description="use 1 or 0")
    lobby_seconds: Seconds = Field(default=120, description="use seconds, above 0 and up to 3600")
    turn_seconds: Seconds | None = Field(
        default=None, description="use seconds, above 0 and up to 3600"
    )
    group_writes_per_minute: int = Field(default=20, ge=1, description="use a whole number from 1")
    bot_writes_per_second: int = Field(default=30, ge=1, description="use a whole number from 1")
    owner_id: int | None = Field(
        default=None, gt=0, lt=2**52, description="use your Telegram user id, a number above 0"
    )
    contact: str | None = Field(
        default=None,
        max_length=200,
        pattern=r"^[^\p{Cc}\p{Zl}\p{Zp}]+$",
        description="use one line of plain text, up to 200 characters, with no password or token",
    )
    metrics_token: Annotated[str, AfterValidator(_secret)] | None = Field(
        default=None,
        repr=False,
        description=f"use {SHORTEST_SECRET} or more random ASCII characters with no spaces, or "
        "leave it blank to turn /metrics off",
    )

    @field_validator("contact")
    @classmethod
    def _has_no_password(cls, contact: str | None) -> str | None:
        """Refuse a contact that seems to hold a secret, as the contact is posted in groups."""
        if re.search(r"://[^/\s]*:\S*@|[0-9]{6}:[\w-]{30}|[A-Z]_[A-Z]+=", contact or ""):
            raise ValueError
        return contact

    @property
    def page_address(self) -> str | None:
        """Where players find the table and the replays. None if they are off."""
        return self.public_url or self.webhook_url

    @property
    def secret_header(self) -> str:
        """The webhook's secret, in the few characters that Telegram allows.

        Whoever guesses it can act as any player, so a weak or missing secret is replaced by one
        made from the bot's token.
        """
        if self.webhook_secret is None or _is_guessable(self.webhook_secret):
            return hmac.new(self.bot_token.encode(), b"webhook", "sha256").hexdigest()
        if re.fullmatch(r"[A-Za-z0-9_-]{1,256}", self.webhook_secret):
            return self.webhook_secret
        return hashlib.sha256(self.webhook_secret.encode()).hexdigest()

    @property
    def secrets(self) -> list[str]:
        token_secret = self.bot_token.partition(":")[2]
        own = self.bot_token, token_secret, self.secret_header, self.metrics_token
        return [*super().secrets, *filter(None, own)]


S = TypeVar("S", bound=DatabaseSettings)


def load(kind: type[S]) -> S:
    """Load the settings. The environment wins over `.env`, and a blank counts as unset."""
    given = _given()
    require_separate_lines(given, [name.upper() for name in Settings.model_fields])
    require_nothing_ignored(given)
    values = {name.lower(): value for name, value in given.items()}
    for name in sorted(values.keys() & kind.model_fields.keys()):
        if objection := objection_to(name, values[name], given):
            raise CannotRun(f"{name.upper()} {objection}.")
        if name != "webhook_secret":  # the secret may be any text, so nothing in it is filled in
            values[name] = envfile.expand(
                name.upper(), values[name], dict.fromkeys(os.environ, "") | given
            )
        if re.search(r"[\udc80-\udcff]", values[name]):
            raise CannotRun(f"{name.upper()} is not UTF-8 text: save .env as UTF-8.")
    try:
        settings = kind.model_validate({name: value.strip() for name, value in values.items()})
    except ValidationError as errors:
        name = str(errors.errors()[0]["loc"][0])
        fault = "is not valid" if name in values else "is not set"
        hints = [line for line in misspellings() if line.endswith(f" {name.upper()}?")]
        if name not in values and not ENV_FILE.is_file():
            hints.append(f"There is no .env in this folder, {Path.cwd()}.")
        line = f"{name.upper()} {fault}: {kind.model_fields[name].description}."
        raise CannotRun(" ".join([line, *hints])) from None
    if "database_url" not in values and (mistake := _database_under_another_name(given)):
        raise CannotRun(
            f"{mistake} Set DATABASE_URL, to {settings.database_url} if you do mean that file."
        )
    _require_a_persistent_disk(settings)
    return settings


def database_at(url: str, option: str) -> DatabaseSettings:
    """The settings of a second database, whose address was given in a command-line option."""
    try:
        return DatabaseSettings(database_url=url.strip())
    except ValidationError:
        cure = DatabaseSettings.model_fields["database_url"].description
        raise CannotRun(f"{option} is not valid: {cure}.") from None


def misspellings() -> list[str]:
    """A line for each name that is nearly a setting, and for each value that may not be meant."""
    given = {name.upper(): value for name, value in _given().items()}
    settings = {name.upper() for name in Settings.model_fields}
    referred_to = re.findall(r"\$\{(\w+)", " ".join(given.values()).upper())
    lines = []
    for name, value in given.items():
        if name in settings:
            if remark := remark_on(name.lower(), value):
                lines.append(f"{name} {remark}.")
        elif name not in referred_to:
            why = "" if name.isascii() else ", as it has a letter that is not Latin"
            for meant in names_like(name, value, settings - given.keys()):
                lines.append(f"{shown_name(name)} is not a setting{why}: did you mean {meant}?")
    return lines


def _database_under_another_name(given: dict[str, str]) -> str | None:
    """An error's text if some other name seems meant as DATABASE_URL, or None.

    Starting on an empty SQLite file instead would look like the loss of every balance.
    """
    for name, value in given.items():
        # The environment holds other programs' addresses too, so there only a misspelling counts.
        if isinstance(value, envfile.Written) and name != "TEST_DATABASE_URL":
            meant = names_like(name.upper(), value, ["DATABASE_URL"])
        else:
            meant = spelled_like(name.upper(), ["DATABASE_URL"])
        if meant:
            return f"{shown_name(name)} is not a setting: did you mean DATABASE_URL?"
    return None


def _given() -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if value.strip()}
    return envfile.read(ENV_FILE) | environment


def _require_a_persistent_disk(settings: DatabaseSettings) -> None:
    """Refuse a SQLite file that the host would throw away, with every balance in it."""
    if not (file := sqlite.file_of(make_url(settings.database_url))):
        return
    if settings.dyno:
        raise CannotRun(
            "DATABASE_URL does not name a Postgres, and a dyno loses its disk, with every balance, "
            "each day: attach one (heroku addons:create heroku-postgresql)."
        )
    host = next((host for sign, host in _EPHEMERAL_HOSTS.items() if os.environ.get(sign)), None)
    folders = [folder for folder in file.resolve().parents if folder not in _EPHEMERAL_FOLDERS]
    if host and not any(map(os.path.ismount, folders)):
        raise CannotRun(
            f"{file} is not on a volume, so {host} would lose it, with every balance, at the next "
            "deploy: set DATABASE_URL to a Postgres, or to a file on a volume."
        )
