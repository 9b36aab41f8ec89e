"""Everything held about one person, as plain JSON. It has no one else's id and no live key."""

import json
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import Table as Rows
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from gopnichky_bot.store.database import Database
from gopnichky_bot.store.documents import CAREER, TABLE
from gopnichky_bot.store.erasures import Erasures
from gopnichky_bot.store.ledger import wallet
from gopnichky_bot.store.personal import HELD, NAMED_IN
from gopnichky_bot.store.schema import careers, groups, past_tables, transfers
from gopnichky_bot.store.traces import as_written, groups_that_know, sat_at
from gopnichky_bot.store.transaction import ROW, GroupRow, GroupState

Json = dict[str, Any]

_MOMENTS = {"switched_at", "called_at", "until"}
_DAYS = {"week", "left_in", "back_in", "rated_on", "day"}


async def dossier(database: Database, player: int) -> Json:
    chats = []
    for group_id in await groups_that_know(database, player):
        async with database.begin(reading=True) as connection:
            chats.append(await _in_group(connection, group_id, Player(player, "")))
    async with database.connect() as connection:
        due = await Erasures(connection).due_of(player)
    return {"telegram_id": player, "erasure_due": _moment(due), "chats": list(filter(None, chats))}


def as_text(found: Json) -> str:
    return json.dumps(found, ensure_ascii=False, indent=1)


async def _in_group(connection: AsyncConnection, group_id: int, player: Player) -> Json | None:
    row = (await connection.execute(select(*ROW).where(groups.c.id == group_id))).one()
    group = GroupState(GroupRow(*row))
    held: Json = {
        **{
            it.title: await _rows(connection, table, group_id, player) for table, it in HELD.items()
        },
        "transfers": await _transfers(connection, group_id, player),
        "tables": await _tables(connection, group_id, player),
    }
    for title, columns in NAMED_IN.items():
        held[title] = any(as_written(player.id) in (getattr(row, name) or "") for name in columns)
    with suppress(ValueError):  # a damaged group still has its history
        if group.live:
            held["live_table"] = _seat(group.live.table, player)
            held["queued"] = any(person.id == player.id for person in group.live.queue)
        held["invitations"] = [
            _invitation(it, player)
            for it in group.notes.invitations
            if player.id in (it.host.id, it.rival and it.rival.id)
        ]
        held["settings"] = asdict(group.house_rules) if group.chat_id == player.id else None
    held = {name: value for name, value in held.items() if value}
    return {"chat_id": group.chat_id, "title": row.title, **held} if held else None


async def _rows(
    connection: AsyncConnection, table: Rows, group_id: int, player: Player
) -> list[Json]:
    other = HELD[table].other
    shown = (
        column for column in table.c if column.name not in ("group_id", "player", "code", other)
    )
    query = select(*shown).filter_by(group_id=group_id, player=player.id)
    if other:  # by name, since their id is theirs
        name = select(careers.c.name).filter_by(group_id=group_id, player=table.c[other])
        query = query.add_columns(name.scalar_subquery().label(other))
    found = [dict(row) for row in (await connection.execute(query)).mappings()]
    for row in found:
        if stored := row.pop("document", None):
            row |= asdict(CAREER.load(stored))
        row |= {name: _moment(row[name]) for name in row.keys() & _MOMENTS}
        row |= {name: str(date.fromordinal(row[name])) for name in row.keys() & _DAYS if row[name]}
    return found


async def _transfers(connection: AsyncConnection, group_id: int, player: Player) -> list[Json]:
    code, ours = wallet(player), select(transfers).filter_by(group_id=group_id)
    both = ours.filter_by(source=code).union_all(ours.filter_by(target=code))
    return [
        {"at": _moment(row.at), "change": row.amount if row.target == code else -row.amount}
        | {"reason": row.reason, "game": row.game, "note": row.note}
        for row in await connection.execute(both.order_by(both.selected_columns.id))
    ]


async def _tables(connection: AsyncConnection, group_id: int, player: Player) -> list[Json]:
    query = select(*past_tables.c["at", "document"]).filter_by(group_id=group_id)
    found = []
    for at, document in await connection.execute(query.where(sat_at(player.id)).order_by("number")):
        with suppress(ValueError):
            if seat := _seat(TABLE.load(document), player):
                found.append({"at": _moment(at), **seat})
    return found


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
    rival, own = invitation.rival, invitation.host.id == player.id
    people = {"host": invitation.host.name, "rival": rival and rival.name}
    about = asdict(invitation.terms) | people | {"until": _moment(invitation.until)}
    return about | {"word": invitation.word} if own else about


def _moment(moment: float | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") if moment else None
