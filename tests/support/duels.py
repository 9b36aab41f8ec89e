"""Unhurried duels, as their two players go about them."""

import re

from gopnichky_bot.views.text.words import RANK_NAMES

HOUR, DAY = 3600, 24 * 3600


def duel_message(person):
    """The newest message of a duel in this person's private chat."""
    messages = person.group.chat.from_bot
    return next((m for m in reversed(messages) if re.match("[🃏⏰🏁] Дуель: ", m.text)), None)


def labels(message):
    return [[button["text"] for button in row] for row in message.keyboard]


async def met(*people):
    """The people in their private chats, having started the bot."""
    private = [person.in_private() for person in people]
    for person in private:
        await person.says("/start")
    return private


async def begun(host, guest, terms="50"):
    """A duel from a group's invitation, with both at its first round in their private chats."""
    mine, his = await met(host, guest)
    await host.says(f"/gra без поспіху {terms}")
    await guest.taps("Прийняти")
    await guest.follows()
    return mine, his


async def lay(person, card, seconds=4):
    answer = await person.taps(RANK_NAMES[card], duel_message(person))
    await person.group.world.wait(seconds)
    return answer


async def play(one, other, *rounds):
    """Each round is the two players' cards."""
    for cards in rounds:
        for person, card in zip((one, other), cards, strict=True):
            await lay(person, card)


async def resign(person, button="Здатися", sure="Так, здаюся"):
    await person.taps(button, duel_message(person))
    await person.group.world.wait(4)
    answer = await person.taps(sure)
    await person.group.world.wait(8)
    return answer


async def call_off(person):
    return await resign(person, "Скасувати дуель", "Так, скасувати")


async def link_of(person):
    return re.search(r"https://t\.me/\S+", await person.says("/gra з другом"))[0]


async def friends(host, guest):
    """A duel from a link, with both at its first round."""
    mine = host.in_private()
    his = await guest.follows(await link_of(mine))
    await his.taps("Прийняти")
    await host.group.world.wait(4)
    return mine, his
