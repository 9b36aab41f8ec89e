"""Released functions and constants that today's code does not call. It is also `services.sight`."""

from collections.abc import Collection
from dataclasses import replace

from core import turn_clock
from core.table import Table
from gopnichky_bot.handlers.manners import Act
from gopnichky_bot.handlers.routes import NEEDS, Callback
from gopnichky_bot.handlers.visit import Answer, Needs, Visit
from gopnichky_bot.services import standings, timekeeper
from gopnichky_bot.services.events import Changed, Closed, Dealt, Event, Finished, Revealed
from gopnichky_bot.services.tables import advance
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.transaction import Transaction


def _needing(need: Needs) -> set[Callback]:
    return {callback for callback, needs in NEEDS.items() if need in needs}


ANY_TOPIC = _needing(Needs.ANY_TOPIC)
NEED_ADMIN_RIGHTS = _needing(Needs.ADMIN)
NEED_THE_OWNER = _needing(Needs.OWNER)
PATIENCE = turn_clock.PATIENCE
depart = timekeeper.left_page


def tag_of(table: Table) -> str:
    return table.tag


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
