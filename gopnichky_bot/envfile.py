"""Reading `.env` as people write and save it."""

import codecs
import io
import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

from dotenv import dotenv_values

from gopnichky_bot.errors import CannotRun

logging.getLogger("dotenv").setLevel(logging.ERROR)  # a line that it cannot read is named below


class Verbatim(str):
    """A value in single quotes, in which nothing is filled in."""


def read(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise CannotRun(f".env cannot be read: {error.strerror}.") from None
    # Windows PowerShell writes UTF-16, and Notepad may put a BOM before UTF-8.
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    settings = _settings(re.split(r"\r\n?|\n", text))
    return {name: value for name, value in settings if value.strip()}


def expand(name: str, value: str, known: Mapping[str, str]) -> str:
    """Fill in each `${NAME}`. As the password of an address, it is escaped."""

    def filled(found: re.Match[str]) -> str:
        if (known_value := known.get(found[1], found[2])) is None:
            raise CannotRun(f"{name} refers to ${{{found[1]}}}, which is not set.")
        password = value[: found.start()].endswith(":") and value[found.end() :].startswith("@")
        return quote(known_value, safe="") if password else known_value

    return (
        value
        if isinstance(value, Verbatim)
        else re.sub(r"\$\{(\w+)(?::-([^}]*))?\}", filled, value)
    )


def _settings(lines: list[str]) -> Iterator[tuple[str, str]]:
    start = 0
    while start < len(lines):
        end = start + 1
        if not re.match(r"\s*(#|$)", lines[start]):
            end = _end_of_setting(lines, start)
            if not (found := _parse(lines[start:end])):
                raise CannotRun(f".env, line {start + 1}: write each setting as NAME=value.")
            kind = Verbatim if re.match(r"[^=]*=\s*'", lines[start]) else str
            yield from ((name, kind(value)) for name, value in found.items())
        start = end


def _end_of_setting(lines: list[str], start: int) -> int:
    """A quoted value may go on for several lines."""
    if (opening := re.match(r"[^=]*=\s*([\"'])", lines[start])) and not _parse([lines[start]]):
        for end in (n + 1 for n in range(start + 1, len(lines)) if opening[1] in lines[n]):
            if any("\n" in value for value in _parse(lines[start:end]).values()):
                return end
    return start + 1


def _parse(lines: list[str]) -> dict[str, str]:
    source = "\n".join(lines)
    quoted = re.match(r'[^=]*=\s*"', source)
    if quoted and re.search(r"[A-Za-z]:\\[^\\]|sqlite.*[^\\]\\[^\\]", source):
        source = source.replace("\\", "\\\\")  # a Windows path, whose \n is no line feed
    found = dotenv_values(stream=io.StringIO(source), interpolate=False)
    return {name: value for name, value in found.items() if value is not None}
