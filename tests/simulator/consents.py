"""The terms on which each person may be dealt in while away, with none of the product's code."""

import re
from hashlib import sha256

from tests.simulator.admins import table_in
from tests.simulator.model import people

DAY = 24 * 3600


class Consents:
    def __init__(self, simulation):
        self.sim, self.model, self.count = simulation, simulation.model, simulation.model.count
        self.given = {}
        """By group and host: the lobby that they sat in alone, and until when it stands."""
        self.richest = {}
        """By group and host: their chips when they left their invitation, as far as is known."""
        self.duelling = set()
        """By group, the hosts who have invited to a duel, so that /skasuvaty may mean that."""
        self.told = set()
        """The commitments of the lobbies that said what would become of them."""

    def read(self, message):
        if "лишу запрошення" in message.text:
            self.told.add(re.search("[0-9a-f]{64}", message.text)[0])

    def withdraw(self, group, *hosts):
        """With no hosts, everyone's."""
        for whose in [x for x in self.given if x[0] == group and (x[1] in hosts or not hosts)]:
            del self.given[whose]

    def committed(self, tx):
        happened, before = dict(tx.log_lines), table_in(tx.row.live)
        if "invitation made" in happened:
            [host] = people(before)
            assert sha256(before["key"].encode()).hexdigest() in self.told, "its host was not told"
            if before["terms"]["mode"] == "blind":
                self.given[tx.group_id, host] = before, tx.now + DAY
                self.richest[tx.group_id, host] = self.model.chips[tx.group_id, host]
            else:
                self.duelling.add((tx.group_id, host))
            self.count["invitations"] += 1
        if "wallets reset" in happened or any("upgraded" in event for event in happened):
            self.withdraw(tx.group_id)

    async def follow(self, tx, event, words, answer):
        """After each update, and before the model hears of its tables."""
        group, player, table = tx.group_id, event.get("from", {}).get("id"), table_in(tx.group.live)
        if "invitation posted" in dict(tx.log_lines):
            self.duelling.add((group, player))
        elif "table opened" in dict(tx.log_lines) and table["invited"]:
            await self._accepted(tx, player, words, table)
        elif answer and "запрошення зараз бракує" in answer["text"]:
            self.count["hosts who had spent their chips"] += 1
        elif answer and "Запрошення прийнято" in answer["text"]:
            self.count["guests who came second"] += 1
        elif words == "/skasuvaty" and (
            "table cancelled" in dict(tx.log_lines) or (group, player) in self.duelling
        ):
            pass  # which may have been all that was meant
        elif words == "/skasuvaty" or "left_chat_member" in event:
            self.withdraw(group, player)
        elif answer and answer["text"] == "Запрошення забрано.":
            self.withdraw(group, 0, *self._hosts_of(group, words.partition(":")[2]))
        elif "house rule invitations changed" in dict(tx.log_lines) and words.endswith("False"):
            self.withdraw(group)

    def _hosts_of(self, group, tag):
        return [
            host
            for (where, host), (lobby, _) in self.given.items()
            if where == group and sha256(lobby["key"].encode()).hexdigest().startswith(tag)
        ]

    async def _accepted(self, tx, guest, words, table):
        await self.sim.catch_up()
        group, stake, host = tx.group_id, table["terms"]["stake"], people(table)[0]
        lobby, until = self.given[group, host]
        assert words.startswith("again:") or self._hosts_of(group, words.partition(":")[2]) == [
            host
        ]
        assert tx.now < until and self.sim.admins.bans.get((group, host), 0) <= tx.now
        assert guest == (lobby["challenged"] or {"id": guest})["id"], "it was for someone else"
        assert people(table) == [host, guest] and guest != host
        assert table["terms"] == lobby["terms"] | {"places": 8, "games": 1, "stake": stake}
        assert stake <= min(lobby["terms"]["stake"], self.model.chips[group, host])
        assert 4 * stake <= self.richest[group, host], "too much was staked for them"
        self.count["crossed invitations"] += (group, guest) in self.given
        self.count["stakes cut to a quarter"] += stake < lobby["terms"]["stake"]
        self.model.joined[table["key"]] |= {host, guest}
        self.withdraw(group, host, guest)
        self.count["invitations dealt at once"] += 1
