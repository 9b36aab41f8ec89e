"""Everything held about one person, as plain JSON. It has no one else's id and no live key."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, Select, select
from sqlalchemy import Table as Rows

from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.state.puzzles import Kind, Puzzles
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.paging import then_pausing
from gopnichky_bot.store.documents import CAREER, TABLE
from gopnichky_bot.store.personal import NAMED_IN, PERSONAL_TABLES
from gopnichky_bot.store.rows.duels import Duels
from gopnichky_bot.store.rows.erasures import Erasures
from gopnichky_bot.store.rows.ledger import wallet
from gopnichky_bot.store.rows.person_rows import (
    TABLES_AT_ONCE,
    among_tables,
    as_written,
    groups_that_know,
)
from gopnichky_bot.store.schema import careers, groups, past_tables, transfers
from gopnichky_bot.store.transaction import ROW, GroupRow, GroupState

Json = dict[str, Any]

_Query = Select[*tuple[Any, ...]]

_ROWS_AT_ONCE = 200
_OMITTED_COLUMNS = {"group_id", "player", "code", "key", "ordinal"}
_MOMENTS = {"switched_at", "called_at", "until"}
_DAYS = {"week", "left_in", "back_in", "rated_on", "day"}


async def export_pieces(database: Database, player: int, now: float) -> AsyncIterator[str]:
    """Yield the person's export as pieces of JSON text.

    Each piece is read separately, so that a long history neither fills memory nor holds a lock.
    """
    async with database.connect() as connection:
        due = await Erasures(connection).due_of(player)
    head = _text({"telegram_id": player, "erasure_due": _moment(due), "chats": []})
    yield head.removesuffix("]}")
    separator = "\n"
    for group_id in await groups_that_know(database, player):
        [row] = await _read(database, select(*ROW).where(groups.c.id == group_id))
        # A chat's object is opened with its first piece, so a chat with none is left out.
        chat = _text({"chat_id": row.chat_id, "title": row.title})
        opening = separator + chat.removesuffix("}")
        group = GroupState(GroupRow(*row))
        async for piece in _in_group(database, group, Player(player, ""), now):
            yield opening + piece
            opening, separator = "", ",\n"
        yield "" if opening else "}"
    yield "]}\n"


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


async def _read(database: Database, query: _Query) -> Sequence[Any]:
    async with database.connect() as connection:
        return (await connection.execute(query)).all()


async def _in_group(
    database: Database, group: GroupState, player: Player, now: float
) -> AsyncIterator[str]:
    """Yield the members of one chat's JSON object, each after a comma. Empty ones are left out."""
    lists = {
        personal.title: _rows(database, table, group.group_id, player)
        for table, personal in PERSONAL_TABLES.items()
    }
    lists["transfers"] = _transfers(database, group.group_id, player)
    lists["tables"] = _tables(database, group, player)
    lists["duels"] = _duels(database, group.group_id, player)
    for title, batches in lists.items():
        separator, closing = f',\n "{title}": [\n  ', ""
        async for batch in batches:
            if batch:
                yield separator + ",\n  ".join(map(_text, batch))
                separator, closing = ",\n  ", "]"
        if closing:
            yield closing
    for title, value in _from_documents(group, player, now).items():
        if value:
            yield f',\n "{title}": {_text(value)}'


def _from_documents(group: GroupState, player: Player, now: float) -> Json:
    held: Json = {
        title: any(as_written(player.id) in (getattr(group.row, name) or "") for name in columns)
        for title, columns in NAMED_IN.items()
    }
    with suppress(ValueError):  # a damaged group still has its history
        if group.live:
            held["live_table"] = _seat(group.live.table, player)
            held["queued"] = any(person.id == player.id for person in group.live.queue)
        held["invitations"] = [
            _invitation(invitation, player)
            for invitation in group.notes.standing_invitations(now)
            if player.id in (invitation.host.id, invitation.rival and invitation.rival.id)
        ]
        if group.chat_id == player.id:
            notes = group.notes
            held["settings"] = asdict(group.house_rules)
            held["puzzles"] = notes.puzzles and _puzzles(notes.puzzles, now)
            held["progress"] = notes.progress and asdict(notes.progress)
    return held


def _puzzles(book: Puzzles, now: float) -> Json:
    latest = [
        {"kind": it.kind.name.lower(), "level": it.level, "tries": it.puzzle.tries}
        | {"day": str(date.fromordinal(it.number)) if it.kind is Kind.DAILY else None}
        | {"solved": it.puzzle.solved, "rounds": asdict(it.puzzle.game)["rounds"]}
        for it in book.open
    ]
    totals = {"opened": book.opened, "solved": book.solved, "level": book.level}
    days = [str(date.fromordinal(day)) for day in book.latest_days]
    run = book.days_in_a_row(kyiv_day(now).toordinal())
    return totals | {"days_in_a_row": run, "last_solved_on": days, "latest": latest}


async def _batches(
    database: Database, key: Column[Any], *queries: _Query
) -> AsyncIterator[Sequence[Any]]:
    """The rows of all the queries, in the order of `key`."""
    later: tuple[ColumnElement[bool], ...] = ()
    while True:
        async with then_pausing():
            parts = [query.where(*later).order_by(key).limit(_ROWS_AT_ONCE) for query in queries]
            rows = [row for part in parts for row in await _read(database, part)]
            rows = sorted(rows, key=lambda row: row._mapping[key])[:_ROWS_AT_ONCE]
            yield rows
            if len(rows) < _ROWS_AT_ONCE:
                return
            later = (key > rows[-1]._mapping[key],)


async def _rows(
    database: Database, table: Rows, group_id: int, player: Player
) -> AsyncIterator[list[Json]]:
    other = PERSONAL_TABLES[table].other
    query = select(table).filter_by(group_id=group_id, player=player.id)
    if other:  # a second person is given by name, as their id is their own personal data
        name = select(careers.c.name).filter_by(group_id=group_id, player=table.c[other])
        query = query.add_columns(name.scalar_subquery().label("other"))
    keys = (column for column in table.primary_key if column.name not in _OMITTED_COLUMNS)
    key = next(keys, table.c.player)
    async for rows in _batches(database, key, query):
        found = [
            {k: v for k, v in row._asdict().items() if k not in _OMITTED_COLUMNS} for row in rows
        ]
        for row in found:
            if other:
                row[other] = row.pop("other")
            if stored := row.pop("document", None):
                row |= asdict(CAREER.load(stored))
            row |= {name: _moment(row[name]) for name in row.keys() & _MOMENTS}
            for column in row.keys() & _DAYS:
                if row[column]:
                    row[column] = str(date.fromordinal(row[column]))
        yield found


async def _transfers(
    database: Database, group_id: int, player: Player
) -> AsyncIterator[list[Json]]:
    code = wallet(player)
    ours = select(transfers).filter_by(group_id=group_id)
    ends = ours.filter_by(source=code), ours.filter_by(target=code)
    async for rows in _batches(database, transfers.c.id, *ends):
        yield [
            {"at": _moment(row.at), "change": row.amount if row.target == code else -row.amount}
            | {"reason": row.reason, "game": row.game, "note": row.note}
            for row in rows
        ]


async def _tables(
    database: Database, group: GroupState, player: Player
) -> AsyncIterator[list[Json]]:
    query = select(*past_tables.c["at", "document"]).filter_by(group_id=group.group_id)
    for after in range(0, group.group.tables_opened, TABLES_AT_ONCE):
        async with then_pausing():
            found = []
            batch = query.where(*among_tables(player.id, after)).order_by("number")
            for at, document in await _read(database, batch):
                with suppress(ValueError):
                    if seat := _seat(TABLE.load(document), player):
                        found.append({"at": _moment(at), **seat})
            yield found


async def _duels(database: Database, group_id: int, player: Player) -> AsyncIterator[list[Json]]:
    with suppress(ValueError):
        async with database.connect() as connection:
            in_play = await Duels(connection, group_id).in_play(player.id)
        yield [seat for state in in_play if (seat := _seat(state.duel.table, player))]


def _seat(table: Table, player: Player) -> Json | None:
    about = {"number": table.number, **asdict(table.terms)}
    if not table.seats_player(player):
        return about | {"challenged": True} if table.challenges(player) else None
    index = table.seat_of(player)
    [name] = (person.name for person in table.people if person.id == player.id)
    about |= {"seat": index + 1, "name": name, "word": table.seats[index].word}
    if game := table.game:
        about |= {"cards": [played.cards[index] for played in game.rounds]}
        about |= {"missed_rounds": [number for number, seat in table.laid_for if seat == index]}
        about |= {"score": game.scores[index]}
    return about


def _invitation(invitation: Invitation, player: Player) -> Json:
    rival = invitation.rival
    is_host = invitation.host.id == player.id
    people = {"host": invitation.host.name, "rival": rival and rival.name}
    about = asdict(invitation.terms) | people | {"until": _moment(invitation.until)}
    return about | {"word": invitation.word} if is_host else about


def _moment(moment: float | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") if moment else None
