"""Picking bugs and damaged groups out of the log, where every part already reports them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from gopnichky_bot.store.documents import DamagedDocument

Fault = Literal["bug", "damage"]
_Listener = Callable[[Fault, logging.LogRecord], None]


class _FaultHandler(logging.Handler):
    def __init__(self, listeners: tuple[_Listener, ...]) -> None:
        super().__init__(logging.ERROR)
        self._listeners = listeners

    def emit(self, record: logging.LogRecord) -> None:
        unreadable = record.exc_info and isinstance(record.exc_info[1], DamagedDocument)
        for listener in self._listeners:
            listener("damage" if unreadable else "bug", record)


@contextmanager
def capturing_faults(*listeners: _Listener) -> Iterator[None]:
    log = logging.getLogger("gopnichky_bot")
    handler = _FaultHandler(listeners)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
