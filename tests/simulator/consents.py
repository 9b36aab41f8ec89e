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
            self.given[tx.group_id, host] = before, tx.now + DAY
            self.sim.experience.called_at.pop((self.sim.telegram.chats[tx.chat_id], -host), None)
            self.count["invitations"] += 1
        if "wallets reset" in happened or any("upgraded" in event for event in happened):
            self.withdraw(tx.group_id)

    async def follow(self, tx, event, words, answer):
        """After each update, and before the model hears of its tables."""
        group, player, table = tx.group_id, event.get("from", {}).get("id"), table_in(tx.group.live)
        if words.startswith("accept:") and "table opened" in dict(tx.log_lines):
            await self._accepted(tx, player, words.removeprefix("accept:"), table)
        elif answer and "запрошення зараз бракує" in answer["text"]:
            self.count["hosts who had spent their chips"] += 1
        elif answer and "Запрошення прийнято" in answer["text"]:
            self.count["guests who came second"] += 1
        elif words == "/skasuvaty" and "table cancelled" in dict(tx.log_lines):
            pass  # which may have been all that was meant
        elif words == "/skasuvaty" or "left_chat_member" in event:
            self.withdraw(group, player)
        elif answer and answer["text"] == "Запрошення забрано.":
            self.withdraw(group, self._host_of(group, words.partition(":")[2]))
        elif "house rule invitations changed" in dict(tx.log_lines) and words.endswith("False"):
            self.withdraw(group)

    def _host_of(self, group, tag):
        [host] = [
            host
            for (where, host), (lobby, _) in self.given.items()
            if where == group and sha256(lobby["key"].encode()).hexdigest().startswith(tag)
        ]
        return host

    async def _accepted(self, tx, guest, tag, table):
        await self.sim.catch_up()
        group, was, stake = tx.group_id, table_in(tx.row.live), table["terms"]["stake"]
        lobby, until = self.given[group, host := self._host_of(group, tag)]
        assert (
            tx.now < until
            and guest != host
            and self.sim.admins.bans.get((group, host), 0) <= tx.now
        )
        assert guest == (lobby["challenged"] or {"id": guest})["id"], "it was for someone else"
        assert table["terms"] in (lobby["terms"], lobby["terms"] | {"places": 8})
        assert stake <= self.model.chips[group, host]
        self.count["crossed invitations"] += (group, guest) in self.given
        if not table["game"]:
            assert people(table) == [guest]
            self.sim.experience.answering[self.sim.telegram.chats[tx.chat_id], table["number"]] = (
                host
            )
            self.count["hosts called"] += 1
            return
        at_the_bots_table = was and was["game"] and host in people(was)
        assert people(table) == [host, guest] and table["terms"]["games"] == 1
        assert table["terms"]["mode"] == "blind" or at_the_bots_table, "choices were made for them"
        assert 4 * stake <= self.model.chips[group, host], "too much was staked for them"
        self.model.joined[table["key"]].add(host)
        self.withdraw(group, host, guest)
        self.count["invitations dealt at once"] += 1
