"""The home screen's requests. Launch data comes in a header, since hosts log URLs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Literal

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from telegram import Bot

from core.ladder import Rung
from core.refusals import Refusal
from core.seats import Player
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.services.duels import friends
from gopnichky_bot.services.play import page
from gopnichky_bot.services.queries import duels, home
from gopnichky_bot.services.refusals import NoMissedWin
from gopnichky_bot.services.solo import progress, puzzles
from gopnichky_bot.services.unit_of_work import UnitOfWork
from gopnichky_bot.state.puzzles import OpenPuzzle
from gopnichky_bot.store.home import Home
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.views.commands.duels import WITHDRAWN
from gopnichky_bot.views.commands.progress import lines as progress_lines
from gopnichky_bot.views.page import home as screen
from gopnichky_bot.views.page.felt import Json
from gopnichky_bot.views.page.labels import for_the_page
from gopnichky_bot.views.page.puzzle import frames as puzzle_frames
from gopnichky_bot.views.refusals import reason
from gopnichky_bot.web.connection import Shared
from gopnichky_bot.web.signin import NotSignedIn, sign_in

_NO_GROUP = 0  # for the rate limiter, which counts by group and person


class _Query(BaseModel):
    page: int = Field(default=0, ge=0)
    rung: Rung | None = None
    link: str = ""
    do: Literal["daily", "another", "ending", "again", "lay"] = "daily"
    name: str = ""
    moves: int = 0
    card: int = 0
    replay: str = ""


class HomeRoutes:
    def __init__(self, shared: Shared, bot: Bot) -> None:
        self._shared = shared
        self._bot = bot
        self._unit_of_work = UnitOfWork(shared.groups, permit=self._permit)

    async def overview(self, request: web.Request) -> web.Response:
        person, query = self._read(request)
        async with self._home_of(person) as stored:
            found = await home.overview(stored, person, query.page, self._shared.groups.clock.now())
        return _answer(screen.home(found, person, self._shared.link_tokens, self._bot.username))

    async def tables(self, request: web.Request) -> web.Response:
        person, _ = self._read(request)
        async with self._home_of(person) as stored:
            found = await home.tables_of(stored, person)
            in_play = await duels.in_play(stored, person, self._shared.groups.clock.now())
        return _answer(screen.tables(found, in_play, person, self._shared.link_tokens))

    async def play(self, request: web.Request) -> web.Response:
        person, query = self._read(request)
        shared = self._shared

        async def deal(tx: Transaction) -> Json:
            table = await page.play_solo(tx, person, query.rung, shared.new_key)
            return {"token": shared.link_tokens.token("table", TableRef.of(tx.group_id, table))}

        return await self._in_own_chat(person, deal)

    async def make_link(self, request: web.Request) -> web.Response:
        person, _ = self._read(request)

        async def make(tx: Transaction) -> Json:
            link = await friends.make_link(tx, person)
            return {"link": screen.friend_link(link, self._bot.username)}

        return await self._in_own_chat(person, make)

    async def withdraw_link(self, request: web.Request) -> web.Response:
        person, query = self._read(request)

        async def withdraw(tx: Transaction) -> Json:
            own = await tx.friend_links.of(person.id)
            named = (it.token for it in own if it.token[: screen.LINK_ID_LENGTH] == query.link)
            await friends.withdraw_link(tx, person, next(named, ""))
            return {"words": WITHDRAWN.text}

        return await self._in_own_chat(person, withdraw)

    async def puzzle(self, request: web.Request) -> web.Response:
        person, query = self._read(request)

        async def play(tx: Transaction) -> Json:
            opened = await self._puzzle_after(tx, person, query)
            book, today = await puzzles.book_of(tx, person), kyiv_day(tx.now).toordinal()
            return {"frames": puzzle_frames(opened, book, today, self._bot.username)}

        return await self._in_own_chat(person, play)

    async def _puzzle_after(self, tx: Transaction, person: Player, query: _Query) -> OpenPuzzle:
        match query.do:
            case "daily":
                return await puzzles.daily(tx, person)
            case "another":
                return await puzzles.extra(tx, person)
            case "again":
                return await puzzles.try_again(tx, person, query.name)
            case "lay":
                return await puzzles.lay(tx, person, query.name, query.moves, query.card)
            case "ending":
                if not (ref := self._shared.link_tokens.read("replay", query.replay)):
                    raise NoMissedWin
                return await puzzles.own_ending(tx, person, ref)

    async def count_progress(self, request: web.Request) -> web.Response:
        person, _ = self._read(request)

        async def count(tx: Transaction) -> Json:
            await progress.catch_up(tx)
            return {"progress": progress_lines(tx.notes, kyiv_day(tx.now).toordinal())}

        return await self._in_own_chat(person, count)

    async def _in_own_chat(
        self, person: Player, use_case: Callable[[Transaction], Awaitable[Json]]
    ) -> web.Response:
        """Commit on the person's private chat, and answer with the result or a refusal's words."""
        try:
            return _answer(await asyncio.shield(self._unit_of_work.run(person.id, use_case)))
        except Refusal as refusal:
            return _answer({"words": for_the_page(reason(refusal, private=True))})

    def _read(self, request: web.Request) -> tuple[Player, _Query]:
        init_data = request.headers.get("X-Launch-Data", "")
        now = self._shared.groups.clock.now()
        try:
            person = sign_in(init_data, self._bot.token, now).person
            query = _Query.model_validate(dict(request.query))
        except NotSignedIn:
            raise web.HTTPForbidden from None
        except ValidationError:
            raise web.HTTPBadRequest from None
        if not self._shared.rate_limiter.admits(_NO_GROUP, person.id, command=False):
            raise web.HTTPTooManyRequests
        return person, query

    @asynccontextmanager
    async def _home_of(self, person: Player) -> AsyncIterator[Home]:
        async with self._permit(), self._shared.groups.database.connect() as connection:
            yield Home(connection, person.id)

    @asynccontextmanager
    async def _permit(self) -> AsyncIterator[None]:
        feeds = self._shared.feeds
        async with feeds.background_slots, feeds.permit():
            yield


def _answer(value: object) -> web.Response:
    return web.json_response(body=to_json(value), headers={"Cache-Control": "no-store"})
