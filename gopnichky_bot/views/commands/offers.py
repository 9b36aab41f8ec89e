"""What the bot made of a command that it did not wholly understand, as buttons."""

from collections.abc import Sequence

from core.seats import Player, Terms
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.services.refusals import NotUnderstood
from gopnichky_bot.state.notes import GiftOffer
from gopnichky_bot.store.rows.ledger import OPENING_CHIPS
from gopnichky_bot.views.refusals import reason, unread_preface
from gopnichky_bot.views.text.lists import in_pairs
from gopnichky_bot.views.text.names import plain_member_names, safe
from gopnichky_bot.views.text.words import as_html, chips_taken, number, priced, stake, variant


def table(terms: Terms, unread: str, *, private: bool, command: str = "gra") -> Screen:
    button = Button(f"🃏 {variant(terms)} · {stake(terms)}", _opening(terms), style="success")
    why = reason(NotUnderstood(command, unread), private=private)
    hint = "Або тисни кнопку, якщо такі умови підходять."
    if terms.duel:
        hint += " Цю дуель зможе прийняти будь-хто."
        hint += f"\nВиклик комусь одному — це {_challenge(terms)} "
        hint += "у відповідь на повідомлення цієї людини."
    return Screen(as_html(f"{why}\n{hint}"), ((button,),))


def duel(terms: Terms, unread: str, rivals: Sequence[Player], host: Player) -> Screen:
    buttons = [
        Button(priced(f"⚔️ {name}", terms.stake), _opening(terms, rival))
        for rival, name in zip(rivals, plain_member_names([*rivals, host]), strict=False)
    ]
    text = (
        f"{unread_preface(unread)}Кого викликати? {variant(terms)} · {stake(terms)}\n"
        f"Якщо цієї людини тут немає, надішли {_challenge(terms)} у відповідь на її повідомлення."
    )
    anyone = Button(priced("🃏 Будь-кого", terms.stake), _opening(terms))
    return Screen(as_html(text), (*in_pairs(buttons), (anyone,)))


def _opening(terms: Terms, rival: Player | None = None) -> str:
    data = f"open:{terms.stake}:{terms.mode}:{terms.ace}:{terms.places}:{terms.games}"
    return data + (f":{rival.id}" if rival else "") + (":slow" if terms.unhurried else "")


def _challenge(terms: Terms) -> str:
    return "/gra без поспіху" if terms.unhurried else "/gra дуель"


def gift(offer: GiftOffer, giver: Player, command: int, unread: str, *, share: bool) -> Screen:
    names = plain_member_names([*offer.receivers, giver])[:-1]
    buttons = [Button(f"💸 {name}", f"give:{command}:{index}") for index, name in enumerate(names)]
    prompt = f"Кому переказати {chips_taken(offer.chips)}? Тисни на ім’я, щоб підтвердити."
    basis = f"Частку рахую від фішок понад стартові {number(OPENING_CHIPS)}. " if share else ""
    text = unread_preface(unread) + basis + prompt
    return Screen(safe(text), in_pairs(buttons))


def statistics(people: Sequence[Player], unread: str) -> Screen:
    buttons = [
        Button(f"📊 {name}", f"stat:{person.id}")
        for person, name in zip(people, plain_member_names(people), strict=True)
    ]
    text = (
        f"{unread_preface(unread)}Чию статистику показати?\n"
        "Якщо цієї людини тут немає, надішли /stat у відповідь на її повідомлення."
    )
    return Screen(as_html(text), in_pairs(buttons))
