"""A connection to Telegram and a database that fail when the `FaultInjector` says so."""

import json
from contextlib import asynccontextmanager

from telegram.error import TimedOut
from telegram.request import BaseRequest

from gopnichky_bot.runtime.outbound.transport import from_telegram
from gopnichky_bot.sandbox.errors import ApiError, too_many_requests
from gopnichky_bot.sandbox.methods import call
from gopnichky_bot.store.db.outages import DatabaseAway


class Crash(BaseException):
    """The process dies: none of its code gets to handle this."""


class FaultInjector:
    def __init__(self, rng, count):
        self.rng, self.count, self.loaded = rng, count, False
        self.unheard_refusals = set()

    def say(self, fault, chance):
        happens = self.loaded and self.rng.random() < chance
        self.count[fault] += happens
        return happens

    def loses_answer(self, chat, method, *, refused):
        """Never to two refused sends running: the bot may count that message as sent."""
        lost = self.say("answers lost", 0.005)
        if method.startswith("send") and not refused:
            self.unheard_refusals.discard(chat)
        elif method.startswith("send") and lost:
            lost = chat not in self.unheard_refusals
            self.unheard_refusals.add(chat)
        return lost

    def crash(self, when, chance=0.0006):
        if self.say(f"crashes {when}", chance):
            raise Crash


class FlakyRequest(BaseRequest):
    read_timeout = 1

    def __init__(self, telegram, clock, injector, meanwhile, read):
        self.clock = clock
        self.telegram, self.injector, self.meanwhile, self.read = (
            telegram,
            injector,
            meanwhile,
            read,
        )

    async def initialize(self): ...

    async def shutdown(self): ...

    async def do_request(self, url, method, request_data=None, **timeouts):
        name, params, injector = (
            url.rpartition("/")[2],
            dict(request_data.json_parameters),
            self.injector,
        )
        params |= {field: file[1] for field, file in request_data.multipart_data.items()}
        injector.crash("before a Telegram call", 0.002)
        if injector.say("error pages", 0.005):
            return from_telegram(injector.rng.choice([403, 404, 502]), b"<html>")
        if injector.loaded:
            self.clock.time += injector.rng.uniform(0.08, 0.3)
        if name.startswith("send") and injector.say("held sends", 0.01):
            self.clock.time += injector.rng.uniform(1, 8)
        try:
            if injector.say("Telegram errors", 0.02):
                raise injector.rng.choice(
                    [too_many_requests(injector.rng.randint(1, 40)), ApiError(502, "")]
                )
            reply = 200, {"ok": True, "result": call(self.telegram, name, params)}
            if name.startswith(("send", "editMessageText")):
                await self.read(reply[1]["result"], new=name.startswith("send"))
        except ApiError as error:
            reply = error.code, error.reply
        injector.crash("after a Telegram call", 0.002)
        if name.startswith(("send", "edit")) and injector.say("writes overtaken by updates", 0.1):
            await self.meanwhile()
        if name.startswith("send") and injector.say("slow answers", 0.01):
            self.clock.time += injector.rng.uniform(9, 29)
        if injector.loses_answer(params.get("chat_id"), name, refused=reply[0] != 200):
            raise TimedOut  # it may have happened, but the bot cannot know
        return reply[0], json.dumps(reply[1]).encode()


def make_flaky(database, injector):
    begin = database.begin

    @asynccontextmanager
    async def flaky(**options):
        async with begin(**options) as connection:
            yield connection
            injector.crash("before a commit")
            if injector.say("database outages", 0.001):
                database.on_outage()
                raise DatabaseAway("the dice say so")

    database.begin = flaky
