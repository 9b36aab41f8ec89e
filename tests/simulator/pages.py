"""People who play on the page: its moves and frames, without the socket."""

import json
from contextlib import suppress

from core.refusals import Refusal
from core.seats import Player
from gopnichky_bot.link_tokens import LinkTokens
from gopnichky_bot.sandbox import scripted
from gopnichky_bot.services.play import page
from gopnichky_bot.services.unit_of_work import DuplicateRequest, UnitOfWork
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.views.page.table import Viewer, live_frame
from gopnichky_bot.views.text.names import tidy
from gopnichky_bot.web import moves
from tests.support.pages import hello_of, table_address


class Pages:
    def __init__(self, simulation):
        self.sim, self.rng, self.model = simulation, simulation.rng, simulation.model
        self.link_tokens, self.sent, self.numbered = LinkTokens(simulation.telegram.token), [], 0

    async def act(self, members):
        rng, board = self.rng, scripted.live_board(members.chat)
        if board and board.button("Відкрити стіл") and rng.random() < 0.08:
            hello = hello_of(table_address(self.sim.telegram, members.admin))
            table_ref, share = (
                self.link_tokens.read("table", hello["token"]),
                rng.choice([0.5, 1, 1]),
            )
            members.on_page |= {m.id: table_ref for m in members.everyone if rng.random() < share}
        looks = {}
        for who, table_ref in list(members.on_page.items()):
            if table_ref.group_id not in looks:
                looks[table_ref.group_id] = await self.sim.app.groups.peek(table_ref.group_id)
            member, live = members.chat.members[who], looks[table_ref.group_id].live
            person = Player(who, tidy(member.name))
            if not (live and live.table.tag == table_ref.tag):
                del members.on_page[who]
                if rng.random() < 0.1:
                    await self.send(members.chat, person, table_ref, do="rematch")
            elif not await self._play(members.chat, person, table_ref, live):
                del members.on_page[who]
        if self.sent and self.sim.injector.say("repeated moves", 0.03):
            assert not await self._commit(*rng.choice(self.sent[-20:])), "a move was made twice"

    async def _play(self, chat, person, table_ref, live):
        """False if they close the page, or it dies without a word."""
        frame = live_frame(live, self.sim.app.groups.timing, Viewer(person, "", private=False))
        seat, number, luck = frame["seat"], frame["felt"]["played"] + 1, self.rng.random()
        assert live.table.key not in json.dumps(frame), "a page was shown the key"
        assert frame["pick"] == self.model.cards.get((live.table.key, number, person.id))
        if seat is None or self.sim.injector.say("pages gone silent", 0.02):
            return False
        if luck < 0.02:
            await self._commit(table_ref, lambda tx: page.leave(tx, person, tx.now), None)
            return False
        if luck < 0.1:
            await self.send(
                chat, person, table_ref, do=self.rng.choice(["here", "still", "away", "back"])
            )
        elif seat in frame["waiting"] or ("lay" in frame["can"] and luck < 0.2):
            card = None if frame["blind"] else self.rng.choice(frame["felt"]["seats"][seat]["hand"])
            if await self.send(chat, person, table_ref, do="lay", round=number, card=card):
                table = json.loads(self.sim.last.row.live)["data"]["table"]
                self.model.laid_on_the_page(table, number, person.id, card)
                self.sim.injector.crash("after a commit")
        return True

    async def send(self, chat, person, table_ref, *, unhurried=False, **what):
        sim, self.numbered = self.sim, self.numbered + 1
        move = moves.Move(id=str(self.numbered), tag=table_ref.tag, **what)
        request = (
            table_ref,
            lambda tx: moves.make(tx, move, person, table_ref, unhurried=unhurried),
            move.request_id(person),
        )
        if not await self._commit(*request):
            return False
        self.sent.append(request)
        tx = sim.last
        if move.do == "rematch":
            await sim.duellists.follow(tx, person.id, "", None)
            await sim.consents.follow(tx, {"from": {"id": person.id}}, "again:", None)
        sat_down = tx.live and tx.live.table.seats_player(person) and tx.group.live != tx.row.live
        if move.do == "rematch" and sat_down:
            self.model.joined[tx.live.table.key].add(person.id)
            self.model.count["rematches from the page"] += 1
            event, seated = {"from": {"id": person.id}}, {"text": "Ти за столом"}
            await sim.admins.follow_admins(tx, event, "again:", seated)
            await sim.invite_again(chat, tx, table_ref.number)
        return True

    async def _commit(self, table_ref, use_case, request_id):
        self.sim.delivering = True
        try:
            with suppress(Refusal, DuplicateRequest, DatabaseAway):
                unit_of_work = UnitOfWork(self.sim.app.groups, by_id=True)
                await unit_of_work.run(table_ref.group_id, use_case, request_id=request_id)
                return True
        finally:
            self.sim.delivering = False
        return False
