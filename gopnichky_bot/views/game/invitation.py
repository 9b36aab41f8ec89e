"""An invitation's message, and the answers to its buttons."""

from core.invitation import Invitation, Lapse
from core.seats import Mode, Terms
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.services.play.opening import TableTaken
from gopnichky_bot.state.live import Promise
from gopnichky_bot.views.text.names import member_names, mention, name_beside, safe, shown_name
from gopnichky_bot.views.text.words import (
    MODE_NAMES,
    chips_taken,
    folded_line,
    number,
    paragraphs,
    priced,
    stake,
    until,
    variant,
)

WITHDRAWN = "Запрошення забрано."
STILL_OPEN = "Твоє запрошення лишається. Забрати його: /skasuvaty"
NOW_AN_INVITATION = "Цей стіл уже став запрошенням. Хочеш зіграти — тисни «Прийняти»."
ANOTHER_IS_OPEN = "У тебе є ще одне. Забрати і його: /skasuvaty"
LAPSES = {
    Lapse.ACCEPTED: "Запрошення прийнято, карти роздано.",
    Lapse.EXPIRED: "Час минув, тож запрошення закрито.",
    Lapse.WITHDRAWN: WITHDRAWN,
    Lapse.REPLACED: "Замість цього запрошення є новіше.",
    Lapse.HOST_PLAYED: "Суперник знайшовся за іншим столом, тож запрошення закрито.",
    Lapse.HOST_GONE: "Господар зараз не грає, тож запрошення закрито.",
    Lapse.RIVAL_GONE: "Суперник більше не грає, тож запрошення закрито.",
    Lapse.GROUP_RESET: "Група починає з нуля, тож запрошення закрито.",
    Lapse.GROUP_UPGRADED: "Група стала супергрупою, тож запрошення закрито.",
    Lapse.SWITCHED_OFF: "Запрошення тут вимкнено.",
    Lapse.RESTORED: "Бота відновлено з резервної копії, тож запрошення закрито.",
    Lapse.DECLINED: "Виклик відхилено.",
    Lapse.OUTDATED: "Я оновився й більше не кличу господаря за стіл, тож запрошення закрито.",
}


def notice(invitation: Invitation) -> Screen:
    host, rival, tag = safe(shown_name(invitation.host)), invitation.rival, invitation.tag
    fairness = folded_line("Відбиток ключа", invitation.commitment)
    if why := invitation.lapse:
        heading = f"✉️ <b>{host}</b> · {terms_of(invitation)}"
        onward = " Новий стіл: /gra" if why in (Lapse.EXPIRED, Lapse.OUTDATED) else ""
        promised = fairness if why is Lapse.ACCEPTED else ""
        return Screen(paragraphs([heading, LAPSES[why] + onward, promised]))
    wants = "шукає суперника"
    if rival:
        host, rival_name = member_names([invitation.host, rival])
        wants = f"хоче зіграти. Суперник — {mention(rival, rival_name)}"
    if invitation.terms.unhurried:
        what_follows = "«Стратегія» в особистому чаті зі мною: кожен ходить, коли має час."
    else:
        what_follows = "Партія почнеться одразу, а за того, кого немає, карти покладе бот."
    text = paragraphs(
        [f"🃏 <b>{host} {wants}</b>", f"{terms_of(invitation)} · {until(invitation.until)}"],
        [
            what_follows,
            "Ставку спишу, коли почнеться гра." if invitation.terms.stake else "",
            f"Слово: «{safe(invitation.word)}»" if invitation.word else "",
            fairness,
        ],
    )
    decline = (Button("Відмовитися", f"decline:{tag}"),) if rival else ()
    own = solo_button(tag), Button("Забрати запрошення", f"withdraw:{tag}")
    return Screen(text, ((accept_button(invitation), *decline), own))


def terms_of(invitation: Invitation) -> str:
    return f"{variant(invitation.terms)} · {stake(invitation.terms)}"


def posted(invitation: Invitation) -> str:
    """Plain text, for its host."""
    return f"Твоє запрошення чекає в групі {until(invitation.until)}. Забрати його: /skasuvaty"


def left_in_the_chat(invitation: Invitation) -> str:
    """Plain text, for a host who may not be looking at the chat."""
    if invitation.terms.unhurried:
        what_follows = "почнеться дуель без поспіху, і я тобі напишу"
    else:
        at_risk = f", і можна програти {chips_taken(invitation.terms.stake)}"
        what_follows = f"зіграю за тебе{at_risk if invitation.terms.stake else ''}"
    return (
        f"Ніхто не підсів, тож у чаті лишилося запрошення {until(invitation.until)}. "
        f"Коли його приймуть, {what_follows}."
    )


def while_waiting(invitation: Invitation) -> str:
    interrupts = "" if invitation.terms.unhurried else ": якщо його приймуть, перерву цю партію"
    return f"Роздаю! Твоє запрошення чинне{interrupts}."


def promised(promise: Promise, lobby: Terms) -> tuple[str, str]:
    """What a lone lobby will leave, and what accepting that will do. Both are plain text."""
    terms = promise.terms(lobby)
    accepted = "Коли його приймуть"
    if promise.rival:
        accepted = f"Коли його прийме {name_beside(promise.rival, promise.host)}"
    one_game = " на одну партію" if lobby.tournament else ""
    if terms.unhurried:
        return "лишу запрошення на три дні", f"{accepted}, почнеться дуель без поспіху{one_game}."
    lowered = f" зі ставкою {number(terms.stake)}: це чверть твоїх фішок"
    return (
        f"лишу запрошення на добу{one_game}",
        f"{accepted}, зіграю за тебе{lowered if terms.stake < lobby.stake else ''}.",
    )


def accept_button(invitation: Invitation, *, named: bool = False) -> Button:
    """A `named` button goes on another message, so it names the host and any unusual terms."""
    terms = invitation.terms
    label = priced(f"Прийняти: {shown_name(invitation.host)}" if named else "Прийняти", terms.stake)
    if named and variant(terms) != MODE_NAMES[Mode.BLIND]:
        label += f" · {variant(terms)}"
    return Button(label, f"accept:{invitation.tag}", style="success")


def solo_button(tag: str) -> Button:
    return Button("🤖 Зіграти з ботом", f"solo:{tag}")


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
