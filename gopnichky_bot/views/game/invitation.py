"""An invitation's message, and the answers to its buttons."""

from dataclasses import replace

from core.invitation import Invitation, Lapse, deals_at_once
from core.seats import Mode
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.services.play.opening import TableTaken
from gopnichky_bot.state.live import Live
from gopnichky_bot.views.game import answers
from gopnichky_bot.views.text.names import safe
from gopnichky_bot.views.text.words import (
    MODE_NAMES,
    day_and_minute,
    folded_line,
    paragraphs,
    priced,
    stake,
    variant,
)

WITHDRAWN = "Запрошення забрано."
STILL_OPEN = "Твоє запрошення лишається. Забрати його: /skasuvaty"
NOW_AN_INVITATION = "Цей стіл уже став запрошенням. Хочеш зіграти — тисни «Прийняти»."
WHILE_WAITING = "Роздаю! Твоє запрошення чинне: якщо його приймуть, перерву цю партію."
LAPSES = {
    Lapse.ACCEPTED: "Запрошення прийнято, карти роздано.",
    Lapse.EXPIRED: "Доба минула, тож запрошення закрито.",
    Lapse.WITHDRAWN: WITHDRAWN,
    Lapse.REPLACED: "Замість цього запрошення є новіше.",
    Lapse.HOST_PLAYED: "Суперник знайшовся за іншим столом, тож запрошення закрито.",
    Lapse.HOST_GONE: "Господар зараз не грає, тож запрошення закрито.",
    Lapse.RIVAL_GONE: "Суперник більше не грає, тож запрошення закрито.",
    Lapse.GROUP_RESET: "Група починає з нуля, тож запрошення закрито.",
    Lapse.GROUP_UPGRADED: "Група стала супергрупою, тож запрошення закрито.",
    Lapse.SWITCHED_OFF: "Запрошення тут вимкнено.",
    Lapse.RESTORED: "Мої дані відновлено з резервної копії, тож запрошення закрито.",
}


def notice(invitation: Invitation) -> Screen:
    host, rival, tag = safe(invitation.host.name), invitation.rival, invitation.tag
    fairness = folded_line("Відбиток ключа", invitation.commitment)
    if why := invitation.lapse:
        heading = f"✉️ <b>{host}</b> · {terms_of(invitation)}"
        onward = " Новий стіл: /gra" if why is Lapse.EXPIRED else ""
        promised = fairness if why is Lapse.ACCEPTED else ""
        return Screen(paragraphs([heading, LAPSES[why] + onward, promised]))
    wants = f"хоче зіграти. Суперник — {safe(rival.name)}" if rival else "шукає суперника"
    if invitation.at_once:
        what_follows = "Партія почнеться одразу, а за того, кого немає, карти покладе бот."
    elif deals_at_once(replace(invitation.terms, stake=0), 0):
        what_follows = "Поки для господаря це велика ставка, я спершу покличу його за стіл."
    else:
        what_follows = "Прийми — і я відкрию стіл та покличу господаря."
    text = paragraphs(
        [
            f"🃏 <b>{host} {wants}</b>",
            f"{terms_of(invitation)} · до {day_and_minute(invitation.until)}",
        ],
        [
            what_follows,
            "Ставку повернуто: візьму її знову перед грою." if invitation.terms.stake else "",
            f"Слово: «{safe(invitation.word)}»" if invitation.word else "",
            fairness,
        ],
    )
    own = solo_button(tag), Button("Забрати запрошення", f"withdraw:{tag}")
    return Screen(text, ((accept_button(invitation),), own))


def terms_of(invitation: Invitation) -> str:
    terms = invitation.ordinary_terms
    return f"{variant(terms)} · {stake(terms)}"


def accept_button(invitation: Invitation, *, named: bool = False) -> Button:
    """A `named` button goes on another message, so it names the host and any unusual terms."""
    terms = invitation.ordinary_terms
    label = priced(f"Прийняти: {invitation.host.name}" if named else "Прийняти", terms.stake)
    if named and variant(terms) != MODE_NAMES[Mode.BLIND]:
        label += f" · {variant(terms)}"
    return Button(label, f"accept:{invitation.tag}", style="success")


def solo_button(tag: str) -> Button:
    return Button("🤖 Зіграти з ботом", f"solo:{tag}")


def accepted(live: Live) -> str:
    words, terms = answers.seated(live.table), live.table.terms
    if not live.accepted or live.table.seats_player(live.accepted.host):
        return words
    host = live.accepted.host
    choices = terms.mode is Mode.STRATEGY or terms.tournament
    why = "Таку гру" if choices else "На велику ставку"
    how = "кличу" if host in live.called else "недавно вже кликав і чекаю"
    return f"{words} {why} без господаря не починаю, тож {how}: {host.name}."


def table_taken(found: TableTaken) -> str:
    table = found.table
    later = "Запрошення почекає: прийми його, коли стіл звільниться."
    if table.game:
        return f"Партія {table.number} ще триває. {later}"
    if found.seated:
        return f"Ти вже за столом. {later}"
    joinable = found.challenged or not table.challenged
    other = f" Або тисни «Приєднатися» там: {variant(table.terms)}, {stake(table.terms)}."
    return f"Зараз відкрито стіл. {later}{other if joinable else ''}"
