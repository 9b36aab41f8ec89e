"""A month in a chat whose members are seldom there together, on the fake clock.

The attendance is assumed, not measured: docs/performance.md states it.
"""
# mypy: allow-untyped-calls

import argparse
import asyncio
import random
import re
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import product
from typing import Any

from benchmarks.budgets import finish, require
from core.invitation import Lapse
from gopnichky_bot.clock import kyiv_time
from gopnichky_bot.sandbox import scripted
from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.sandbox.messages import Message
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.migrations import migrate
from gopnichky_bot.store.transaction import Transaction
from tests.support.postgres import empty_database
from tests.support.world import NAMES, FakeClock, Group, World

MINUTE, HOUR, DAY, DAYS = 60, 3600, 24 * 3600, 30
AWAKE = range(8, 23)
STEP_SECONDS = 4
_DAYS_TO_FINISH = 7  # after the month, with nobody asking for more
_TURNS_PASSED_OVER = 0.1
_SCROLLBACK = 100
GAMES = {"blind": "/gra", "strategy": "/gra стратегія", "large stakes": "/gra 30%"}
_FAMILYS_AIMS = {"blind": 0.75, "strategy": 0.7, "large stakes": 0.75}
_MOST_MESSAGES_A_DUEL = 3


@dataclass(frozen=True)
class Company:
    size: int
    seeds: int
    hours_ahead: tuple[int, ...] = (0,)
    """The members' time zones, against Kyiv's, given out in turn."""
    looks_a_day: int | None = None
    """None is a look every 20 to 60 minutes, and sooner after a notification."""


COMPANIES = {
    "family": Company(4, seeds=3),
    "scattered family": Company(4, seeds=3, hours_ahead=(0, -7, 6), looks_a_day=4),
    "crowd": Company(40, seeds=1),
}


@dataclass
class Habit:
    person: Any
    hours_ahead: int
    looks_at: float
    wants_from: float | None = None
    asked: bool = False
    called_to: Message | None = None


class Month:
    def __init__(self, world: Any, company: Company, command: str, share: float, seed: int) -> None:
        self.world, self.company, self.command, self.share = world, company, command, share
        self.rng, self.tally = random.Random(seed), Counter[str]()
        size, zones = company.size, company.hours_ahead
        names = [NAMES[n % len(NAMES)] + "абвг"[n // len(NAMES)] * (size > 4) for n in range(size)]
        chat = world.telegram.group("Двір")
        chat.bot_status = "member"
        self.group = Group(world, chat, names)
        self.habits = {
            person.id: Habit(person, zones[n % len(zones)], world.clock.time)
            for n, person in enumerate(self.group.people)
        }
        self.private_log: list[tuple[int, float, bool, str]] = []
        """Each new private message as it was sent: its chat, its time, whether silent, its text."""
        self.group_messages: Counter[int] = Counter()
        """How many of the group's messages each duel has had, by its number."""
        self._lobbies: set[str] = set()
        """The tags of those that /gra has opened, until each leads to a game."""
        self._duels: dict[int, tuple[float, int]] = {}
        """By number: when each began, and how many /gra it answers."""
        self._seen: set[tuple[int, int]] = set()
        self._asking = self._has_a_table = False

    async def run(self, *, invitations: bool, days: int = DAYS) -> None:
        world, clock = self.world, self.world.clock
        if not invitations:
            await self.group.sets("Чат", "Запрошення")
        for person in self.group.people[::2]:
            await person.says("/klych")
        await world.wait(DAY - (kyiv_time(clock.time).hour * HOUR + clock.time % HOUR))
        (messages := self.group.chat.messages).clear()
        world.app.groups.on_commit = self._committed
        world.telegram.on_write = self._written
        for day in range(days + _DAYS_TO_FINISH):
            midnight = clock.time - clock.time % HOUR + HOUR * (24 - kyiv_time(clock.time).hour)
            self._wake_up(midnight - DAY, self.share if day < days else 0)
            for old in list(messages)[:-_SCROLLBACK]:  # or each look would read the whole month
                del messages[old]
            while clock.time < midnight and (day < days or self._duels):
                await self._step(midnight)
        await world.wait(DAY)

    def _wake_up(self, midnight: float, share: float) -> None:
        for habit in self.habits.values():
            hour = self.rng.uniform(AWAKE.start, AWAKE.stop - 1) - habit.hours_ahead
            wants = self.rng.random() < share
            habit.wants_from = midnight + HOUR * (hour % 24) if wants else None
            habit.asked = False

    async def _step(self, midnight: float) -> None:
        now, looks = self.world.clock.time, self.company.looks_a_day
        for habit in self.habits.values():
            if habit.looks_at <= now:
                usual = len(AWAKE) * HOUR / looks if looks else 40 * MINUTE
                habit.looks_at = now + usual * self.rng.uniform(0.5, 1.5)
                if (kyiv_time(now).hour + habit.hours_ahead) % 24 in AWAKE:
                    await self._look_in(habit)
        if self._has_a_table:
            self._play()
        soonest = min(midnight, *(habit.looks_at for habit in self.habits.values()))
        await self.world.wait(STEP_SECONDS if self._has_a_table else max(1, soonest - now))

    async def _look_in(self, habit: Habit) -> None:
        person, group = habit.person, self.group
        if call := habit.called_to:
            habit.called_to = None
            await self._taps(person, "Зробити хід", call)
        wants = habit.wants_from is not None and habit.wants_from <= self.world.clock.time
        if wants and (lobby := group.lobby):
            await person.taps("Приєднатися", lobby)
        elif wants and not group.board:
            in_sight = [m for m in group.chat.from_bot[-3:] if m.button("Забрати запрошення")]
            theirs = [m for m in in_sight if f"🃏 {person.name} " not in m.text]
            if theirs and await self._taps(person, "Прийняти", theirs[-1]):
                habit.wants_from = None
            elif not habit.asked:
                await self._ask(habit)
        if wants:
            await self.world.wait(STEP_SECONDS)
        if person.id in self.world.telegram.chats:
            await self._play_duels(person.in_private())

    async def _taps(self, person: Any, label: str, message: Message) -> bool:
        """Whether the tap has put the person in a game."""
        answer = await person.taps(label, message)
        if person.led_to:
            await person.follows()
        return bool(person.led_to) or "Ти за столом" in answer

    async def _ask(self, habit: Habit) -> None:
        habit.asked = self._asking = True
        self.tally["asked"] += 1
        await habit.person.says(self.command)
        self._asking, lobby = False, self.group.lobby
        if lobby and lobby.button("Прийняти"):
            self._lobbies.remove(own := lobby.button("Скасувати")["callback_data"].split(":")[1])
            self._asking = True  # so the game that this leads to stands for their /gra
            if await self._taps(habit.person, "Прийняти", lobby):
                habit.wants_from = None
            else:
                self._lobbies.add(own)
            self._asking = False

    async def _play_duels(self, person: Any) -> None:
        chat = person.group.chat
        for message in scripted.duels_awaiting(chat):
            if self.rng.random() >= _TURNS_PASSED_OVER:
                while message in scripted.duels_awaiting(chat):
                    tap = scripted.take_turn(person.member, message, self.rng)
                    await self.world.wait(2 * STEP_SECONDS)
                    if tap.alert:  # they cannot pay
                        break
        if chat.showing("Забрати перемогу"):
            await person.taps("Забрати перемогу")

    def _play(self) -> None:
        lobby, board = self.group.lobby, self.group.board
        for member in self.group.chat.members.values():
            if board and scripted.is_awaited(member, board):
                scripted.take_turn(member, board, self.rng)
            elif lobby and lobby.button("Почати") and scripted.is_seated(member, lobby, "1"):
                member.tap("Почати", lobby)

    def _committed(self, tx: Transaction) -> None:
        if tx.private:
            return
        happened, self._has_a_table = dict(tx.log_lines), tx.group.live is not None
        if tx.live and self._asking and "table opened" in happened:
            self._lobbies.add(tx.live.table.tag)
        if tx.live and "cards dealt" in happened:
            self.tally.update(granted=self._answered(tx, tx.live.table.tag), games=1)
            for person in tx.live.table.people:
                self.habits[person.id].wants_from = None
        if number := happened.pop("duel begun", None):
            self._duels[number] = tx.now, self._answered(tx, "") + self._asking
        for event, number in happened.items():
            if number and event.startswith("duel "):
                began, asked = self._duels.pop(number)
                self.tally.update(duels=1, duel_minutes=round((tx.now - began) / MINUTE))
                if event in ("duel played", "duel decided"):
                    self.tally.update(granted=asked, games=1)
                else:
                    self.tally["out of time"] += 1

    def _answered(self, tx: Transaction, tag: str) -> int:
        """How many /gra the game that has just begun is the answer to."""
        accepted = {tag for tag, why in tx.notes.lapsed.items() if why is Lapse.ACCEPTED}
        answered = self._lobbies & {tag, *accepted}
        self._lobbies -= answered
        return len(answered)

    def _written(self, chat: Chat, message: Message) -> None:
        """Only a new message notifies."""
        if (chat.id, message.id) in self._seen:
            return
        self._seen.add((chat.id, message.id))
        if chat.kind == "private":
            self.private_log.append((chat.id, message.date, message.silent, message.text))
            self.tally["private messages"] += 1
            notified = set() if message.silent else {chat.id}
        else:
            notified = {entity["user"]["id"] for entity in message.entities if "user" in entity}
            self.tally.update(messages=1, mentions=len(notified))
            if call := message.button("Зробити хід"):
                self.group_messages[int(call["callback_data"].split(":")[1])] += 1
        for habit in (self.habits[who] for who in notified):
            if message.button("Зробити хід"):
                habit.called_to = message
            if not self.company.looks_a_day:
                soon = message.date + MINUTE * self.rng.uniform(0, 30)
                habit.looks_at = min(habit.looks_at, soon)


async def month(
    company: Company, game: str, share: float, seed: int, *, invitations: bool, days: int = DAYS
) -> Month:
    clock = FakeClock()
    async with empty_database(None, quick=True) as url, Server(Telegram(clock.now)) as api:
        await migrate(url)
        async with AsyncExitStack() as stack:
            await (world := World(api, clock, url, stack)).boot()
            await (played := Month(world, company, GAMES[game], share, seed)).run(
                invitations=invitations, days=days
            )
        if faults := await audit(url):
            raise SystemExit(faults[0])
    return played


async def compare(name: str, games: list[str]) -> None:
    """Print a row for each kind of game: with invitations off, and then on."""
    company = COMPANIES[name]
    for share, game in product((1 / 2, 1 / 5), games):
        pair = []
        for invitations in (False, True):
            months = [
                await month(company, game, share, seed, invitations=invitations)
                for seed in range(company.seeds)
            ]
            it = sum((each.tally for each in months), Counter[str]())
            per_game = it["messages"] / it["games"] if it["games"] else float("inf")
            mentions = it["mentions"] / company.size / DAYS / company.seeds
            pair.append(
                (it["granted"] / it["asked"], it["games"] / company.seeds, per_game, mentions)
            )
        shapes = ("{:.0%}", "{:.0f}", "{:.1f}", "{:.2f}")
        cells = [f"{x} → {x}".format(off, on) for x, off, on in zip(shapes, *pair, strict=True)]
        print(f"| {name} | 1 day in {1 / share:.0f} | {game} | {' | '.join(cells)} |", flush=True)
        if duels := it["duels"]:
            # Its invitation, which becomes its notice, and its result; the rest are calls.
            most = 2 + max(max(each.group_messages.values(), default=0) for each in months)
            print(
                f"    A duel: {it['duel_minutes'] * MINUTE / DAY / duels:.1f} days, "
                f"{it['private messages'] / duels / 2:.1f} private messages to each player, "
                f"at most {most} in the group; {it['out of time'] / duels:.0%} run out of time"
            )
            require(most <= _MOST_MESSAGES_A_DUEL, f"{name}: a duel adds too many messages")
        if (name, share) == ("family", 1 / 2):
            require(pair[1][0] >= _FAMILYS_AIMS[game], f"too few of the family's /gra: {game}")
            require(game != "blind" or pair[1][2] <= pair[0][2], "invitations add messages")


async def read_a_week(company: Company, game: str) -> None:
    def show(moment: float, who: str, text: str) -> None:
        text = re.sub("(?s)\n(Перебіг партії|Ключ|Відбиток).*", "", text)
        print(f"[{kyiv_time(moment):%a %H:%M}] {who}: {text}\n")

    week = await month(company, game, 1 / 2, 0, invitations=True, days=7)
    for message in week.group.chat.messages.values():
        show(message.date, message.sender["first_name"], message.text)
    print("The first member's private chat, as each message was sent:\n")
    for chat, moment, silent, text in week.private_log:
        if chat == week.group.people[0].id:
            show(moment, "silent" if silent else "with a sound", text)


async def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.month")
    parser.add_argument("--only", choices=COMPANIES)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--read", choices=GAMES, help="print a week of the family's chats")
    options = parser.parse_args()
    if options.read:
        await read_a_week(COMPANIES[options.only or "family"], options.read)
        return
    print("| Chat | Want a game | Game | `/gra` granted | Games | Messages a game | Mentions |")
    for name in [options.only] if options.only else COMPANIES:
        await compare(name, [options.game] if options.game else list(GAMES))
    finish()


if __name__ == "__main__":
    asyncio.run(main())
