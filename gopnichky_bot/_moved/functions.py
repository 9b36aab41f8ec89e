"""Released functions and constants that today's code does not call. It is also `services.sight`."""

import json
import re
import secrets
from collections.abc import Callable, Collection
from dataclasses import replace
from io import StringIO
from typing import Any, TypedDict

from core import turn_clock
from core.cards import suit_of
from core.seats import Player
from core.table import Table
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.manners import Act
from gopnichky_bot.handlers.routes import NEEDS, SPELLINGS, Callback
from gopnichky_bot.handlers.table import occasion
from gopnichky_bot.handlers.visit import Answer, Needs, Visit
from gopnichky_bot.office.people import export_to
from gopnichky_bot.outbox import heights
from gopnichky_bot.outbox.letters import Screen
from gopnichky_bot.services import standings, timekeeper
from gopnichky_bot.services.events import Changed, Closed, Dealt, Event, Finished, Revealed
from gopnichky_bot.services.opening import Busy, Occasion, ask, ask_for_a_rematch
from gopnichky_bot.services.refusals import NotUnderstood
from gopnichky_bot.services.tables import advance
from gopnichky_bot.services.wallets import Amount
from gopnichky_bot.services.wishes import Wish
from gopnichky_bot.store.database import Database
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.dossier import Json, written
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.views.words import RANK_NAMES


def _needing(need: Needs) -> set[Callback]:
    return {callback for callback, needs in NEEDS.items() if need in needs}


ANY_TOPIC = _needing(Needs.ANY_TOPIC)
NEED_ADMIN_RIGHTS = _needing(Needs.ADMIN)
NEED_THE_OWNER = _needing(Needs.OWNER)
COMMANDS = {tuple(filter(str.isascii, names.split())): it for it, names in SPELLINGS.items()}
CYRILLIC = {
    name: it for it, names in SPELLINGS.items() for name in names.split() if not name.isascii()
}
PATIENCE = turn_clock.PATIENCE
depart = timekeeper.left_page


def tag_of(table: Table) -> str:
    return table.tag


def card(rank: int, seat: int) -> str:
    return RANK_NAMES[rank] + suit_of(seat).value


def wish(text: str, command: str = "gra") -> Wish:
    wished, unread = typed.read(text, command)
    if unread:
        raise NotUnderstood(command, unread)
    return wished


def gift(text: str) -> Amount:
    amount, unread = typed.read_gift(text)
    if unread:
        raise NotUnderstood("perekaz", unread)
    return amount


class Extras(TypedDict, total=False):
    root: int | None
    new_key: Callable[[], str]
    past: Table
    by_button: bool


def new_table(visit: Visit) -> dict[str, Any]:
    how = occasion(visit)
    return {"key": how.key, "thread": how.thread, "root": how.root, "new_key": how.new_key}


def _occasion(key: str, thread: int | None, extras: Any) -> Occasion:
    return Occasion(key, thread=thread, **{"new_key": lambda: secrets.token_hex(32)} | extras)


async def open_table(
    tx: Transaction, host: Player, wish: Wish, *, key: str, thread: int | None, **extras: Any
) -> Table | Busy:
    return await ask(tx, host, wish, _occasion(key, thread, extras))


async def join_or_open(
    tx: Transaction, player: Player, wish: Wish, *, key: str, thread: int | None, **extras: Any
) -> Table | Busy:
    return await ask(tx, player, wish, _occasion(key, thread, extras), shared=True)


async def rematch(
    tx: Transaction,
    player: Player,
    number: int,
    tag: str,
    *,
    key: str,
    thread: int | None,
    games: int | None = None,
    **extras: Any,
) -> Table | Busy:
    return await ask_for_a_rematch(tx, player, number, tag, _occasion(key, thread, extras), games)


def in_its_topic(act: Act) -> Act:
    async def checked(visit: Visit) -> Answer:
        visit.require_topic()
        return await act(visit)

    return checked


async def count_and_report(tx: Transaction, event: Event) -> None:
    if not isinstance(event, Finished | Closed) or tx.group.counted >= event.table.number:
        return
    report = await standings.count(tx, event.table, event.report)
    if report and (event.table.last_game or event.table.resigned):
        tx.outbox.add_report(report)  # type: ignore[attr-defined]
    elif report:
        tx.table().report = report


async def start_the_clock(tx: Transaction) -> None:
    timekeeper.shown_in_chat(tx)
    if board := tx.outbox.board:
        board.shown = True
    await advance(tx, tx.table().table)


async def follow(tx: Transaction, event: Event) -> None:
    if isinstance(event, Changed | Dealt | Revealed):
        timekeeper.table_moved(tx, event.before if isinstance(event, Changed) else event.table)


def all_on_page(live: Live) -> bool:
    return live.clock.all_on_page(live.table)


def page_will_do(live: Live, apart: Collection[int] = ()) -> bool:
    return live.clock.page_will_do(live.table, apart)


def forget_the_silent(tx: Transaction) -> bool:
    live = tx.table()
    timed = replace(live.clock, untimed=False)
    clock, verdict = timed.ran_out(tx.now, tx.timing.allowance(live), live.table, 0, 0)
    live.clock = replace(clock, untimed=live.clock.untimed)
    return verdict is turn_clock.Verdict.PAGES_GONE


def is_for_good(text: str) -> bool:
    return bool(re.search(r"(?<!\bне)\s(на ?завжди|назовсім|forever)", text, re.IGNORECASE))


def is_long(screens: list[Screen]) -> bool:
    return heights.of_screens(screens) >= 12


async def dossier(database: Database, player: int) -> Json:
    return dict(json.loads("".join([piece async for piece in written(database, player)])))


def as_text(found: Json) -> str:
    return json.dumps(found, ensure_ascii=False, indent=1)


async def export(groups: Groups, user: int) -> str:
    await export_to(text := StringIO(), groups, user)
    return text.getvalue()
