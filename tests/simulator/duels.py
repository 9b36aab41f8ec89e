"""People who play unhurried duels, in their private chats and on the page."""

import json
import re

from core.seats import Player
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.sandbox import scripted
from gopnichky_bot.views.page.duel import duel_frame
from gopnichky_bot.views.page.table import Viewer
from gopnichky_bot.views.text.names import tidy
from tests.simulator.model import RANKS, people

ASIDES = ("Здатися", "Так, здаюся", "Скасувати дуель", "Так, скасувати", "Реванш", "Розбір")
NEVER_STARTS_THE_BOT = 8_000_000_003


class Duellists:
    def __init__(self, simulation):
        self.sim, self.rng, self.model = simulation, simulation.rng, simulation.model.duels
        self.telegram, self.refs = simulation.telegram, {}
        self.users = {m.id: m.user for m in simulation.members[0].chat.members.values()}

    async def follow(self, tx, player, words, answer):
        """After each update, and before the model hears of its tables."""
        said = answer["text"] if answer else ""
        if number := dict(tx.log_lines).get("duel begun"):
            await self._begun(tx, number, player)
        if answer and "url" in answer and player != NEVER_STARTS_THE_BOT:
            self.telegram.follow(self.users[player], answer["url"])
        if not (tapped := re.fullmatch(r"duel:(\d+):(\d+):\w+:(\w+)(?::(\d+))?", words)):
            return
        which = int(tapped[1]), int(tapped[2])
        if said.startswith("Твоя карта: "):
            self.model.laid(*which, player, int(tapped[3]), int(tapped[4]))
        elif said == "Дуель завершено.":
            self.model.open[which].resigned = player

    async def _begun(self, tx, number, guest):
        query = "SELECT document FROM duels WHERE group_id = :group AND number = :number"
        [(document,)] = await self.sim.sql(query, group=tx.group_id, number=number)
        table = json.loads(document)["data"]["duel"]["table"]
        assert people(table)[1] == guest and not (
            tx.house_rules.paused or self.sim.admins.is_paused
        )
        assert self.sim.admins.bans.get((tx.group_id, guest), 0) <= tx.now, "a banned guest"
        self.model.begun(tx.group_id, number, people(table), table["terms"]["stake"])
        state = await self.sim.app.groups.duel_between(
            tx.group_id, *(Player(who, "") for who in people(table))
        )
        self.refs[tx.group_id, number] = TableRef.of(tx.group_id, state.duel.table)
        self.sim.model.count["duels between friends"] += tx.of_friends

    def read(self, chat, message):
        """A face-down card must not show, not even by leaving its owner's hand."""
        if hand := re.search(r"(?s)раунд (\d+) із 13.*У суперника: ([^\n]*)", message.text):
            assert len(hand[2].split()) == 14 - int(hand[1]), message.text
        if re.match("[🃏⏰] Дуель: ", message.text) and "Твій хід" in message.text:
            assert "Твоя карта" not in message.text and chat.kind == "private"

    async def act(self):
        rng = self.rng
        if self.model.open and rng.random() < 0.6:
            which = rng.choice(sorted(self.model.open))
            for player in self.model.open[which].people:  # often both at once
                if self._has_walked_away(which, player) or rng.random() < 0.3:
                    continue
                if player == NEVER_STARTS_THE_BOT or rng.random() < 0.25:
                    await self._on_the_page(which, player)
                else:
                    self._in_the_chat(which, player)
        if rng.random() < 0.03:
            self._anything(rng.choice([*self.users.keys() - {NEVER_STARTS_THE_BOT}]))

    def _has_walked_away(self, which, player):
        """Some duels are left to run out: by both at the start, or by one in the third round."""
        known = self.model.open[which]
        leaves_later = (
            which[1] % 3 == 1 and player == known.people[0] and (2, player) in known.cards
        )
        return which[1] % 7 == 0 or leaves_later

    def _in_the_chat(self, which, player):
        ref, chat = self.refs[which], self.telegram.chats.get(player)
        own = [m for m in chat.from_bot if ref.tag in str(m.keyboard[-2:])] if chat else []
        if boards := [m for m in own if m.button("Здатися") or m.button("Скасувати дуель")]:
            if boards[-1] in scripted.duels_awaiting(chat) or self.rng.random() < 0.1:
                scripted.take_turn(chat.members[player], boards[-1], self.rng)
        else:
            value = f"duel_{ref.group_id}_{ref.number}_{ref.tag}"
            self.telegram.private(self.users[player]).members[player].say(f"/start {value}")

    def _anything(self, player):
        chat = self.telegram.private(self.users[player])
        if self.rng.random() < 0.2:
            chat.members[player].say("/gra з другом")
        for message in chat.from_bot[-2:]:
            if link := re.search(r"https://t.me/\S+friend_\w+", message.text):
                friend = self.rng.choice([*self.users.keys() - {NEVER_STARTS_THE_BOT}])
                theirs = self.telegram.private(self.users[friend])
                theirs.members[friend].send_data(f"friend:{link[0][-32:]}:accept", message)
            for label in ASIDES:
                if message.button(label) and "Дуель" in message.text:
                    chat.members[player].tap(label, message)

    async def _on_the_page(self, which, player):
        sim, ref = self.sim, self.refs[which]
        if not (found := await sim.app.groups.duel(ref)):
            return
        person, known = (
            Player(player, tidy(self.users[player]["first_name"])),
            self.model.open[which],
        )
        viewer = Viewer(person, "", private=False)
        frame = duel_frame(found[0], viewer, ref.group_id, found[1], sim.clock.time)
        number = frame["felt"]["played"] + 1
        assert found[0].duel.table.key not in json.dumps(frame), "a page was shown the key"
        assert frame["pick"] == known.cards.get((number, player))
        assert all(len(seat["hand"]) == len(RANKS) + 1 - number for seat in frame["felt"]["seats"])
        card = self.rng.choice(frame["felt"]["seats"][frame["seat"]]["hand"])
        move = {"do": "lay", "round": number, "card": card}
        if await sim.pages.send(None, person, ref, unhurried=True, **move):
            self.model.laid(*which, player, number, card)
            sim.model.count["duels' cards laid on the page"] += 1
            sim.injector.crash("after a commit", 0.01)
