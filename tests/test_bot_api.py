"""The sandbox is our own work, so aiogram's models of the Bot API check both it and the bot."""

import json

import pytest
from aiogram import methods
from aiogram.types import BufferedInputFile, Update
from pydantic import BaseModel, TypeAdapter

from gopnichky_bot.doctor.sample_messages import try_each_kind
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.runtime.inbound.polling import Poller
from gopnichky_bot.runtime.inbound.webhook import Webhook
from gopnichky_bot.runtime.outbound.profile import Profile
from gopnichky_bot.sandbox.methods import METHODS
from gopnichky_bot.sandbox.telegram import Call, Telegram
from gopnichky_bot.store.db.election import Election
from tests.simulator.run import simulate
from tests.support.marks import on_sqlite

TEXTS = ("text", "caption", "callback_query_id", "secret_token", "url", "parse_mode", "description")


def require_known(value):
    if isinstance(value, BaseModel):
        assert not value.model_extra, f"{type(value).__name__} has no {value.model_extra}"
        value = list(vars(value).values())
    for item in value if isinstance(value, list) else ():
        require_known(item)


def check_call(made):
    method = getattr(methods, made.method[0].upper() + made.method[1:])
    params = {
        name: json.loads(value) if isinstance(value, str) and not name.endswith(TEXTS) else value
        for name, value in made.params.items()
    }
    if made.method == "sendPhoto":
        params["photo"] = BufferedInputFile(b"", "g.jpg")
    if made.method == "sendDocument":
        params["document"] = BufferedInputFile(b"", "g.json")
    require_known(method.model_validate(params))
    if made.error:
        require_known(methods.Response[bool].model_validate(made.error.reply))
    else:
        require_known(TypeAdapter(method.__returning__).validate_python(made.result))


@on_sqlite
async def test_every_call_update_and_reply_is_the_bot_apis(world, group, olya, monkeypatch):
    calls, kinds, deliver = [], set(), Telegram.deliver

    def checking(telegram, update, queue=None):
        require_known(Update.model_validate(update))
        kinds.update(*(body for body in update.values() if isinstance(body, dict)))
        deliver(telegram, update, queue)

    monkeypatch.setattr(Telegram, "deliver", checking)
    monkeypatch.setattr(
        "gopnichky_bot.sandbox.methods.Call", lambda *made: calls.append(Call(*made)) or calls[-1]
    )
    monkeypatch.setattr("gopnichky_bot.runtime.inbound.polling.POLL_SECONDS", 0)
    await simulate(seed=3, games=10, server=None)

    # What the simulator leaves out: the ways in, the menu, the doctor and some shapes of chat.
    app, now = world.app, world.clock.time
    parts = app.bot, app.dispatcher, app.dealer
    await olya.says("/gra", reply_to=group.chat.channel_post("Новина"), photo=b"jpeg")
    group.chat.members_hidden = True
    await group.admin.says("/nalashtuvannya")
    await group.person("Зам", admin=True).says("/nalashtuvannya")
    group.chat.anonymous_admin().say("/top")
    await olya.in_private().says("/privacy")
    await olya.in_private().taps("Мої дані")
    await world.wait(4)
    group.chat.upgrade(-1002471352452)
    group.chat.set_bot_status("restricted")
    group.chat.set_bot_status("member")
    group.chat.windows.clear()
    assert {x.status async for x in try_each_kind(app.bot, group.chat.id, Pace(10**6))} == {"ok"}
    group.chat.direct_messages = True
    await olya.says("/gra")
    await Profile(app.bot, "https://karty.example").step(now)
    for _ in range(2):
        await Webhook(*parts, "http://127.0.0.1:1", "secret").step(now)
    poller = Poller(*parts, Election(app.database))
    await poller.start(drop_webhook=True)
    olya.member.say("/top")
    await poller.step(now)

    for made in calls:
        check_call(made)
    assert {made.method.lower() for made in calls} == METHODS.keys() - {"editmessagecaption"}
    assert {"caption", "reply_to_message", "sender_chat", "data", "new_chat_member"} <= kinds


def test_an_unknown_field_is_noticed():
    keyboard = '{"inline_keyboard": [[{"text": "x", "callback_data": "x", "colour": "red"}]]}'
    made = Call(0, "sendMessage", {"chat_id": "1", "text": "x", "reply_markup": keyboard}, None)
    with pytest.raises(AssertionError, match="colour"):
        check_call(made)
