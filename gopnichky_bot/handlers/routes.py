"""Which handler gets which update.

A handler is an `async def name(update: Update, context: Context) -> Answer` in this package.

To add a command:
1. Add its handler to `SPELLINGS`, with every name that it may be typed by, a Cyrillic one too.
2. Describe it in `COMMANDS` in `views/commands/guide.py`, from which /help and Telegram's menus
   are drawn. The lists beside `COMMANDS` say which menus show it.

To add a button:
1. Draw it in a view, as a `Button` with `data`.
2. Add a pattern that matches the whole of that data to `BUTTONS`. The handler reads the pattern's
   named groups from `context.data`. Two names also mean something to `middleware`: `tag` marks a
   button of a lobby or a board, and `round` marks a card's button.

If the handler needs more than a transaction, such as the sender's rights, add it to `NEEDS` too.

Buttons that are already sent must keep working, so never remove or narrow a pattern.
"""

import re
from collections.abc import Callable, Coroutine
from typing import Any

from telegram import Message, Update
from telegram.ext import (
    BaseHandler,
    CallbackQueryHandler,
    ChatMemberHandler,
    MessageHandler,
    filters,
)

from gopnichky_bot.handlers import (
    chat,
    duels,
    friends,
    gifts,
    invitations,
    moderation,
    practice,
    privacy,
    puzzles,
    settings,
    table,
    wallets,
)
from gopnichky_bot.handlers.context import Answer, Context, Needs

Callback = Callable[[Update, Context], Coroutine[Any, Any, Answer]]
Handler = BaseHandler[Update, Context, Answer]

UPDATE_KINDS = ["message", "callback_query", "my_chat_member", "chat_member"]
_ON_BANS = Needs.ADMIN | Needs.OWNERS_ID
_ON_THE_BOARD = table.lay, table.hand, table.autoplay, practice.hint, practice.resign
_TAKE_A_NUMBER = table.gra, table.turnir, table.perevirka, practice.rozbir
NEEDS: dict[Callback, Needs] = {
    **dict.fromkeys((settings.nalashtuvannya, table.cancel), Needs.ADMIN | Needs.ANY_TOPIC),
    moderation.vyhnaty: _ON_BANS | Needs.ANY_TOPIC | Needs.NUMBER | Needs.PEOPLE,
    moderation.povernuty: _ON_BANS | Needs.ANY_TOPIC | Needs.NUMBER,
    gifts.perekaz: Needs.NUMBER | Needs.PEOPLE,
    **dict.fromkeys((settings.change_rule, moderation.play_out), Needs.ADMIN),
    **dict.fromkeys(_ON_THE_BOARD, Needs.BOARD),
    **dict.fromkeys(_TAKE_A_NUMBER, Needs.NUMBER),
    **dict.fromkeys((privacy.privacy, privacy.own_data), Needs.OWN_DATA | Needs.ANY_TOPIC),
    **dict.fromkeys((duels.lay, duels.resign, duels.claim, duels.again), Needs.DUELS_GROUP),
    friends.accept_link: Needs.FRIENDS_GROUP,
    moderation.choose: _ON_BANS,
    invitations.withdraw: Needs.ADMIN,
    settings.start_afresh: Needs.OWNER,
}

TAG = "(?P<tag>[0-9a-f]{8})"
TERMS = "(?P<mode>blind|strategy):(?P<ace>14|1)"
PAGE = "(?P<page>[0-9]{1,4})"
_ALL_TERMS = f"(?P<stake>[0-9]{{1,10}}):{TERMS}:(?P<places>[28]):(?P<games>[135])"
_RIVAL = "(?::(?P<rival>[1-9][0-9]{0,17}))?"
_BANNED = "(?P<who>[1-9][0-9]{0,17})(?:@(?P<seen>[0-9]{1,12}))?"
_INVITATION = "(?P<invitation>[0-9a-f]{8})"
_DUEL = "(?P<group>[1-9][0-9]{0,17})[:_](?P<number>[0-9]{1,9})[:_](?P<duel>[0-9a-f]{8})"
_ENDING = _DUEL.replace("<duel>", "<past>")
_PUZZLE = "(?P<puzzle>[dxg][0-9]{1,9})"
_TOKEN = "(?P<token>[0-9a-f]{32})"
BUTTONS: dict[str, Callback] = {
    f"lay:{TAG}:(?P<round>[0-9]{{1,2}})(?::(?P<card>[1-9]|1[0-3]))?": table.lay,
    f"hand:{TAG}": table.hand,
    f"duel:{_DUEL}:(?P<played>[0-9]{{1,2}}):(?P<card>[1-9]|1[0-3])": duels.lay,
    f"duel:{_DUEL}:(?P<sure>resign|off)": duels.resign,
    f"duel:{_DUEL}:claim": duels.claim,
    f"duel:{_DUEL}:again": duels.again,
    f"duel:{_DUEL}:show": duels.show,
    f"duel:{_DUEL}:hand": duels.hand,
    f"duel:{_DUEL}:ask": duels.ask_to_resign,
    f"duel:{_DUEL}:review": duels.review,
    "duel:on": duels.play_on,
    "move:(?P<number>[0-9]{1,9}):(?P<duel>[0-9a-f]{8})": duels.go_to_duel,
    "puzzle:daily": puzzles.zadacha,
    "puzzle:more": puzzles.more,
    f"puzzle:{_PUZZLE}:again": puzzles.try_again,
    f"puzzle:{_PUZZLE}:(?P<moves>[0-9]{{1,6}}):(?P<card>[1-9]|1[0-3])": puzzles.lay,
    f"ending:{_ENDING}": puzzles.own_ending,
    "friend": friends.make_link,
    f"friend:{_TOKEN}:show": friends.open_link,
    f"friend:{_TOKEN}:accept": friends.accept_link,
    f"friend:{_TOKEN}:withdraw": friends.withdraw_link,
    f"auto:{TAG}(?::(?P<away>[1-8]{{1,8}}))?": table.autoplay,
    f"join:{TAG}:{TERMS}": table.join,
    f"leave:{TAG}": table.leave,
    f"start:{TAG}": table.start,
    f"cancel:{TAG}": table.cancel,
    f"terms:{TAG}:{TERMS}": table.change_terms,
    f"bot:{TAG}:(?P<seen>[0-7])": table.seat_computer,
    "again:(?P<past>[0-9a-f]{8}):(?P<number>[0-9]{1,9})(?P<series>:series)?": table.again,
    f"more:{TAG}:(?P<seen>[0-2])": table.extend,
    f"decline:{TAG}": table.decline,
    f"next:{TAG}": table.sign_up,
    f"hint:{TAG}": practice.hint,
    "resign:(?P<game>[0-9a-f]{8})(?::(?P<sure>yes|no))?": practice.resign,
    "review:(?P<past>[0-9a-f]{8}):(?P<number>[0-9]{1,9})": practice.rozbir,
    "check:(?P<past>[0-9a-f]{8}):(?P<number>[0-9]{1,9})": practice.checker,
    "rung:(?P<rung>[1-4])": practice.play_rung,
    "ladder": practice.opponents,
    f"accept:{_INVITATION}": invitations.accept,
    f"withdraw:{_INVITATION}": invitations.withdraw,
    f"solo:{_INVITATION}": invitations.play_with_a_bot,
    "how:(?P<mode>blind|strategy)": chat.how_to_play,
    "klych": table.klych,
    "play(?::(?P<stake>[0-9]{1,9}))?": table.play,
    "bonus(?::(?P<owner>[0-9]{1,19}))?": wallets.bonus,
    "stat:(?P<who>[1-9][0-9]{0,17})": wallets.stat,
    f"open:{_ALL_TERMS}{_RIVAL}(?P<unhurried>:slow)?": table.accept_terms,
    "give:(?P<command>[0-9]{1,10}):(?P<choice>[0-9])": gifts.choose_receiver,
    f"top:(?:(?P<view>week|rating):)?{PAGE}": wallets.top,
    f"wallets:{PAGE}": wallets.balans,
    f"history:(?P<owner>[0-9]{{1,19}}):{PAGE}": wallets.istoriya,
    "set:(?P<rule>[a-z_]+):(?P<choice>[A-Za-z0-9]+)": settings.change_rule,
    "menu:(?P<section>main|stakes|game|time|chat)": settings.nalashtuvannya,
    "menu:afresh(?P<asked_at>[0-9]{1,11})?": settings.start_afresh,
    f"ban:{_BANNED}:(?P<term>day|ever|off|[1-9][0-9]{{1,10}})": moderation.choose,
    "finish:(?P<game>[0-9a-f]{8})": moderation.play_out,
    "me:(?P<choice>file|erase|sure|stay|no)": privacy.own_data,
}
SPELLINGS: dict[Callback, str] = {
    table.gra: "gra hra game гра",
    table.turnir: "turnir турнір",
    duels.dueli: "dueli duels дуелі",
    puzzles.zadacha: "zadacha puzzle задача",
    table.klych: "klych клич",
    table.cancel: "skasuvaty cancel скасувати",
    table.slovo: "slovo слово",
    table.perevirka: "perevirka перевірка",
    practice.rozbir: "rozbir розбір",
    wallets.balans: "balans balance баланс",
    wallets.top: "top топ",
    wallets.bonus: "bonus бонус",
    gifts.perekaz: "perekaz переказ",
    wallets.istoriya: "istoriya history історія",
    wallets.stat: "stat stats стат статистика",
    settings.nalashtuvannya: "nalashtuvannya settings налаштування",
    moderation.vyhnaty: "vyhnaty вигнати",
    moderation.povernuty: "povernuty повернути",
    chat.pravyla: "pravyla rules правила",
    chat.start: "start старт",
    chat.help_: "help допомога довідка хелп",
    privacy.privacy: "privacy приватність прайвасі",
}
START_LINKS: dict[str, Callback] = {
    "privacy": privacy.privacy,
    "gra": practice.play_by_link,
    "dueli": duels.dueli,
    f"duel_{_DUEL}": duels.show,
    "zadacha(?:_(?P<day>[0-9]{1,7}))?": puzzles.zadacha,
    f"ending_{_ENDING}": puzzles.own_ending,
    f"friend_{_TOKEN}": friends.open_link,
}
"""What may follow /start in a private chat, where a `t.me/<bot>?start=` link sends it."""
PLAIN_TALK: Handler = MessageHandler(filters.ALL, chat.plain_talk)
"""For an ordinary message that no other handler wants, when it has pushed a board out of sight."""
_COMING_OR_GOING = filters.StatusUpdate.NEW_CHAT_MEMBERS | filters.StatusUpdate.LEFT_CHAT_MEMBER


class _Command(filters.MessageFilter):
    """Matches a command, which unlike Telegram's may be Cyrillic, a caption, or end in a number."""

    def __init__(self, names: list[str], username: str, *, number: bool) -> None:
        super().__init__()
        # After an underscore, a Latin word would be some other bot's command.
        stuck = r"(?:(?:_?[0-9]|_[а-яіїєґ])\w*)?" if number else ""
        pattern = rf"/(?:{'|'.join(names)}){stuck}(?:@{username})?(?![\w@/])"
        self._pattern = re.compile(pattern, re.IGNORECASE)

    def filter(self, message: Message) -> bool:
        if not self._pattern.match(message.text or message.caption or ""):
            return False
        quoting = ("code", "pre", "blockquote", "expandable_blockquote")
        entities = message.entities or message.caption_entities
        return not any(entity.offset == 0 and entity.type in quoting for entity in entities)


def handlers(username: str) -> list[Handler]:
    # Neither editing a command nor forwarding someone else's runs it.
    said = filters.UpdateType.MESSAGE & (~filters.FORWARDED | filters.IS_AUTOMATIC_FORWARD)
    in_private = said & filters.ChatType.PRIVATE

    def command(callback: Callback) -> Handler:
        number = Needs.NUMBER in NEEDS.get(callback, Needs.NOTHING)
        typed = _Command(SPELLINGS[callback].split(), username, number=number)
        return MessageHandler(said & typed, callback)

    return [
        *(CallbackQueryHandler(callback, rf"{data}\Z") for data, callback in BUTTONS.items()),
        CallbackQueryHandler(chat.unknown_button),
        *(
            MessageHandler(in_private & filters.Regex(rf"^/start\S* {value}$"), callback)
            for value, callback in START_LINKS.items()
        ),
        *map(command, SPELLINGS),
        MessageHandler(filters.StatusUpdate.MIGRATE, chat.upgrade),
        MessageHandler(filters.StatusUpdate.WRITE_ACCESS_ALLOWED, chat.allowed_to_write),
        MessageHandler(_COMING_OR_GOING, chat.comings_and_goings),
        ChatMemberHandler(chat.comings_and_goings, ChatMemberHandler.CHAT_MEMBER),
        MessageHandler(in_private & filters.TEXT, chat.help_),
        ChatMemberHandler(chat.membership, ChatMemberHandler.MY_CHAT_MEMBER),
    ]
