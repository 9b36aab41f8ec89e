"""The other tests are only as strict as the sandbox is."""

import json

import pytest

from gopnichky_bot.sandbox.errors import ApiError
from gopnichky_bot.sandbox.methods import call
from gopnichky_bot.sandbox.telegram import Telegram
from tests.support.world import FakeClock

JPEG = b"\xff\xd8..."


class Api:
    def __init__(self):
        self.clock = FakeClock()
        self.telegram = Telegram(self.clock.now)
        self.chat = self.group()

    def group(self):
        chat = self.telegram.group("Двір")
        chat.bot_status = "member"
        return chat

    def __call__(self, method="sendMessage", pause=4, **params):
        self.clock.time += pause
        defaults = {"chat_id": self.chat.id, "text": "так", "parse_mode": "HTML"}
        return call(self.telegram, method, defaults | params)


@pytest.fixture
def api():
    return Api()


def keyboard(*data):
    return json.dumps({"inline_keyboard": [[{"text": "x", "callback_data": d} for d in data]]})


@pytest.mark.parametrize(
    ("params", "why"),
    [
        *[({"text": bad}, "can't parse") for bad in ("<b>x", "x</b>", "<p>x</p>", "1 < 2")],
        ({"text": "<b><i>x</b></i>"}, "can't parse"),
        ({"text": "<b> </b>"}, "text is empty"),
        ({"text": "🃏" * 2049}, "too long"),
        ({"text": "<b>x</b>" * 101}, "ENTITIES_TOO_LONG"),
        ({"method": "sendPhoto", "photo": JPEG, "caption": "x" * 1025}, "caption is too long"),
        ({"reply_markup": keyboard("я" * 33)}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard(*"123456789")}, "too long"),
        ({"message_thread_id": 5}, "thread not found"),
        ({"reply_parameters": '{"message_id": 5}'}, "replied not found"),
        ({"chat_id": 5}, "chat not found"),
        ({"method": "editMessageText", "message_id": 5}, "to edit not found"),
        ({"method": "answerCallbackQuery", "text": "x" * 201}, "TOO_LONG"),
        ({"method": "answerCallbackQuery", "callback_query_id": "5"}, "too old"),
        ({"method": "setWebhook", "url": "http://127.0.0.1", "secret_token": "a=b"}, "secret"),
        ({"method": "sendTelepathy"}, "Not Found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_refuses_what_telegram_refuses(api, params, why):
    with pytest.raises(ApiError, match=why):
        api(**params)
    assert api.chat.messages == {}


def test_entities_are_measured_in_utf_16(api):
    sent = api(text="🃏 <b>&lt;Оля&gt;</b>")
    assert sent["text"] == "🃏 <Оля>"
    assert sent["entities"] == [{"type": "bold", "offset": 3, "length": 5}]


def test_an_edit_must_change_something_and_drops_an_omitted_keyboard(api):
    text = api(reply_markup=keyboard("a"))["message_id"]
    photo = api("sendPhoto", photo=JPEG)["message_id"]
    with pytest.raises(ApiError, match="not modified"):
        api("editMessageText", message_id=text, reply_markup=keyboard("a"))
    with pytest.raises(ApiError, match="no text"):
        api("editMessageText", message_id=photo)
    with pytest.raises(ApiError, match="no caption"):
        api("editMessageCaption", message_id=text, caption="ні")
    assert "reply_markup" not in api("editMessageText", message_id=text)


def test_sends_and_edits_share_twenty_a_minute_and_one_a_second(api):
    first = api()["message_id"]
    with pytest.raises(ApiError, match=r"retry after 1$"):
        api(pause=0.5)
    for number in range(19):
        api("editMessageText", pause=0.5 if number == 0 else 1, message_id=first, text=str(number))
    with pytest.raises(ApiError, match="retry after 40"):
        api(pause=1)
    assert api(pause=40)


def test_all_chats_share_thirty_a_second(api):
    for _ in range(30):
        api(pause=0, chat_id=api.group().id)
    with pytest.raises(ApiError, match="retry after 1"):
        api(pause=0)


def test_an_update_stays_until_its_offset_is_passed_and_a_webhook_excludes_polling(api):
    member = api.chat.member("Оля")
    member.say("/gra")
    member.say("not heard in privacy mode")
    [update] = api("getUpdates")
    assert api("getUpdates") == [update]
    assert api("getUpdates", offset=update["update_id"] + 1) == []
    api("setWebhook", url="http://127.0.0.1:1")
    with pytest.raises(ApiError, match="webhook is active"):
        api("getUpdates")
