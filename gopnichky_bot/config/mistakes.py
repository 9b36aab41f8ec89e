"""The usual mistakes in a setting's name or value. They are reported, never silently fixed."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from gopnichky_bot.config.envfile import CutShort, Verbatim, Written
from gopnichky_bot.errors import CannotRun

_QUOTED = re.compile(r"""("[^"]*"|'[^']*')(\s+#.*)?""")
_CURLY = re.compile("[“„][^“”]*[”“]|‘[^‘]*’")
_OTHER_NAMES = {
    "DATABASE_URL": r"(DB|DATABASE|POSTGRES|POSTGRESQL|PG|SQLALCHEMY_DATABASE)_?(UR[LI]|DSN)",
    "BOT_TOKEN": r"(TELEGRAM_|TG_)(BOT_)?TOKEN|TOKEN|BOTTOKEN|API_TOKEN",
    "WEBHOOK_URL": r"WEBHOOK|WEB_HOOK_URL",
    "OWNER_ID": r"ADMIN_ID|OWNER",
}
_NOT_PARSED = "`docker run --env-file` and hosts' forms take a value just as it is written"


def shown_name(name: str) -> str:
    return name if name.isprintable() else ascii(name)


def require_separate_lines(given: Mapping[str, str], settings: Collection[str]) -> None:
    """Refuse two settings on one line, as `>>` leaves them if the file did not end in a newline."""
    long_names = "|".join(name for name in settings if "_" in name)
    short_names = "|".join(name for name in settings if "_" not in name)
    in_any_value = rf"((?i:{long_names})|_PASSWORD|PGPASSWORD|PGSSL[A-Z]+) *=[^=]"
    # A short name can also be a key in an address, or in another program's value.
    in_a_setting = rf"{in_any_value}|(?<![?&])({short_names})=[^=]"
    for name, value in given.items():
        is_a_setting = name.upper() in (*settings, "POSTGRES_PASSWORD")
        if isinstance(value, Verbatim) or not (is_a_setting or isinstance(value, Written)):
            continue
        if re.search(in_a_setting if is_a_setting else in_any_value, value):
            raise CannotRun(
                f"{shown_name(name)} has another setting inside its value: "
                "put each on a line of its own."
            )


def require_nothing_ignored(given: Mapping[str, str]) -> None:
    """Refuse anything in `.env` that would have no effect, if that could go unnoticed."""
    for name, value in given.items():
        if not isinstance(value, Written):
            continue
        if name.startswith("PGSSL"):  # the driver reads these from the environment alone
            raise CannotRun(
                f"{shown_name(name)} is not read from .env: put it in DATABASE_URL, "
                "as in ?sslmode=require."
            )
        is_an_address = "://" in value and not isinstance(value, Verbatim)
        if is_an_address and (objection := _bare_variable(value, given)):
            raise CannotRun(f"{shown_name(name)} {objection}.")


def objection_to(name: str, value: str, given: Mapping[str, str]) -> str | None:
    """Why the value cannot be accepted, or None. The reason never quotes it: it may be a secret."""
    text = value.strip()
    if name == "webhook_secret":  # any text works, as both ends get it from here
        return None
    if name == "contact" and isinstance(value, CutShort):
        return "has a # that may be a hashtag or a comment: quote the value, or put a space after #"
    if name.endswith(("_seconds", "_second", "_minute")) and re.fullmatch(
        r"[1-9]\d{0,2}[.,]\d{3}", text
    ):
        return (
            "may mean thousands or a fraction: write it with no separator, or with fewer decimals"
        )
    if isinstance(value, Verbatim):
        return None
    if _CURLY.fullmatch(text):
        return "is in a word processor's curly quotes, which would be a part of it: take them off"
    if not isinstance(value, Written) and _QUOTED.fullmatch(text):
        return f"is in quotes, which would be a part of it: take them off ({_NOT_PARSED})"
    if not isinstance(value, Written) and name != "contact" and re.search(r"\s#", text):
        return f"ends in a comment, which would be a part of it: take it off ({_NOT_PARSED})"
    return _bare_variable(text, given)


def _bare_variable(text: str, given: Mapping[str, str]) -> str | None:
    for bare in re.findall(r"\$([A-Za-z]\w+)", text):
        if bare in given:
            return (
                f"has ${bare} with no braces: write ${{{bare}}}, or in an address %24 for a plain $"
            )
    return None


def remark_on(name: str, value: str) -> str | None:
    """A warning about a value that is accepted as it is, but may not be what was meant."""
    raw = not isinstance(value, Written)
    if raw and name == "webhook_secret" and _QUOTED.fullmatch(value):
        return "is in quotes, which count as a part of it"
    if raw and name in ("contact", "webhook_secret") and re.search(r"\s#\s", value):
        return "seems to end in a comment, which counts as a part of it"
    literal = name == "webhook_secret" or isinstance(value, Verbatim)
    if not literal and re.search(r"(?<!\w)\$[A-Z_][A-Z0-9_]+\b", value):
        return "has a $ with no braces, which is taken as it is: a variable is written ${NAME}"
    return None


def names_like(name: str, value: str, unset: Collection[str]) -> list[str]:
    """The setting in `unset` that `name` was probably meant to be, as a list of one or none."""
    any_letter = re.sub(r"[^\0-\x7f]", ".", re.escape(name))
    found = [
        setting
        for setting in sorted(unset)
        if re.fullmatch(any_letter, setting)
        or re.fullmatch(_OTHER_NAMES.get(setting, setting), name)
        or (setting == "DATABASE_URL" and re.match(r"postgres\S*://", value))
    ]
    return found[:1] or spelled_like(name, unset)


def spelled_like(name: str, settings: Collection[str]) -> list[str]:
    return get_close_matches(name, settings, 1, 0.9)
