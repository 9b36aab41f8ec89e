"""What admins and the operator do, and what it must mean for the model."""

import json
import re

from sqlmodel import SQLModel

from gopnichky_bot.admin import people, switches
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import GroupState
from tests.simulator.members import ERASABLE

ADMINS_WORDS = ("/vyhnaty", "/povernuty", "/skasuvaty", "/nalashtuvannya")
ADMINS_BUTTONS = ("ban:", "finish:", "set:", "menu:", "cancel:")


def table_in(stored):
    return stored and json.loads(stored)["data"]["table"]


def is_redirected(tx, event):
    """A command outside the one topic and the open table's, which gets only a link."""
    topic, words = tx.house_rules.only_topic, event.get("text", "")
    here = event["message_thread_id"] if event.get("is_topic_message") else 1
    board = GroupState(tx.row).outbox.board
    at_the_table = board and here in (board.thread, board.topic or 1)
    kept_out = topic and topic != here and event.get("chat", {}).get("is_forum")
    return bool(kept_out) and not (at_the_table or words.startswith((*ADMINS_WORDS, "/privacy")))


class Admins:
    def __init__(self, simulation):
        self.sim, self.model, self.count = simulation, simulation.model, simulation.model.count
        self.bans, self.undoings = {}, []

    async def follow_admins(self, tx, event, words, answer):
        """After each update."""
        happened, before, now = dict(tx.log_lines), table_in(tx.row.live), tx.now
        player = event.get("from", {}).get("id")
        if "table opened" in happened or (answer and "Ти за столом" in answer["text"]):
            assert self.bans.get((tx.group_id, player), 0) <= now, "a banned person sat down"
        if "table opened" in happened:
            assert not (tx.house_rules.paused or tx.group.blocked or self.is_paused), "in a pause"
        if not words.startswith((*ADMINS_WORDS, *ADMINS_BUTTONS)):
            return
        if before and before["game"] and before["terms"]["stake"]:
            after = table_in(tx.group.live)
            assert after and all(after[part] == before[part] for part in ("game", "seats", "laid"))
            self.count["admins' tries at a staked game"] += 1
        moderated = happened.keys() & {"player banned", "player pardoned", "wallets reset"}
        if not (moderated or "table played" in happened):
            return
        assert player == self.sim.members[0].admin.id or "sender_chat" in event, "not an admin"
        self.count.update(moderated or ["games played out"])
        if "wallets reset" in moderated:
            assert not before, "a reset under a live table"
            await self.sim.catch_up()
            self.model.start_afresh(tx.group_id)
        elif moderated:
            tapped = re.match(r"ban:(\d+)", words)
            whom = int(tapped[1]) if tapped else event["reply_to_message"]["from"]["id"]
            term = float("inf") if re.search("ever|назавжди", words) else 24 * 3600
            self.bans[tx.group_id, whom] = now + term if "player banned" in moderated else 0
            self.model.weeks.ever_left.add((self.sim.telegram.chats.get(tx.chat_id), whom))
            if "player banned" in moderated and before and not before["game"]:
                self.model.joined[before["key"]].discard(whom)

    @property
    def is_paused(self):
        return any(undo is switches.resume for _, undo, *_ in self.undoings)

    async def operate(self):
        """Between steps, on a connection of its own, as the command line would."""
        sim, say = self.sim, self.sim.injector.say
        groups, now = Groups(sim.observer, sim.app.groups.timing, sim.clock), sim.clock.time
        groups.on_commit = sim.operated
        for undoing in [x for x in self.undoings if x[0] <= now or not sim.injector.loaded]:
            self.undoings.remove(undoing)
            await undoing[1](groups, *undoing[2:])
        if not self.undoings and say("pauses", 0.0005):
            await switches.pause(groups, "<скоро>")
            self.undoings.append((now + 30, switches.resume))
        if say("corrections and blocks", 0.004) and (wallets := await self._wallets()):
            group, chat, player, free = sim.rng.choice(wallets)
            if not self.undoings and sim.rng.random() < 0.3:
                await switches.block(groups, chat)
                self.undoings.append((now + 60, switches.unblock, chat))
            elif by := sim.rng.randint(-free, 500):
                await sim.catch_up()
                await people.adjust(groups, chat, player, by, "<так треба>")
                self.model.chips[group, player] += by
        if sim.consents.given and say("hosts made poor", 0.004):
            await self._empty_a_hosts_wallet(groups)
        if say("erasures tried", 0.004):
            await self._erase(groups)

    async def _empty_a_hosts_wallet(self, groups):
        """A game with anyone would end their invitation, so chips seldom go by themselves."""
        await self.sim.catch_up()
        for group, chat, player, free in await self._wallets():
            if free and (group, player) in self.sim.consents.given:
                await people.adjust(groups, chat, player, -free, "борг")
                self.model.chips[group, player] -= free
                return

    async def _wallets(self):
        return await self.sim.sql(
            "SELECT group_id, chat_id, player, balance FROM accounts JOIN groups ON id = group_id "
            "WHERE player > 0 AND chat_id IS NOT NULL ORDER BY group_id, player"
        )

    async def _erase(self, groups):
        """Only while no reply waits, since those about her would be dropped."""
        sim, (player, name) = self.sim, ERASABLE
        if await sim.sql("""SELECT id FROM groups WHERE outbox LIKE '%"asker"%'"""):
            return
        await sim.catch_up()
        try:
            await people.erase(groups, player)
        except CannotRun:  # she is at a table, or has not been seen since the last time
            return
        self.model.duels.erasing = player
        await sim.catch_up()
        self.model.duels.erasing = None
        tables = [await sim.sql(f"SELECT * FROM {table}") for table in SQLModel.metadata.tables]
        rows = [tuple(row) for table in tables for row in table]  # a Row prints only its ends
        banned = {
            x[0] for x, until in self.bans.items() if x[1] == player and until > sim.clock.time
        }
        kept = [row for row in rows if row[1:3] == (player, "")]
        assert {row[0] for row in kept} == banned, "an erasure lifted a ban, or kept an old one"
        rows = [row for row in rows if row not in kept]
        assert name not in str(rows) and str(player) not in str(rows), "an erasure left a trace"
        newest = "SELECT group_id, min(player) FROM absences WHERE player < 0 GROUP BY group_id"
        self.model.erased(player, dict(map(tuple, await sim.sql(newest))))
        sim.experience.called_at.clear()
        self.count["erasures"] += 1
