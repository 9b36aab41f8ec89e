"""A month in a chat whose members are seldom there together, on the fake clock.

The attendance is assumed, not measured: docs/performance.md states it.
"""
# mypy: allow-untyped-calls

import argparse
import asyncio
import random
import re
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import product
from typing import Any

from core.invitation import Lapse
from gopnichky_bot.clock import kyiv_time
from gopnichky_bot.sandbox import scripted
from gopnichky_bot.sandbox.messages import Message
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.migrations import migrate
from gopnichky_bot.store.transaction import Transaction
from tests.support.postgres import empty_database
from tests.support.world import NAMES, FakeClock, Group, World

MINUTE, DAY, DAYS = 60, 24 * 3600, 30
AWAKE = range(8, 23)
STEP_SECONDS = 4
_SCROLLBACK = 100
GAMES = {"blind": "/gra", "strategy": "/gra стратегія", "large stakes": "/gra 30%"}
FAMILY, CROWD = 4, 40
FAMILYS_AIM = 0.75


@dataclass
class Habit:
    person: Any
    looks_at: float
    wants_from: float | None = None
    asked: bool = False
    called: bool = False


@dataclass
class Tally:
    asked: int = 0
    granted: int = 0
    games: int = 0
    messages: int = 0
    mentions: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(vars(self).values(), vars(other).values(), strict=True)))


class Month:
    def __init__(self, world: Any, size: int, command: str, share: float, seed: int) -> None:
        self.world, self.command, self.share, self.rng = world, command, share, random.Random(seed)
        names = [
            NAMES[n % len(NAMES)] + "абвг"[n // len(NAMES)] * (size > FAMILY) for n in range(size)
        ]
        chat = world.telegram.group("Двір")
        chat.bot_status, self.tally = "member", Tally()
        self.group = Group(world, chat, names)
        self.habits = {p.id: Habit(p, world.clock.time) for p in self.group.people}
        self._lobbies: set[str] = set()
        """The tags of those that /gra has opened, until each leads to a game."""
        self._seen: set[int] = set()
        self._asking = self._has_a_table = False

    async def run(self, *, invitations: bool, days: int = DAYS) -> Tally:
        world, clock = self.world, self.world.clock
        if not invitations:
            await self.group.sets("Чат", "Запрошення")
        for person in self.group.people[::2]:
            await person.says("/klych")
        await world.wait(DAY - (kyiv_time(clock.time).hour * 3600 + clock.time % 3600))
        (messages := self.group.chat.messages).clear()
        world.app.groups.on_commit = self._committed
        world.telegram.on_write = lambda _, message: self._written(message)
        for _ in range(days):
            midnight = clock.time - clock.time % 3600 + 3600 * (24 - kyiv_time(clock.time).hour)
            self._wake_up(midnight - DAY)
            for old in list(messages)[:-_SCROLLBACK]:  # or each look would read the whole month
                del messages[old]
            while clock.time < midnight:
                await self._step(midnight)
        await world.wait(DAY)
        return self.tally

    def _wake_up(self, midnight: float) -> None:
        for habit in self.habits.values():
            moment = midnight + 3600 * self.rng.uniform(AWAKE.start, AWAKE.stop - 1)
            habit.wants_from = moment if self.rng.random() < self.share else None
            habit.asked = False

    async def _step(self, midnight: float) -> None:
        now = self.world.clock.time
        for habit in self.habits.values():
            if habit.looks_at <= now:
                habit.looks_at = now + MINUTE * self.rng.uniform(20, 60)
                if kyiv_time(now).hour in AWAKE:
                    await self._look_in(habit)
        if self._has_a_table:
            self._play()
        soonest = min(midnight, *(habit.looks_at for habit in self.habits.values()))
        await self.world.wait(STEP_SECONDS if self._has_a_table else max(1, soonest - now))

    async def _look_in(self, habit: Habit) -> None:
        person, group, (called, habit.called) = habit.person, self.group, (habit.called, False)
        wants = habit.wants_from is not None and habit.wants_from <= self.world.clock.time
        if (wants or called) and (lobby := group.lobby):
            await person.taps("Приєднатися", lobby)
        elif wants and not group.board:
            in_sight = [m for m in group.chat.from_bot[-3:] if m.button("Забрати запрошення")]
            theirs = [m for m in in_sight if f"🃏 {person.name} " not in m.text]
            if theirs and "Ти за столом" in await person.taps("Прийняти", theirs[-1]):
                habit.wants_from = None  # they have had their try, whatever comes of it
            elif not habit.asked:
                await self._ask(habit)
        if wants or called:
            await self.world.wait(STEP_SECONDS)

    async def _ask(self, habit: Habit) -> None:
        habit.asked = self._asking = True
        self.tally.asked += 1
        await habit.person.says(self.command)
        self._asking, lobby = False, self.group.lobby
        if lobby and lobby.button("Прийняти"):
            self._lobbies.remove(own := lobby.button("Скасувати")["callback_data"].split(":")[1])
            self._asking = True  # so the table that this leads to stands for their /gra
            if "Ти за столом" not in await habit.person.taps("Прийняти", lobby):
                self._lobbies.add(own)
            self._asking = False

    def _play(self) -> None:
        lobby, board = self.group.lobby, self.group.board
        for member in self.group.chat.members.values():
            if board and scripted.is_awaited(member, board):
                scripted.take_turn(member, board, self.rng)
            elif lobby and lobby.button("Почати") and scripted.is_seated(member, lobby, "1"):
                member.tap("Почати", lobby)

    def _committed(self, tx: Transaction) -> None:
        happened, self._has_a_table = dict(tx.log_lines), tx.group.live is not None
        if tx.live and self._asking and "table opened" in happened:
            self._lobbies.add(tx.live.table.tag)
        if tx.live and "cards dealt" in happened:
            accepted = {tag for tag, why in tx.notes.lapsed.items() if why is Lapse.ACCEPTED}
            granted = self._lobbies & {tx.live.table.tag, *accepted}
            self._lobbies -= granted
            self.tally.granted += len(granted)
            self.tally.games += 1
            for person in tx.live.table.people:
                self.habits[person.id].wants_from = None

    def _written(self, message: Message) -> None:
        """Only a new message notifies."""
        if message.id in self._seen:
            return
        self._seen.add(message.id)
        self.tally.messages += 1
        for who in {entity["user"]["id"] for entity in message.entities if "user" in entity}:
            self.tally.mentions += 1
            habit = self.habits[who]
            habit.looks_at = min(habit.looks_at, message.date + MINUTE * self.rng.uniform(0, 30))
            habit.called |= "Запрошення прийнято" in message.text


async def month(
    size: int, game: str, share: float, seed: int, *, invitations: bool, days: int = DAYS
) -> Month:
    clock = FakeClock()
    async with empty_database(None, quick=True) as url, Server(Telegram(clock.now)) as api:
        await migrate(url)
        async with AsyncExitStack() as stack:
            await (world := World(api, clock, url, stack)).boot()
            await (played := Month(world, size, GAMES[game], share, seed)).run(
                invitations=invitations, days=days
            )
        if faults := await audit(url):
            raise SystemExit(faults[0])
    return played


async def compare() -> bool:
    """Prints a table. True if the family's blind games meet their aim."""
    print("| Chat | Want a game | Game | `/gra` granted | Games | Messages a game | Mentions |")
    met = True
    for size, share, game in product((FAMILY, CROWD), (1 / 2, 1 / 5), GAMES):
        seeds, pair = range(3 if size == FAMILY else 1), []
        for invitations in (False, True):
            months = [await month(size, game, share, s, invitations=invitations) for s in seeds]
            it = sum((each.tally for each in months), Tally())
            per_game = it.messages / it.games if it.games else float("inf")
            mentions = it.mentions / size / DAYS / len(seeds)
            pair.append((it.granted / it.asked, it.games / len(seeds), per_game, mentions))
        shapes = ("{:.0%}", "{:.0f}", "{:.1f}", "{:.2f}")
        cells = [f"{x} → {x}".format(off, on) for x, off, on in zip(shapes, *pair, strict=True)]
        print(f"| {size} | 1 day in {1 / share:.0f} | {game} | {' | '.join(cells)} |", flush=True)
        if (size, share, game) == (FAMILY, 1 / 2, "blind"):
            met = pair[1][0] >= FAMILYS_AIM and pair[1][2] <= pair[0][2]
    return met


async def read_a_week(game: str) -> None:
    for message in (
        await month(FAMILY, game, 1 / 2, 0, invitations=True, days=7)
    ).group.chat.messages.values():
        text = re.sub("(?s)\n(Перебіг партії|Ключ|Відбиток).*", "", message.text)
        print(f"[{kyiv_time(message.date):%a %H:%M}] {message.sender['first_name']}: {text}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.month")
    parser.add_argument("--read", choices=GAMES, help="print a week of the family's chat")
    if game := parser.parse_args().read:
        asyncio.run(read_a_week(game))
    elif not asyncio.run(compare()):
        raise SystemExit("The family's blind games miss their aim.")
