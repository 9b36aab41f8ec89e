"""Games in real time, for a bot that runs in a process of its own."""

import asyncio
import random
import re
import time
from contextlib import asynccontextmanager

from gopnichky_bot.sandbox.limits import LIFTED
from gopnichky_bot.sandbox.scripted import ScriptedPlayers
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from tests.simulator.model import shuffled
from tests.support.process import until
from tests.support.world import NAMES, plain

STAKE = 25


@asynccontextmanager
async def sandbox(limits=LIFTED):
    async with Server(Telegram(time.time, limits), backoff=0.1) as api:
        yield api


def new_group(api, players):
    chat = api.telegram.group("Двір")
    chat.bot_status = "member"
    for name in NAMES[:players]:
        chat.member(name)
    return chat


async def play(chat, think=0.01, hold=lambda _: False):
    """One game from /gra to its result, and then everyone's /balans against the published key.

    Nobody taps while `hold(chat)`.
    """
    members = list(chat.members.values())
    scripted = ScriptedPlayers(chat, random.Random(chat.id), think=(0, think))
    scripted.members, scripted.size = members, len(members)
    members[0].say(f"/gra {STAKE}")

    def over():
        if not hold(chat):
            scripted.step(time.time())
        return chat.showing("Реванш")

    await until(over, 150)

    key = re.search("[0-9a-f]{64}", chat.showing("Реванш").text)[0]
    seating = next(m.text for m in chat.from_bot if "Карти роздано" in m.text)
    seated = re.findall(r"^\d\. (\w+)", seating, re.MULTILINE)
    for member in members:
        member.say("/balans")

    def balances():
        replies = plain("\n".join(message.text for message in chat.from_bot))
        found = re.findall(r"💰 (\w+): ([\d ]+) фіш", replies)
        return {name: int(chips.replace(" ", "")) for name, chips in found}

    await until(lambda: len(balances()) == len(members))
    assert balances() == dict(zip(seated, chips_after(key, len(members)), strict=True))


async def play_all(chats, *how, **more):
    async with asyncio.TaskGroup() as games:
        for chat in chats:
            games.create_task(play(chat, *how, **more))


def chips_after(key, players):
    words = "," * (players - 1)
    piles = [shuffled(key, seat + 1, words) for seat in range(players)]
    scores, playing, at_stake = [0] * players, range(players), 0
    for prize in shuffled(key, "prizes", words):
        cards = {seat: piles[seat].pop(0) for seat in playing}
        at_stake += prize
        playing = [seat for seat in cards if cards[seat] == max(cards.values())]
        if len(playing) == 1:
            scores[playing[0]] += at_stake
            playing, at_stake = range(players), 0
    winners = [seat for seat in range(players) if scores[seat] == max(scores)]
    chips = [1000 - STAKE] * players
    for chip in range(STAKE * players):
        chips[winners[chip % len(winners)]] += 1
    return chips
