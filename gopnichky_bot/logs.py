"""One line per event, with no secrets and nothing that a user wrote."""

import logging
import sys
import threading
import traceback
from collections.abc import Iterable
from pathlib import Path

FRAMES = 6


def one_line(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):  # one may be a part of another
        text = text.replace(secret, "***")
    return " ".join(text.split())


class OneLine(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__()
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = record.getMessage()
        if record.exc_info and record.exc_info[0]:
            # Only the error's type and place: its message may quote a chat or a live key.
            kind, _, trace = record.exc_info
            frames = reversed(traceback.extract_tb(trace))
            places = [(Path(frame.filename), frame.lineno) for frame in frames]
            ours = [
                (path, number)
                for path, number in places[1:]
                if {"core", "gopnichky_bot"} & set(path.parts)
            ]
            innermost_and_ours = [*places[:1], *ours][:FRAMES]
            shown = (f"{path.name}:{number}" for path, number in innermost_and_ours)
            line += f" error={kind.__name__} at={'<'.join(shown)}"
        when = self.formatTime(record, "%Y-%m-%dT%H:%M:%S")
        return f"{when} {record.levelname} {one_line(line, self._secrets)}"


def configure(secrets: list[str]) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(OneLine(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("gopnichky_bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
    # After a failed connect, aiosqlite's thread prints a long traceback about a closed loop.
    threading.excepthook = lambda fault: logging.debug("thread ended: %s", fault.exc_type)
