import logging
import os
import re
import sys

import pytest
from sqlalchemy import make_url

from gopnichky_bot.config.settings import DatabaseSettings, Settings, load, misspellings
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.logs import OneLine, one_line
from gopnichky_bot.store.db.postgres import arguments, with_default_tls
from tests.support.process import ROOT

TOKEN = "123:secret-token"


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "saved",
    [
        f"BOT_TOKEN={TOKEN}\r\nPORT=81\r\n".encode(),
        f"BOT_TOKEN={TOKEN}\nPORT=81".encode("utf-8-sig"),
        f"BOT_TOKEN={TOKEN}\r\nPORT=81\r\n".encode("utf-16"),
        f"# бот\nBOT_TOKEN=\"{TOKEN}\"\nPORT='81' # тут\nWEBHOOK_URL=\n".encode("cp1251"),
        f"export BOT_TOKEN = {TOKEN} \n\n  port = 81\nOTHER=1".encode(),
    ],
    ids=["CRLF", "BOM", "UTF-16", "quotes", "export"],
)
def test_an_env_file_works_as_people_save_it(tmp_path, saved):
    (tmp_path / ".env").write_bytes(saved)
    assert load(Settings) == Settings(bot_token=TOKEN, port=81)
    os.environ["PORT"] = "82"
    assert load(Settings).port == 82


def test_a_line_that_is_not_a_setting_is_named_but_not_quoted(tmp_path):
    (tmp_path / ".env").write_text(f"PORT=81\n\n\n{TOKEN}\n")
    with pytest.raises(CannotRun, match=r"^\.env, line 4: write each setting as NAME=value\.$"):
        load(Settings)


def test_the_example_names_every_variable_with_a_working_value(tmp_path):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    lines = re.findall(r"^(?:# )?([A-Z_]+=.*)$", example, re.MULTILINE)
    lines = [f"{line}{'7' * 16}:secret" if line.endswith("=") else line for line in lines]
    (tmp_path / ".env").write_text("\n".join(lines))
    assert load(Settings).model_fields_set == set(Settings.model_fields) - {"dyno"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BOT_TOKEN", "hunter2"),
        ("DATABASE_URL", "mysql://u:hunter2@127.0.0.1/db"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "postgres://u:a@hunter2@127.0.0.1/db"),
        ("DATABASE_URL", "postgres://u:p@127.0.0.1:hunter2/db"),
        ("DATABASE_URL", "sqlite://"),
        ("WEBHOOK_URL", "example.com"),
        ("TELEGRAM_API_URL", "http://127.0.0.1:port"),
        ("PORT", "70000"),
        ("LOBBY_SECONDS", "0"),
        ("TURN_SECONDS", "nan"),
        ("GROUP_WRITES_PER_MINUTE", "1.5"),
        ("BOT_WRITES_PER_SECOND", "-1"),
        ("OWNER_ID", "@hunter2"),
        ("OWNER_ID", "-1001"),
        ("CONTACT", "two\nlines"),
        pytest.param("CONTACT", "я" * 201, id="CONTACT-long"),
        ("CONTACT", "postgres://u:hunter2@h/d"),
        ("CONTACT", "@dvirnykSTRIPE_KEY=hunter2"),
        ("METRICS_TOKEN", "hunter2 and a few more"),
        ("METRICS_TOKEN", "false"),
        ("METRICS_TOKEN", "another-long-random-string"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(name, value):
    os.environ.update({"BOT_TOKEN": TOKEN, name: value})
    with pytest.raises(CannotRun, match=rf"^{name} is not valid: [^\n]+$") as stopped:
        load(Settings)
    assert "hunter2" not in str(stopped.value)


def test_a_contact_is_any_short_line():
    contact = "Пиши <Олі> & @olya 🙂".ljust(200, "я")
    os.environ.update(BOT_TOKEN=TOKEN, CONTACT=contact)
    assert load(Settings).contact == contact


def test_the_metrics_token_is_a_secret_even_if_it_holds_another():
    settings = Settings(bot_token=TOKEN, metrics_token="secret-token-hunter2")
    assert "hunter2" not in one_line(f"{settings!r} {settings.metrics_token}", settings.secrets)
    assert "hunter2" not in repr(settings)


def test_a_dyno_needs_postgres():
    os.environ["DYNO"] = "web.1"
    with pytest.raises(CannotRun, match=r"DATABASE_URL.*loses its disk"):
        load(DatabaseSettings)


@pytest.mark.parametrize(
    "host",
    [
        "RENDER",
        "RAILWAY_ENVIRONMENT_NAME",
        "FLY_APP_NAME",
        "SCALINGO_APPLICATION_ID",
        "GOPNICHKY_IMAGE",
    ],
)
def test_where_a_deploy_wipes_the_disk_sqlite_has_to_be_on_a_volume(host, tmp_path, monkeypatch):
    volume = tmp_path / "data"
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in ("/", "/tmp", str(volume)))
    os.environ[host] = "yes"
    with pytest.raises(CannotRun, match=r"gopnichky\.db is not on a volume"):
        load(DatabaseSettings)
    for persistent in (f"sqlite:///{volume}/deep/bot.db", "sqlite:///data/b.db", "postgres://h/d"):
        os.environ["DATABASE_URL"] = persistent
        assert load(DatabaseSettings).database_url == persistent


@pytest.mark.parametrize("kind", [Settings, DatabaseSettings])
@pytest.mark.parametrize(
    ("last", "appended"),
    [
        ("CONTACT=@dvirnyk", "DATABASE_URL=postgres://u:hunter2@h/d"),
        ("CONTACT=@dvirnyk", "export POSTGRES_PASSWORD=hunter2"),
        ("WEBHOOK_SECRET=abc", "database_url=postgres://u:hunter2@h/d"),
        ("POSTGRES_PASSWORD=hunter2", "HOST=127.0.0.1"),
        ("CONTACT=@dvirnyk", "export HOST=127.0.0.1"),
        ("METRICS_TOKEN=0123456789ABCDEF", "HOST=127.0.0.1"),
        ("OWNER_ID=", "DATABASE_URL=postgres://u:hunter2@h/d"),
    ],
)
def test_a_line_that_was_appended_to_the_last_one_stops_the_start(tmp_path, kind, last, appended):
    (tmp_path / ".env").write_text(f"BOT_TOKEN={TOKEN}\n{last}{appended}\n")
    with pytest.raises(CannotRun, match=f"^{last.split('=')[0]} has another setting") as stopped:
        load(kind)
    assert "hunter2" not in str(stopped.value)
    (tmp_path / ".env").write_text(f"BOT_TOKEN={TOKEN}\n{last}\n{appended}\n")
    assert load(kind)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("PORT=81\n# METRICS_TOKEN=DATABASE_URL=postgres://u:hunter2@h/d", "line 2"),
        ("PORT=81 # webDATABASE_URL=postgres://u:hunter2@h/d", "line 1"),
        ("PGSSLMODE=verify-full", "PGSSLMODE is not read from .env"),
        ("PW=hunter2\nPG=postgres://u:$PW@h\nDATABASE_URL=${PG}/d", r"PG has \$PW with no braces"),
    ],
)
def test_what_would_be_lost_in_silence_is_named(tmp_path, saved, cause):
    (tmp_path / ".env").write_text(saved)
    with pytest.raises(CannotRun, match=cause) as stopped:
        load(DatabaseSettings)
    assert "hunter2" not in str(stopped.value)


def test_an_equals_sign_that_belongs_to_a_value_is_left_alone(tmp_path):
    url, secret = "postgres://h/d?PORT=5&password=x&host=y", "0123456789abcdefPORT="
    lines = f"DATABASE_URL={url}", f"METRICS_TOKEN={secret}", "CONTACT=https://a.ua/?ID=3"
    (tmp_path / ".env").write_text("\n".join([*lines, f"BOT_TOKEN={TOKEN}"]))
    assert (load(Settings).database_url, load(Settings).metrics_token) == (url, secret)


def test_a_variable_inside_a_variable_is_filled_in(tmp_path):
    lines = "PG=postgres://u:${PW}@h", "DATABASE_URL=${PG}/d"
    for password, expected in (("p@ss", "p%40ss"), ("'${x}'", "%24%7Bx%7D")):
        (tmp_path / ".env").write_text("\n".join([*lines, f"PW={password}"]))
        assert load(DatabaseSettings).database_url == f"postgres://u:{expected}@h/d"
    (tmp_path / ".env").write_text("\n".join([*lines, "PW=${PG}"]))
    with pytest.raises(CannotRun, match="PG refers to itself"):
        load(DatabaseSettings)


def test_a_missing_token_comes_with_word_of_a_missing_file(tmp_path):
    (tmp_path / ".env.txt").write_text(f"BOT_TOKEN={TOKEN}")
    with pytest.raises(
        CannotRun, match=f"is not set.* There is no .env in this folder, {tmp_path}"
    ):
        load(Settings)
    (tmp_path / ".env").write_text("PORT=81")
    with pytest.raises(CannotRun, match=r"needs none\.$"):
        load(Settings)


def test_a_database_under_a_wrong_name_is_not_swapped_for_an_empty_file(tmp_path):
    os.environ["DATABSE_URL"] = "postgres://h/d"
    with pytest.raises(CannotRun, match=r"^DATABSE_URL is not a setting"):
        load(DatabaseSettings)
    os.environ.clear()
    (tmp_path / ".env").write_text("NEON=postgres://h/d")
    with pytest.raises(CannotRun, match=r"^NEON is not a setting"):
        load(DatabaseSettings)
    os.environ["DATABASE_URL"] = "sqlite:///gopnichky.db"
    assert load(DatabaseSettings)


@pytest.mark.parametrize("weak", ["1", "false", "any-long-random-string"])
def test_a_webhook_secret_that_could_be_guessed_is_not_used(weak):
    one, other = (Settings(bot_token=t, webhook_secret=weak) for t in (TOKEN, "4:another"))
    assert one.secret_header != other.secret_header


@pytest.mark.parametrize(
    ("address", "mode"),
    [
        ("93.184.215.14/d", "require"),
        ("[2606:4700::1]:5432/d", "require"),
        ("/d?host=10.0.0.1:5,93.184.215.14:6", "require"),
        ("93.184.215.14/d?sslmode=disable", "disable"),
        ("93.184.215.14/d?useSSL=false", None),
        ("93.184.215.14/d?sslmode=verify-ca", "verify-ca"),
        *(
            (f"{private}/d", None)
            for private in ("localhost", "172.18.0.2", "100.64.0.9", "[fdaa::3]", "")
        ),
        ("/d?host=/run/postgresql", None),
    ],
)
async def test_only_a_public_address_needs_tls_by_default(address, mode):
    """Nothing is sent to any of them."""
    secured = await with_default_tls(make_url(f"postgres://u@{address}"))
    assert secured.query.get("sslmode") == mode


@pytest.mark.parametrize("secret", [None, "plain_1" * 3, "b64+/==" * 3, "пароль" * 3, "x" * 300])
def test_any_webhook_secret_becomes_one_that_telegram_takes(secret):
    header = Settings(bot_token=TOKEN, webhook_secret=secret).secret_header
    assert re.fullmatch("[A-Za-z0-9_-]{1,256}", header) and "secret-token" not in header
    assert (header == secret) == (secret == "plain_1" * 3)


def test_a_log_record_is_one_line_with_no_secret_and_no_message_text():
    settings = Settings(bot_token=TOKEN, database_url="postgres://u:p%40ss@127.0.0.1/db")
    try:
        raise ValueError("what a user wrote")
    except ValueError:
        message = f"at /bot{TOKEN}/x\nwith p@ss and p%40ss"
        record = logging.LogRecord("", logging.ERROR, "", 0, message, None, sys.exc_info())
    line = OneLine(settings.secrets).format(record)
    assert re.search(r"ERROR at /bot\*\*\*/x with \*\*\* and \*\*\* error=ValueError at=\S+$", line)


@pytest.mark.parametrize("quote", ['"', "'", ""])
@pytest.mark.parametrize("path", [r"C:\bots\new.db", r"data\table.db"])
def test_a_windows_path_keeps_its_backslashes(tmp_path, quote, path):
    (tmp_path / ".env").write_text(f"DATABASE_URL={quote}sqlite:///{path}{quote}")
    assert load(DatabaseSettings).database_url == f"sqlite:///{path}"


def test_a_variable_inside_a_value_is_filled_in_or_named(tmp_path):
    (tmp_path / ".env").write_text('NOTE="two\nlines"\nDATABASE_URL=postgres://u:${PGPASS}@h/d')
    with pytest.raises(CannotRun, match=r"DATABASE_URL refers to \$\{PGPASS\}, which is not set"):
        load(DatabaseSettings)
    os.environ["PGPASS"] = "p@ss/1"
    settings = load(DatabaseSettings)
    assert settings.database_url == "postgres://u:p%40ss%2F1@h/d"
    assert settings.database_name == "postgres://h/d"


def test_a_name_that_is_nearly_a_setting_is_pointed_out(tmp_path):
    (tmp_path / ".env").write_text(
        "DATABSE_URL=x\nPOSTGRES_PASSWORD=x\nBOT_TOKEN=1\nOLD_BOT_TOKEN=2"
    )
    os.environ.update(HOSTNAME="x", PORTS="1", DATABASE_USER="x", PGPORT="1", TELEGRAM_API_ID="1")
    assert misspellings() == ["DATABSE_URL is not a setting: did you mean DATABASE_URL?"]


def test_what_an_env_file_has_always_meant_it_still_means(tmp_path):
    lines = [
        'NOTE="a \\"',
        'b\\" c',
        'd"',
        "DATABASE_URL='postgres://u:a${b}@h/d'",
        "DATABASE_URL=",
    ]
    (tmp_path / ".env").write_text("\n".join(lines))
    assert load(DatabaseSettings).database_url == "postgres://u:a${b}@h/d"


def test_a_value_in_another_code_page_is_named_and_never_guessed(tmp_path):
    saved = f"BOT_TOKEN={TOKEN}\nNOTE=чуже\nCONTACT=Оля"
    (tmp_path / ".env").write_bytes(saved.encode("cp1251"))
    with pytest.raises(CannotRun, match=r"^CONTACT is not UTF-8 text"):
        load(Settings)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("BOT_TOKEN", f'"{TOKEN}"', "is in quotes"),
        ("CONTACT", "'@olya' # я", "is in quotes"),
        ("METRICS_TOKEN", '"hunter2"', "is in quotes"),
        ("DATABASE_URL", "postgres://u:hunter2@h/d # prod", "ends in a comment"),
        ("PORT", "81\t#web", "ends in a comment"),
        ("CONTACT", "“@olya”", "curly quotes"),
        ("LOBBY_SECONDS", "1.200", "thousands or a fraction"),
        ("GROUP_WRITES_PER_MINUTE", "1.000", "thousands or a fraction"),
        ("DATABASE_URL", "postgres://u:$PW@h/d", r"write \$\{PW\}"),
    ],
)
def test_a_mistake_in_a_real_variable_is_named(name, value, cause):
    os.environ.update({"BOT_TOKEN": TOKEN, "PW": "hunter2", name: value})
    with pytest.raises(CannotRun, match=f"^{name} .*{cause}") as stopped:
        load(Settings)
    assert "hunter2" not in str(stopped.value) and TOKEN not in str(stopped.value)


@pytest.mark.parametrize(
    ("line", "contact"),
    [
        ('"@olya #підтримка"', "@olya #підтримка"),
        ("@olya # підтримка", "@olya"),
        ("'$BOT_TOKEN'", "$BOT_TOKEN"),
        ("@olya, за $5", "@olya, за $5"),
        ("@olya #підтримка", None),
    ],
)
def test_a_hashtag_is_kept_or_asked_about_and_never_cut(tmp_path, line, contact):
    (tmp_path / ".env").write_bytes(
        f"BOT_TOKEN={TOKEN}\nTURN_SECONDS=1.25 #x\nCONTACT={line}".encode()
    )
    if contact:
        assert load(Settings) == Settings(bot_token=TOKEN, contact=contact, turn_seconds=1.25)
        assert misspellings() == []
    else:
        with pytest.raises(CannotRun, match="hashtag or a comment"):
            load(Settings)


@pytest.mark.parametrize(
    ("name", "value", "warning"),
    [
        ("DB_URL", "sqlite:///a.db", "did you mean DATABASE_URL?"),
        ("NEON", "postgresql://h/d", "did you mean DATABASE_URL?"),
        ("P\N{CYRILLIC CAPITAL LETTER O}RT", "81", "not Latin: did you mean PORT?"),
        ("DATABASE_URL", "postgres://u:$UNSET@h/d", "a variable is written ${NAME}."),
        ("WEBHOOK_SECRET", '"abc"', "which count as a part of it."),
    ],
)
def test_what_is_taken_though_it_may_not_be_meant_gets_a_warning(name, value, warning):
    os.environ.update({"BOT_TOKEN": TOKEN, name: value})
    [line] = misspellings()
    assert load(Settings) and line.startswith(name) and line.endswith(warning)


def test_a_missing_token_is_looked_for_under_its_other_names():
    os.environ["TELEGRAM_TOKEN"] = TOKEN
    with pytest.raises(CannotRun, match="TELEGRAM_TOKEN is not a setting: did you mean BOT_TOKEN"):
        load(Settings)


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        ("sslaccept=accept_invalid_certs&sslfactory=x&sslcompression=0&hostaddr=x&username=y", ""),
        ("sslmode=require&sslidentity=a.p12", "sslmode=require"),
        ("ssl-mode=REQUIRED", "sslmode=require"),
        ("sslMode=verify_ca&ssl_ca=a.crt", "sslmode=verify-ca&sslrootcert=a.crt"),
        ("sslmode=no-verify", "sslmode=require"),
        ("requiressl=0", ""),
        ("ssl=false", "sslmode=disable"),
        ("ssl=false&ssl-mode=REQUIRED", "sslmode=require"),
        ('sslmode=verify-ca&ssl={"a":1}&tls=skip-verify', "sslmode=verify-ca"),
        ("ssl=true&sslmode=prefer", "sslmode=require"),
        (
            "sslmode=require&sslaccept=strict&sslrootcert=a.crt",
            "sslmode=verify-full&sslrootcert=a.crt",
        ),
    ],
)
def test_another_tools_parameter_is_dropped_but_not_the_tls_that_it_asks_for(given, passed):
    assert arguments(make_url(f"postgres://h/d?{given}"))["dsn"].partition("?")[2] == passed


def test_the_environments_stricter_tls_and_a_shells_underscore_are_left_alone():
    os.environ.update(
        PGSSLMODE="verify-ca", _="/bin/env", DATABASE_URL="postgres://u:k$_!@h/d?tls=1"
    )
    assert arguments(make_url(load(DatabaseSettings).database_url))["dsn"].endswith("=verify-ca")
