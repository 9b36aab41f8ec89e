"""Settings, from the environment or `.env`. Each description says how to mend a bad value."""

import hashlib
import hmac
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, TypeVar
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from gopnichky_bot import envfile
from gopnichky_bot.errors import CannotRun

ENV_FILE = Path(".env")
_PASSING_DISKS = {"RENDER": "Render", "RAILWAY_ENVIRONMENT_NAME": "Railway", "FLY_APP_NAME": "Fly"}


def _database_address(value: str) -> str:
    try:
        url = make_url(value)
    except ArgumentError:
        raise ValueError from None
    postgres = url.get_backend_name() in ("postgres", "postgresql") and "@" not in (url.host or "")
    sqlite = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    if not (postgres or sqlite) or re.search(r"[\x00-\x1f]", value):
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
    database_connections: int = Field(
        default=8, ge=2, le=1000, description="use a whole number from 2 to 1000"
    )
    dyno: str | None = None

    @property
    def database_name(self) -> str:
        """Fit for a log."""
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
        description="use one line of plain text, up to 200 characters",
    )
    metrics_token: str | None = Field(
        default=None,
        pattern=r"^[!-~]+$",
        repr=False,
        description="use a long random string of ASCII characters, with no spaces",
    )

    @property
    def page_address(self) -> str | None:
        """Where players find the table and the replays. None if they are off."""
        return self.public_url or self.webhook_url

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
        own = self.bot_token, token_secret, self.secret_header, self.metrics_token
        return [*super().secrets, *filter(None, own)]


S = TypeVar("S", bound=DatabaseSettings)


def load(kind: type[S]) -> S:
    """The environment wins over `.env`, and a blank value counts as unset."""
    written = envfile.read(ENV_FILE)
    given = [*written.items(), *os.environ.items()]
    values = {name.lower(): value for name, value in given if value.strip()}
    for name in values.keys() & kind.model_fields.keys() - {"webhook_secret"}:  # which is any text
        values[name] = envfile.expand(name.upper(), values[name], dict(given))
    for name in values.keys() & kind.model_fields.keys():
        if re.search(r"[\udc80-\udcff]", values[name]):
            raise CannotRun(f"{name.upper()} is not UTF-8 text: save .env as UTF-8.")
    try:
        settings = kind.model_validate({name: value.strip() for name, value in values.items()})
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


def database_at(url: str, option: str) -> DatabaseSettings:
    """A second database, named on the command line."""
    try:
        return DatabaseSettings(database_url=url.strip())
    except ValidationError:
        cure = DatabaseSettings.model_fields["database_url"].description
        raise CannotRun(f"{option} is not valid: {cure}.") from None


def misspellings() -> list[str]:
    """A line for each name that is nearly a setting which has not been given."""
    given = {**envfile.read(ENV_FILE), **os.environ}
    names = [name.upper() for name, value in given.items() if value.strip()]
    unset = {name.upper() for name in Settings.model_fields} - set(names)
    referred_to = re.findall(r"\$\{(\w+)", " ".join(given.values()).upper())
    return [
        f"{name} is not a setting: did you mean {meant}?"
        for name in names
        if name.lower() not in Settings.model_fields and name not in referred_to
        for meant in get_close_matches(name, unset, 1, 0.9)
    ]


def passing_disk(settings: DatabaseSettings) -> str | None:
    """A line if the database is a file, on a host that gives each deploy a new disk."""
    host = next((host for sign, host in _PASSING_DISKS.items() if os.environ.get(sign)), None)
    if not (host and settings.database_url.startswith("sqlite")):
        return None
    folder = Path(settings.database_name.removeprefix("sqlite:///")).absolute().parent
    if any(os.path.ismount(place) for place in (folder, *folder.parents) if place.parent != place):
        return None
    return (
        f"On {host}, balances in SQLite last only on a volume: "
        "set DATABASE_URL to a Postgres, or to a file on one."
    )
