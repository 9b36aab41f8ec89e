"""Finished tables, played by the rules, and a group's history made of them."""

import itertools
from dataclasses import replace
from functools import cache

from core.seats import Mode, Player, Terms
from core.table import Table
from gopnichky_bot.services.standings import counting
from tests.support.world import NAMES, plain

PEOPLE = [Player(number, name) for number, name in enumerate(NAMES, 1)]


def key_of(number):
    return f"{number:064x}"


def dealt(players, key, terms, **more):
    table = Table(1, terms, key, **more)
    for player in players:
        table = table.seat(player)
    return table if table.game else table.start()


def played(table, pick=lambda game, seat: None):
    """Everyone lays their own cards: `pick`'s, or in the blind game their top ones."""
    while not table.over:
        for seat in table.game.contenders:
            table = table.lay(seat, table.stage, pick(table.game, seat))
        table = table.reveal()
    return table


@cache
def key_in_seat_order(seats):
    """With top cards only, the first seat comes first, the second second, and so on."""

    def in_order(key):
        scores = dealt(PEOPLE[:seats], key, Terms(0)).play_out().game.scores
        return all(own > following for own, following in itertools.pairwise(scores))

    return next(filter(in_order, map(key_of, itertools.count())))


def finishing(*players, mode=Mode.BLIND):
    """A game with no stake that ends in this order. None is the computer."""
    return dealt(players, key_in_seat_order(len(players)), Terms(0, mode)).play_out()


async def has_played(group, *people, times=1, mode=Mode.BLIND, counted=True):
    """Adds games to the archive now, as a release with no standings would, and no messages."""
    table = finishing(*(who and Player(who.id, who.name) for who in people), mode=mode)
    async with group.world.app.groups.by_chat(group.chat.id) as tx:
        for _ in range(times):
            tx.group.tables_opened += 1
            await tx.archive.file(replace(table, number=tx.group.tables_opened), tx.tables_ended)
        while counted and not await counting.catch_up(tx):
            pass


async def plays(host, *others, command="/gra 0"):
    """A blind game in the chat that ends in this order. Returns its result's words."""
    group = host.group
    group.world.keys = [key_in_seat_order(1 + len(others))]
    await host.says(command)
    for person in others:
        await person.taps("Приєднатися")
    await host.taps("Почати")
    await group.world.wait(4)
    await group.play()
    return plain(group.result.text)
