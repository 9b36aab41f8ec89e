"""What the bot made of a command that it did not wholly understand, as buttons."""

from core.seats import Terms
from gopnichky_bot.outbox.letters import Button, Screen
from gopnichky_bot.services.refusals import NotUnderstood
from gopnichky_bot.store.notes import GiftOffer
from gopnichky_bot.views.names import plain_member_names, safe
from gopnichky_bot.views.refusals import not_understood, quoted, reason
from gopnichky_bot.views.words import chips_taken, number, spoken, variant


def table(terms: Terms, unread: str, *, private: bool, command: str = "gra") -> Screen:
    stake = f"ставка {number(terms.stake)}" if terms.stake else "без ставки"
    data = f"open:{terms.stake}:{terms.mode}:{terms.ace}:{terms.places}:{terms.games}"
    button = Button(f"🃏 {variant(terms)} · {stake}", data, style="success")
    why = reason(NotUnderstood(command, unread), private=private)
    hint = "Або тисни кнопку, якщо такі умови підходять."
    if terms.duel:
        hint += " Цю дуель зможе прийняти будь-хто."
    return Screen(spoken(f"{why}\n{hint}"), ((button,),))


def gift(offer: GiftOffer, command: int, unread: str) -> Screen:
    if unread.startswith("@") and " " not in unread:
        doubt = f"Не знаю, хто це — {quoted(unread)}. "
    else:
        doubt = f"{not_understood(unread)} " if unread else ""
    buttons = [
        Button(f"💸 {name}", f"give:{command}:{index}")
        for index, name in enumerate(plain_member_names(offer.receivers))
    ]
    text = f"{doubt}Кому переказати {chips_taken(offer.chips)}? Тисни на ім’я, щоб підтвердити."
    return Screen(safe(text), tuple(tuple(buttons[n : n + 2]) for n in range(0, len(buttons), 2)))
