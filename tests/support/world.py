"""The real bot on a clock that the test winds, with a group of people to talk to it."""

import itertools
import random
import re
from datetime import UTC, datetime

from aiohttp import web
from sqlalchemy import text
from sqlmodel import SQLModel

from gopnichky_bot.app import App
from gopnichky_bot.clock import Clock
from gopnichky_bot.config.settings import Settings
from gopnichky_bot.runtime.listener import listen
from gopnichky_bot.sandbox import scripted
from gopnichky_bot.sandbox.errors import ApiError
from gopnichky_bot.sandbox.methods import call
from tests.support.postgres import free_port

NAMES = ("Оля", "Іван", "Тарас", "Соломія", "Богдан", "Ярина", "Максим", "Зоряна", "Лев", "Ніна")
COMES_WITH_A_GUEST = {"Почати": "start", "Вийти": "leave"}
NEXT_MOMENT = (
    "SELECT min(deadline) AS deadline, min(think_at) AS think_at, min(write_at) AS write_at, "
    "min(duel_at) AS duel_at, (SELECT up_at FROM downtimes) AS up_at FROM groups"
)


class FakeClock(Clock):
    def __init__(self):
        self.time = datetime(2026, 3, 2, 10, tzinfo=UTC).timestamp()

    def now(self):
        return self.time

    async def sleep_until(self, moment):
        self.time = max(self.time, moment)


def plain(words):
    return words.replace("\N{NO-BREAK SPACE}", " ")


def mentioned(message):
    return [e["user"]["first_name"] for e in message.entities if e["type"] == "text_mention"]


class World:
    def __init__(self, api, clock, database_url, stack):
        self.api, self.telegram, self.clock = api, api.telegram, clock
        self.url, self._stack = database_url, stack
        self.keys = []
        """Dealt in order; after them, keys come from a seeded generator."""
        self._rng = random.Random(1)

    async def boot(self, **settings):
        """Another process on the same database, which the world then talks to."""
        telegram = {"bot_token": self.telegram.token, "telegram_api_url": self.api.url}
        settings = Settings(database_url=self.url, **telegram, **settings)
        self.app = App(settings, self.clock, new_key=self._new_key)
        await self._stack.enter_async_context(self.app.connected())
        return self.app

    async def boot_with_pages(self, base="", **settings):
        """Its pages are at `self.address`, and the owner has told @BotFather so."""
        port = free_port()
        self.address = self.telegram.main_app = f"http://127.0.0.1:{port}{base}"
        await self.boot(public_url=self.address, **settings)
        routes = web.Application()
        self.app.site.add_routes(routes)
        self._stack.push_async_callback((await listen(routes, "127.0.0.1", port)).cleanup)
        return self.app

    def _new_key(self):
        return self.keys.pop(0) if self.keys else self._rng.randbytes(32).hex()

    def group(self, title="Двір", **options):
        chat = self.telegram.group(title, **options)
        chat.bot_status = "member"
        return Group(self, chat)

    async def handle(self, update, app=None):
        dispatcher = (app or self.app).dispatcher
        if (routed := dispatcher.route(update)) and (answer := await dispatcher.handle(routed)):
            try:
                call(self.telegram, "answerCallbackQuery", answer)
            except ApiError as error:
                if "too old" not in str(error):
                    raise
        self.telegram.pending.pop(update["update_id"], None)

    async def deliver(self):
        for pending in list(self.telegram.pending.values()):
            await self.handle(pending.update)

    async def wait(self, seconds=0):
        """Let time pass, stopping at each moment when the bot has something to do."""
        await self.deliver()
        end = self.clock.time + seconds
        for _ in range(5000):
            moments = (await self.sql(NEXT_MOMENT))[0]._asdict()
            up_at = moments.pop("up_at")
            soonest = min(filter(None, moments.values()), default=float("inf"))
            step = max(0, min(soonest, end) - self.clock.time)
            self.clock.time = max(self.clock.time, min(soonest, end))
            if up_at and step:  # the bot was serving all the while
                await self.sql("UPDATE downtimes SET up_at = up_at + :step", step=step)
            if soonest > self.clock.time:
                return
            for scheduler in self.app.schedulers.values():
                if moments[scheduler.column] == soonest:
                    await scheduler.step(self.clock.time)
                    await scheduler.drain()
        raise AssertionError("the bot never comes to rest")

    async def sql(self, statement, **values):
        async with self.app.database.begin() as connection:
            rows = await connection.execute(text(statement), values)
            return rows.all() if rows.returns_rows else None

    async def dump(self):
        """Every row of every table, as text."""
        rows = [await self.sql(f"SELECT * FROM {table}") for table in SQLModel.metadata.tables]
        return "\n".join(str(value) for table in rows for row in table for value in row)

    def fail(self, method, error, times=1):
        self.telegram.faults += [(method, error)] * times

    def errors(self, code):
        return [made for made in self.telegram.calls if made.error and made.error.code == code]


class Person:
    def __init__(self, group, member):
        self.group, self.member, self.id, self.name = group, member, member.id, member.name

    async def says(self, words, **options):
        """Returns what the bot posts in the next few seconds."""
        self.last = self.member.say(words, **options)
        await self.group.world.wait(4)
        posted = [m.text for m in self.group.chat.from_bot if m.id > self.last.id]
        return plain("\n\n".join(posted))

    async def taps(self, label, message=None):
        """Returns the private answer. No time passes, not even for a lobby to be redrawn."""
        if label in COMES_WITH_A_GUEST and (lobby := message or self.group.lobby):
            return await self.sends(self.group.data_of(label, lobby), lobby)
        return await self._answer(self.member.tap(label, message))

    async def sends(self, data, message=None, **options):
        message = message or self.group.chat.from_bot[-1]
        return await self._answer(self.member.send_data(data, message, **options))

    async def _answer(self, tap):
        await self.group.world.deliver()
        self.led_to = tap.url
        return plain(tap.answer)

    async def follows(self, url=None):
        """Opens a link to the bot, by default the last tap's, and returns them in private."""
        assert self.group.world.telegram.follow(self.member.user, url or self.led_to)
        await self.group.world.wait(4)
        return self.in_private()

    def in_private(self):
        chat = self.group.world.telegram.private(self.member.user)
        return Person(Group(self.group.world, chat, names=()), chat.members[self.id])


class Group:
    def __init__(self, world, chat, names=NAMES):
        self.world, self.chat = world, chat
        self.people = [self.person(name) for name in names]
        self.admin = self.person("Адмін", admin=True) if names else None

    def person(self, name, user_id=None, admin=False):
        return Person(self, self.chat.member(name, user_id, admin=admin))

    @property
    def lobby(self):
        return self.chat.showing("Приєднатися")

    @property
    def board(self):
        return scripted.live_board(self.chat)

    @property
    def round(self):
        return scripted.round_on(self.board)

    def data_of(self, label, lobby=None):
        """That of a button which the lobby has, or gets once a guest is drawn on it."""
        cancel = (lobby or self.lobby).button("Скасувати")["callback_data"]
        return cancel.replace("cancel", COMES_WITH_A_GUEST[label])

    def state_of(self, name):
        """The sign that ends a player's row on the board."""
        return re.search(rf"(?m){name} · [0-9]+ ?(.?)$", self.board.text)[1]

    @property
    def result(self):
        return self.chat.showing("Реванш")

    async def sets(self, *labels):
        """The admin opens the settings and taps their way through. Returns the last answer."""
        await self.admin.says("/nalashtuvannya")
        self.menu = next(m for m in reversed(self.chat.from_bot) if m.text.count("⚙️"))
        for label in labels:
            answer = await self.admin.taps(label, self.menu)
            await self.world.wait(8)
        return answer

    async def gather(self, players=2, command="/gra", **options):
        host, *rest = self.people[:players]
        await host.says(command, **options)
        for person in rest:
            await person.taps("Приєднатися")

    async def deal(self, players=2, command="/gra", **options):
        await self.gather(players, command, **options)
        if players < 8:
            await self.people[0].taps("Почати")
        await self.world.wait(4)

    async def play(self, rounds=13, apart=None):
        rng = random.Random(2)
        for _ in itertools.takewhile(lambda _: self.board, range(rounds)):
            for member in self.chat.members.values():
                if scripted.is_awaited(member, self.board) and member is not (
                    apart and apart.member
                ):
                    scripted.take_turn(member, self.board, rng)
            await self.world.wait(4)
        if not self.board:
            await self.world.wait(4)

    async def balances(self):
        """Free chips by name, and what is in pots, straight from the database."""
        rows = await self.world.sql(
            "SELECT name, code, balance FROM accounts JOIN groups ON groups.id = group_id "
            "WHERE chat_id = :chat",
            chat=self.chat.id,
        )
        wallets = {name: balance for name, _, balance in rows if name}
        return wallets | {"pot": sum(held for _, code, held in rows if code.startswith("pot"))}

    async def state(self):
        """Everything that a refusal must leave as it was."""
        return [
            await self.world.sql("SELECT live, house_rules FROM groups WHERE tables_opened > 0"),
            await self.world.sql("SELECT * FROM transfers ORDER BY id"),
        ]
