"""A page that looks like a group chat, and the few routes behind it."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from importlib.resources import files
from urllib.parse import parse_qs, urlsplit

from aiohttp import web

from gopnichky_bot.sandbox.chat import Chat, Member
from gopnichky_bot.sandbox.demo_members import DemoMembers
from gopnichky_bot.sandbox.errors import Json
from gopnichky_bot.sandbox.launch import launch, open_app_button
from gopnichky_bot.sandbox.messages import Message
from gopnichky_bot.sandbox.scripted import ScriptedPlayers
from gopnichky_bot.sandbox.telegram import Telegram

NAMES = ("Оля", "Іван", "Тарас", "Соломія", "Богдан", "Ярина", "Максим", "Зоряна")
ASSETS = {"/": "text/html", "/page.css": "text/css", "/page.js": "text/javascript"}
SHOWN_MESSAGES = 60
ANSWER_POLLS = 250
_POLICY = "default-src 'self'; img-src 'self' data:; frame-src http://127.0.0.1:*"


class Page:
    def __init__(self, telegram: Telegram, pace: float) -> None:
        """`pace` scales how long the other members think."""
        self._telegram = telegram
        self._group = telegram.group("Наш двір")
        self._members = [self._group.member(name, admin=name == NAMES[0]) for name in NAMES]
        self._players = ScriptedPlayers(
            self._group, random.Random(), think=(0.6 * pace, 2.2 * pace)
        )
        self._demo_members = DemoMembers(self._group, self._players)
        self._group.set_bot_status("member")

    def routes(self) -> web.Application:
        application = web.Application(middlewares=[_guard])
        application.add_routes(web.get(path, self._asset) for path in ASSETS)
        application.add_routes(
            [
                web.get("/state", self._state),
                web.get("/photo", self._photo),
                web.post("/say", self._say),
                web.post("/tap", self._tap),
                web.post("/follow", self._follow),
                web.post("/share", self._share),
                web.post("/allow", self._allow),
                web.post("/launch", self._launch),
                web.post("/crowd", self._set_crowd),
            ]
        )
        return application

    async def keep_playing(self) -> None:
        while True:
            self._players.step(self._telegram.now())
            self._demo_members.step(self._telegram.now())
            await asyncio.sleep(0.05)

    async def _asset(self, request: web.Request) -> web.Response:
        source = files(__package__) / "static" / (request.path[1:] or "page.html")
        return web.Response(
            text=source.read_text(encoding="utf-8"),
            content_type=ASSETS[request.path],
            headers={"Content-Security-Policy": _POLICY},
        )

    async def _state(self, request: web.Request) -> web.Response:
        me = self._me(request)
        if not me.chat.messages and me.chat is not self._group:
            me.say("/start")  # as Telegram's own Start button does
        return web.json_response(
            {
                "title": me.chat.title if me.chat is self._group else "Гопнічкі",
                "members": [{"name": m.name, "admin": m.admin} for m in self._members],
                "crowd": self._players.size if self._players.members else 0,
                "messages": [
                    _shown(message, me)
                    for message in [*me.chat.messages.values()][-SHOWN_MESSAGES:]
                ],
            }
        )

    async def _photo(self, request: web.Request) -> web.Response:
        message = _message(self._me(request).chat, request.query["id"])
        if message.file:
            return web.Response(body=message.file, content_type="application/json")
        return web.Response(body=message.photo, content_type="image/jpeg")

    async def _say(self, request: web.Request) -> web.Response:
        me, body = self._me(request), await request.json()
        reply_to = _message(me.chat, body["replyTo"]) if body.get("replyTo") else None
        me.say(str(body["text"])[:4096], reply_to=reply_to)
        return web.json_response({})

    async def _tap(self, request: web.Request) -> web.Response:
        me, body = self._me(request), await request.json()
        tap = me.send_data(str(body["data"]), _message(me.chat, body["id"]))
        for _ in range(ANSWER_POLLS):
            if tap.answer is not None:
                break
            await asyncio.sleep(0.02)
        return web.json_response({"text": tap.answer, "alert": tap.alert, "url": tap.url})

    async def _follow(self, request: web.Request) -> web.Response:
        chat = self._telegram.follow(self._me(request).user, str((await request.json())["url"]))
        return web.json_response({"followed": chat is not None})

    async def _share(self, request: web.Request) -> web.Response:
        """Telegram would ask where to send the link. Here the group is the only such chat."""
        shared = parse_qs(urlsplit((await request.json())["url"]).query)
        self._group.members[self._me(request).id].say(f"{shared['url'][0]}\n{shared['text'][0]}")
        return web.json_response({})

    async def _allow(self, request: web.Request) -> web.Response:
        self._telegram.allow_writing(self._me(request).user)
        return web.json_response({})

    async def _launch(self, request: web.Request) -> web.Response:
        body = await request.json()
        button = body.get("button") or open_app_button(self._telegram)
        address = launch(self._telegram, self._me(request), button, dark=body["dark"])
        return web.json_response({"address": address})

    async def _set_crowd(self, request: web.Request) -> web.Response:
        size, me = int((await request.json())["size"]), self._me(request)
        self._players.size = size
        self._players.members = [m for m in self._members if size and m.id != me.id]
        return web.json_response({})

    def _me(self, request: web.Request) -> Member:
        member = self._members[int(request.query.get("me", 0))]
        if request.query.get("chat") == "private":
            return self._telegram.private(member.user).members[member.id]
        return member


@web.middleware
async def _guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Refuse requests that another site, open in the same browser, could make."""
    if request.url.host not in ("127.0.0.1", "localhost"):
        raise web.HTTPForbidden
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType
    try:
        return await handler(request)
    except (LookupError, ValueError, TypeError, AttributeError):
        raise web.HTTPBadRequest from None


def _message(chat: Chat, message_id: str | int) -> Message:
    return chat.messages[int(message_id)]


def _shown(message: Message, me: Member) -> Json:
    replied = message.reply_to
    return {
        "id": message.id,
        "name": message.sender["first_name"],
        "own": message.sender["id"] == me.id,
        "text": message.text,
        "entities": message.entities,
        "keyboard": message.keyboard,
        "photo": message.photo is not None,
        "file": message.file is not None,
        "quote": replied and {"name": replied.sender["first_name"], "text": replied.text[:60]},
    }
