r"""Reading `.env` as people write and save it.

This uses python-dotenv's parser, but not its `dotenv_values`, which:

- only logs a line that it cannot parse, and goes on. A lost DATABASE_URL would start the bot on an
  empty SQLite file, so here such a line is an error.
- reads one encoding, strictly. Windows tools may save UTF-16, and bytes that are not UTF-8 should
  do no harm in a comment.
- takes the `\n` of a double-quoted `C:\new` for a line feed.
- does not tell how a value was written. `expand` and `mistakes` need to know whether it was in
  single quotes, or was cut short at a `#`.
- fills in `${NAME}` even in single quotes, prefers the file's value to the environment's, puts
  nothing for a name that is unset or is set further down, and does not escape a password that
  goes into an address.
"""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

import webencodings
from dotenv.parser import parse_stream

from gopnichky_bot.errors import CannotRun

_QUOTED_WINDOWS_PATH = re.compile(r'(?m)^[^=\n]*=[ \t]*".*([A-Za-z]:|sqlite.*[^\\])\\[^\\].*')


class Written(str):
    """A value from the file, whose own quotes and comment have been taken off."""


class Verbatim(Written):
    """A value in single quotes, in which nothing is filled in."""


class CutShort(Written):
    """A value with no quotes that is followed by something like a #hashtag."""


def read(path: Path) -> dict[str, str]:
    """The file's settings that are not blank, by name. A missing file has none.

    Bytes that are not UTF-8 are kept as surrogates: they matter only in a setting's value.
    """
    try:
        saved = path.read_bytes() if path.is_file() else b""
        text, _ = webencodings.decode(saved, "utf-8", errors="surrogateescape")
    except (OSError, UnicodeError) as error:
        raise CannotRun(f".env cannot be read: {getattr(error, 'strerror', error)}.") from None
    # In double quotes, the parser would take the \n of C:\new for a line feed.
    text = io.StringIO(text, newline=None).read()
    text = _QUOTED_WINDOWS_PATH.sub(lambda line: line[0].replace("\\", "\\\\"), text)
    settings: dict[str, str] = {}
    for name, value, (written, line), fault in parse_stream(io.StringIO(text)):
        # `>>` can join DATABASE_URL to a comment on the last line: the bot would start on SQLite.
        swallowed = re.search(r"#.*[^\s#_]DATABASE_URL=", written)
        if fault or swallowed or (name and value is None):
            line += written.removesuffix(written.lstrip()).count("\n")
            raise CannotRun(f".env, line {line}: write each setting as NAME=value.")
        if name and value and value.strip():
            settings[name] = Written(value)
            if re.match(r"[^=]*=\s*'", written):
                settings[name] = Verbatim(value)
            elif re.match(r'[^=]*=\s*[^\s"][^#\n]*\s#\S', written):
                settings[name] = CutShort(value)
    return settings


def expand(name: str, value: str, known: Mapping[str, str], within: tuple[str, ...] = ()) -> str:
    """Fill in each `${NAME}`, recursively. One that is an address's password is percent-encoded."""

    def filled(found: re.Match[str]) -> str:
        other, default = found.groups()
        if other in (*within, name):
            raise CannotRun(f"{other} refers to itself.")
        if (known_value := known.get(other, default)) is None:
            raise CannotRun(f"{name} refers to ${{{other}}}, which is not set.")
        text = expand(other, known_value, known, (*within, name))
        is_password = value[: found.start()].endswith(":") and value[found.end() :].startswith("@")
        return quote(text, safe="") if is_password else text

    if isinstance(value, Verbatim):
        return value
    return re.sub(r"\$\{(\w+)(?::-([^}]*))?\}", filled, value)
