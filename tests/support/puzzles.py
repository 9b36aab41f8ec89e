"""Solving puzzles by brute force, from nothing but what a player is shown."""

import re
from dataclasses import replace

from core.computer import choose_at
from core.ending import Ending
from core.ladder import Rung
from core.mistakes import missed_win
from core.seats import Mode, Player, Terms
from gopnichky_bot.services.standings import counting
from gopnichky_bot.views.text.words import RANK_NAMES
from tests.support import brute_force
from tests.support.tables import dealt, played
from tests.support.worked import game_of
from tests.support.world import plain

# The second player throws away a certain win in round 12.
THROWN_AWAY = game_of(
    [5, 4, 3, 6, 2, 10, 11, 12, 8, 9, 13, 7, 1],
    [4, 8, 1, 12, 5, 13, 2, 7, 11, 3, 9, 10, 6],
    [7, 10, 3, 4, 12, 1, 13, 2, 5, 6, 9, 8, 11],
)


def puzzle_message(person):
    return next(m for m in reversed(person.group.chat.from_bot) if m.text.startswith("🧩"))


def right_and_wrong(message):
    """The names of the cards that keep the certain win, and of the others."""

    def read(pattern):
        return re.search(pattern, plain(message.text))[1]

    mine, theirs = (
        [RANK_NAMES.index(name) for name in read(f"{whose}: (.*)").split()]
        for whose in ("У тебе", "У суперника")
    )
    *carried, prize = (RANK_NAMES.index(x) for x in re.findall(r"(\w+)♦", read("На кону: (.*)")))
    later = [int(worth) for worth in read("в очках: (.*)").split(", ")]
    own, rivals = map(int, read(r"Рахунок (\d+:\d+)").split(":"))
    right = brute_force.winning_cards(mine, theirs, sum(carried), prize, later, own - rivals)
    return [RANK_NAMES[x] for x in right], [RANK_NAMES[x] for x in mine if x not in right]


async def tap(person, label, message=None):
    answer = await person.taps(label, message or puzzle_message(person))
    await person.group.world.wait(4)
    return answer


async def solve(person, *, failures=0, message=None):
    """Returns the words that the puzzle ends with."""
    message = message or puzzle_message(person)
    for _ in range(failures):
        await tap(person, right_and_wrong(message)[1][0], message)
        await tap(person, "Спробувати ще", message)
    while message.button("Як грати?"):
        await tap(person, right_and_wrong(message)[0][-1], message)
    return plain(message.text)


async def throws_a_win_away(group, winner, loser):
    """Adds a game of «Стратегія» to the group's past, in which `loser` misses a certain win."""
    people = [Player(person.id, person.name) for person in (winner, loser)]
    for number in range(1000):
        table = dealt(people, f"{number:064x}", Terms(0, Mode.STRATEGY))
        table = played(
            table, lambda game, seat: choose_at(Rung.PRICER, game, seat, seat + game.prize)
        )
        if (missed := missed_win(table.game, 1)) and missed.lost and not missed_win(table.game, 0):
            break
    async with group.world.app.groups.by_chat(group.chat.id) as tx:
        tx.group.tables_opened += 1
        table = replace(table, number=tx.group.tables_opened, ending=Ending.PLAYED)
        await counting.file_and_count(tx, table, tx.tables_ended)
    return missed
