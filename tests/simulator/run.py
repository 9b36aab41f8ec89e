"""One seed: a few chats play until enough games are over, the faults stop, and all is checked."""

import json
import logging
import random
import re
from contextlib import AsyncExitStack, suppress
from datetime import datetime

from sqlalchemy import text

from gopnichky_bot.admin.copy import copy_all
from gopnichky_bot.app import App
from gopnichky_bot.config.settings import Settings
from gopnichky_bot.sandbox.errors import ApiError
from gopnichky_bot.sandbox.methods import call
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import migrate
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.views.game.answers import REPEATED
from tests.simulator.admins import Admins, is_redirected
from tests.simulator.consents import Consents
from tests.simulator.duels import Duellists
from tests.simulator.experience import Experience
from tests.simulator.faults import Crash, FaultInjector, FlakyRequest, make_flaky
from tests.simulator.members import Members
from tests.simulator.model import Model
from tests.simulator.pages import Pages
from tests.support.postgres import empty_database
from tests.support.world import FakeClock, plain

COLUMNS = ("think_at", "deadline", "duel_at", "write_at")
SMALL_GROUP = -4
LONGEST_RUN = 2 * 24 * 3600
LONGEST_ENDING = 3 * 3600
LONGEST_WAIT = 10 * 24 * 3600  # a duel's seven days, after a last card
# An invitation waits a day to say that it has expired, and may then be deleted.
UNFINISHED_GROUPS = (
    "SELECT id FROM groups WHERE chat_id < 0 "
    "AND (live IS NOT NULL OR write_at > 0 AND outbox NOT LIKE '%notice%' "
    "AND outbox NOT LIKE '%delete_:true%' AND outbox NOT LIKE '%unhurried_:true%')"
)
# A seed starts just before the first moment, and later leaps to just before the second, a Monday.
SUNDAYS = [
    ("2026-03-08T00:00+02", "2026-03-09T00:00+02"),
    ("2026-03-29T03:00+02", "2026-03-30T00:00+03"),  # Kyiv's clocks go forward
    ("2026-10-25T04:00+03", "2026-10-26T00:00+02"),  # and back
]
OUR_OWN_FAULT = re.compile("parse|too.long|empty|INVALID|invalid button|IMAGE|there is no", re.I)


class Bugs(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


class Simulation:
    def __init__(self, seed, url, server, copies):
        self.server, self.copies = server, copies
        self.rng, self.url, self.clock = random.Random(seed), url, FakeClock()
        start, self.monday = (datetime.fromisoformat(at).timestamp() for at in SUNDAYS[seed % 3])
        self.clock.time = start - self.rng.uniform(60, 600)
        self.model, self.bugs = Model(), Bugs()
        self.injector = FaultInjector(self.rng, self.model.count)
        self.experience, self.typed_gifts = Experience(self.model.count), {}
        self.telegram = telegram = Telegram(self.clock.now)
        telegram.on_write = self.note_keys_shown
        chats = [
            telegram.group("Двір"),
            telegram.group("Форум"),
            telegram.group("Мала", SMALL_GROUP, "group"),
        ]
        chats.append(telegram.private(telegram.user("Оля", 8_000_000_001)))
        self.members = [Members(chat, self.rng) for chat in chats]
        chats[1].open_topic("Карти")
        for chat in chats[:3]:
            chat.set_bot_status("member")
        self.wakes = dict.fromkeys(self.members, self.clock.time)
        self.moments, self.handled, self.old_updates = {}, set(), []
        self.keys_shown, self.games_over, self.later = {}, 0, []
        self.documents_read = set()
        self.process, self.observer = AsyncExitStack(), Database(url)
        self.admins, self.pages, self.consents = Admins(self), Pages(self), Consents(self)
        self.duellists = Duellists(self)
        telegram.main_app = "https://pages.example" if seed % 4 != 3 else None

    async def sql(self, statement, **values):
        async with self.observer.connect() as connection:
            return (await connection.execute(text(statement), values)).all()

    async def boot(self):
        loaded, self.injector.loaded = self.injector.loaded, False
        await self.process.aclose()
        settings = Settings(
            bot_token=self.telegram.token,
            database_url=self.url,
            telegram_api_url="http://127.0.0.1:1",
            public_url=self.telegram.main_app,
        )
        line = FlakyRequest(self.telegram, self.clock, self.injector, self.deliver, self.read)
        self.app = App(
            settings, self.clock, request=line, new_key=lambda: self.rng.randbytes(32).hex()
        )
        make_flaky(self.app.database, self.injector)
        self.app.groups.on_commit = self.committed
        await self.process.enter_async_context(self.app.connected())
        self.delivering, self.injector.loaded = False, loaded

    def committed(self, tx):
        self.last = tx
        self.note_moments(tx)
        self.consents.committed(tx)
        self.note_lost_calls(tx)
        self.games_over += "table played" in dict(tx.log_lines)
        if not self.delivering:
            self.injector.crash("after a commit")

    def operated(self, tx):
        self.note_moments(tx)
        self.note_lost_calls(tx)  # a block closes a lobby

    def note_lost_calls(self, tx):
        cut_short = {"table cancelled", "table deserted", "table replaced", "table unseen"}
        for event, number in tx.log_lines:
            with_bots = event == "cards dealt" and tx.live and not tx.live.table.people[1:]
            if with_bots or (event in cut_short and "invitation made" not in dict(tx.log_lines)):
                self.experience.unanswerable(self.telegram.chats.get(tx.chat_id), number, tx.now)

    def note_moments(self, tx):
        self.moments[tx.group_id] = [getattr(tx.group, column) for column in COLUMNS]

    def note_keys_shown(self, chat, message):
        self.duellists.read(chat, message)
        self.consents.read(message)
        for digits in re.findall("[0-9a-f]{64}", message.text):
            self.keys_shown.setdefault(digits, self.clock.time)

    async def read(self, message, *, new):
        try:
            await self.check_message(message, new)
        except Exception as error:  # raised here, the bot would take it for a network error
            self.bugs.records.append(repr(error))

    async def check_message(self, message, new):
        chat_id = message["chat"]["id"]
        if new:
            self.experience.read(self.telegram.chats[chat_id], message)
            self.experience.check_calls(self.telegram.chats[chat_id], message, self.clock.time)
        await self.check_week(message)
        if re.search("💰|пригощає|Найбагатші|📒|ще триває", str(message)):
            rows = await self.sql(
                "SELECT name, balance, live, (SELECT coalesce(sum(stake), 0) FROM duel_seats s "
                "WHERE s.group_id = groups.id AND s.player = accounts.player) AS in_duels "
                "FROM groups LEFT JOIN accounts ON group_id = groups.id WHERE chat_id = :chat",
                chat=chat_id,
            )
            if rows:  # not an edit in a group's former chat
                wallets, in_duels = dict(x[:2] for x in rows), {x.name: x.in_duels for x in rows}
                self.experience.check_figures(message, wallets, rows[0].live, in_duels)

    async def check_week(self, message):
        words = plain(message.get("text") or message.get("caption"))
        chat, weeks = self.telegram.chats[message["chat"]["id"]], self.model.weeks
        query = "SELECT id FROM groups WHERE chat_id = :chat"
        for (group,) in (
            await self.sql(query, chat=chat.id) if re.search("Тиждень|Чемпіон", words) else ()
        ):
            await self.catch_up()
            if "📅 Тиждень" in words and message["chat"]["id"] == chat.id:
                weeks.check_table(group, chat, words, self.clock.time)
            if won := re.search(r"👑 Чемпіони? тижня .* — (.*): (\d+) бал", words):
                weeks.check_crowning(group, chat, won[1], int(won[2]), self.clock.time)

    # Updates

    async def deliver(self):
        updates = [pending.update for pending in self.telegram.pending.values()]
        if len(updates) > 1 and self.injector.say("reorderings", 0.3):
            self.rng.shuffle(updates)
        if updates and self.old_updates and self.injector.say("repeated updates", 0.08):
            updates.append(self.rng.choice(self.old_updates[-30:] + updates))
        for update in updates:
            if self.injector.say("delayed updates", 0.03):
                continue
            with suppress(DatabaseAway):
                await self.handle(update)

    async def handle(self, update):
        if routed := self.app.dispatcher.route(update):
            first_time = update["update_id"] not in self.handled
            self.delivering = True
            try:
                answer = await self.app.dispatcher.handle(routed)
            finally:
                self.delivering = False
            self.handled.add(update["update_id"])
            self.model.count["updates"] += 1
            if first_time:
                await self.tell_the_model(update, answer and {"text": ""} | answer)
            elif answer:
                assert answer["text"] == REPEATED, "a repeated tap was handled again"
            self.injector.crash("after a commit")
            if answer:
                assert ("url" in answer) != (0 < len(answer.get("text", "")) <= 200)
                with suppress(ApiError):
                    call(self.telegram, "answerCallbackQuery", answer)
        self.telegram.pending.pop(update["update_id"], None)
        self.old_updates.append(update)

    async def tell_the_model(self, update, answer):
        if "my_chat_member" in update:  # it may commit nothing, and leave `last` another's
            return
        tx, model = self.last, self.model
        event = update.get("callback_query") or update.get("message") or {}
        player, words = event.get("from", {}).get("id"), event.get("data") or event.get("text", "")
        await self.duellists.follow(tx, player, words, answer)
        if words.startswith(("duel:", "friend", "/start duel_", "/start friend_")):
            return
        if "table opened" in dict(tx.log_lines):
            model.joined[tx.live.table.key].add(player)
        elif answer and (stored := tx.row.live):
            model.tapped(json.loads(stored)["data"]["table"]["key"], player, words, answer["text"])
        chat = self.telegram.chats[tx.chat_id or SMALL_GROUP]
        await self.admins.follow_admins(tx, event, words, answer)
        if tx.group.blocked and words:
            return
        redirected = is_redirected(tx, event)
        self.experience.asked(chat, event, tx.now, redirected=redirected)
        if not (redirected and words):
            await self.consents.follow(tx, event, words, answer)
        if "table opened" in dict(tx.log_lines):
            guests = self.experience.invited.setdefault((chat, tx.live.table.number), set())
            if words.startswith("again:"):
                await self.invite_again(chat, tx, int(words.split(":")[2]))
            elif words.startswith("open:") and words.count(":") == 6:
                guests.add(int(words.rpartition(":")[2]))
            elif "дуель" in words and "reply_to_message" in event:
                guests.add(event["reply_to_message"]["from"]["id"])
        if tx.private or "sender_chat" in event:
            return
        # Until the bot hears of an upgrade, it takes the new chat for another group.
        retiring = chat.former_ids and tx.chat_id == chat.id and not tx.group.former_chat_id
        if (member := chat.members.get(player)) and not retiring:
            await self.catch_up()
            model.weeks.heard(tx.group_id, member, event)
        if redirected:
            return
        if words.partition(":")[0] in ("/bonus", "bonus"):
            self.experience.owed[chat, "Тримай бонус"] += (
                model.bonus(tx.group_id, player, tx.now) and not answer
            )
        elif words.startswith("/perekaz") and tx.now - event["date"] <= 300:
            _, amount, *doubt = words.split()
            if doubt or "reply_to_message" not in event:
                self.typed_gifts[event["chat"]["id"], event["message_id"]] = player, int(amount)
            else:
                await self.gift(chat, player, event["reply_to_message"]["from"], int(amount))
        elif words.startswith("give:") and (name := re.match(r"Готово: (\S+)", answer["text"])):
            # Taken off the list, so that a second use of one offer fails here.
            command = event["message"]["chat"]["id"], int(words.split(":")[1])
            giver, amount = self.typed_gifts.pop(command)
            [receiver] = [m.user for m in chat.members.values() if m.name == name[1]]
            assert giver == player and await self.gift(chat, giver, receiver, amount)
            model.count["gifts by button"] += 1

    async def invite_again(self, chat, tx, past):
        await self.catch_up()
        guests = self.experience.invited.setdefault((chat, tx.live.table.number), set())
        guests.update(self.model.seated[tx.group_id, past])

    async def gift(self, chat, giver, receiver, amount):
        await self.catch_up()
        tx = self.last
        live = tx.row.live and json.loads(tx.row.live)["data"]["table"]
        made = self.model.gift(tx.group_id, giver, receiver["id"], amount, live)
        self.experience.owed[chat, f"{receiver['first_name']} отримує {amount} "] += made
        if made:
            self.experience.remainders.add((amount, self.model.chips[tx.group_id, giver]))
        return made

    async def catch_up(self):
        for row in await self.sql(
            "SELECT group_id, document, at FROM past_tables ORDER BY ordinal"
        ):
            if row.document not in self.documents_read:
                self.documents_read.add(row.document)
                self.model.table_ended(*row)

    # The chats themselves

    def upset(self, chat):
        rng, say = self.rng, self.injector.say
        if chat.bot_status == "member" and say("mutes and kicks", 0.002):
            chat.set_bot_status(rng.choice(["restricted", "kicked"]))
            back = self.clock.time + rng.choice([20, 700])
            self.experience.silences.append((chat, self.clock.time, back))
            self.later.append((back, lambda: chat.set_bot_status("member")))
        if not chat.write_forbidden and say("writes forbidden to all", 0.001):
            chat.write_forbidden, back = True, self.clock.time + rng.choice([20, 700])
            # Nothing tells the bot when that is over, so its next try may be a long way off.
            self.experience.silences.append((chat, self.clock.time, back + 120))
            self.later.append((back, lambda: setattr(chat, "write_forbidden", False)))
        if chat.kind != "private" and say("leavings and returns", 0.02):
            gone = [member for member in chat.members.values() if member.gone]
            if rng.random() < len(gone) / 3:
                rng.choice(gone).come_back()
            else:
                member = rng.choice([m for m in chat.members.values() if not (m.gone or m.admin)])
                member.leave()
                self.model.weeks.left(member)
        if say("members hidden or shown", 0.005):
            chat.members_hidden = not chat.members_hidden
        if chat.kind == "group" and say("replies hidden or shown", 0.02):
            chat.privacy_mode = not chat.privacy_mode
        if chat.from_bot and say("deleted messages", 0.01):
            del chat.messages[rng.choice(chat.from_bot[-3:]).id]
        if chat.topics and say("topics closed or deleted", 0.004):
            topic = rng.choice(list(chat.topics))
            rng.choice([chat.delete_topic, chat.closed_topics.add])(topic)
            chat.open_topic("Нова")
            self.experience.lost_its_thread(chat, self.clock.time)
        if chat.kind == "group" and say("upgrades", 0.01):
            chat.privacy_mode = False
            self.experience.lost_its_thread(chat, self.clock.time)
            for message in chat.upgrade(-1002471352452):
                when = self.clock.time + rng.uniform(0, 12)
                self.later.append((when, lambda message=message: chat.announce(message)))
        if say("pictures forbidden or allowed", 0.005):
            chat.photos_allowed = not chat.photos_allowed
        for old in list(chat.messages)[:-40]:
            if self.clock.time - chat.messages[old].date > 400 or chat.messages[old].text == "бла":
                del chat.messages[old]

    # Time

    async def step(self, *, playing):
        due = [moment for moments in self.moments.values() for moment in moments if moment]
        due += [when for when, _ in self.later] + (list(self.wakes.values()) if playing else [])
        now = self.clock.time = max(self.clock.time, min(due, default=0))
        for entry in [entry for entry in self.later if entry[0] <= now]:
            self.later.remove(entry)
            entry[1]()
        awake = [members for members, wake in self.wakes.items() if playing and wake <= now]
        for members in awake:
            self.upset(members.chat)
            members.act()
            self.wakes[members] = now + self.rng.uniform(1, 8) * (6 if members.nobody_comes else 1)
        await self.admins.operate()
        await self.deal_by_the_old_rule()
        try:
            await self.deliver()
            for members in awake:
                await self.pages.act(members)
            if awake:
                await self.duellists.act()
            put_off = False
            for index, scheduler in enumerate(self.app.schedulers.values()):
                for group_id in sorted(self.moments):
                    if (moment := self.moments[group_id][index]) and moment <= now:
                        before = self.moments[group_id]
                        scheduler.expect(group_id, moment)
                        await scheduler.drain()
                        if self.moments[group_id] is before:
                            await self.look_at_the_database()
                            put_off |= self.moments[group_id][index] == moment
            if put_off:  # as in an outage, which would never end if the clock stood still
                self.clock.time += 0.25
        except Crash:
            await self.restart(now, self.clock.time + self.rng.choice([0, 3, 30, 900]))
        assert not self.bugs.records, self.bugs.records[0]
        for made in self.telegram.calls:
            ours = made.error and made.method != "answerCallbackQuery"
            assert not (ours and OUR_OWN_FAULT.search(str(made.error))), made
        self.telegram.calls.clear()

    async def deal_by_the_old_rule(self):
        """Make a third of the games in «Стратегія» look as if an earlier release had dealt them."""
        fresh = '"rounds":[],"second_tie_burns":true'
        query = "SELECT id, live FROM groups WHERE live LIKE :fresh"
        for group, live in await self.sql(query, fresh=f"%{fresh}%"):
            if int(key := json.loads(live)["data"]["table"]["key"], 16) % 3 == 0:
                self.model.old_rule.add(key)
                async with self.observer.begin() as connection:
                    await connection.execute(
                        text("UPDATE groups SET live = :live WHERE id = :id"),
                        {"live": live.replace(fresh, '"rounds":[]'), "id": group},
                    )

    async def restart(self, down_since, back_at):
        self.clock.time = back_at
        if back_at - down_since > 30:
            self.experience.silences.append((None, down_since, back_at))
        await self.boot()
        await self.look_at_the_database()

    async def move_to_a_copy(self):
        """By way of SQLite, so that Postgres goes there and back."""
        for server in (None, self.server):
            url = await self.copies.enter_async_context(empty_database(server, quick=True))
            await copy_all(self.url, url)
            self.url = url
        await self.observer.close()
        self.observer = Database(self.url)
        await self.restart(self.clock.time, self.clock.time + 3)
        self.model.count["copies in mid-game"] += 1

    async def look_at_the_database(self):
        rows = await self.sql(f"SELECT id, {', '.join(COLUMNS)} FROM groups")
        self.moments = {group_id: moments for group_id, *moments in rows}

    async def run(self, games):
        await self.boot()
        self.injector.loaded, began = True, self.clock.time
        while self.games_over < games:
            assert self.clock.time - began < LONGEST_RUN, "games have stopped finishing"
            if self.games_over >= games / 3 and self.clock.time < self.monday - 3600:
                await self.restart(self.clock.time, self.monday - self.rng.uniform(200, 500))
            await self.step(playing=True)
            if self.games_over >= games / 2 and not self.model.count["copies in mid-game"]:
                playing = """SELECT id FROM groups WHERE live LIKE '%"rounds":[{%'"""
                if await self.sql(playing):
                    await self.move_to_a_copy()
        self.injector.loaded, began = False, self.clock.time
        while self.later or self.telegram.pending or any(map(any, self.moments.values())):
            if (overtime := self.clock.time - began - LONGEST_ENDING) >= 0:
                busy = await self.sql(UNFINISHED_GROUPS)
                assert overtime < LONGEST_WAIT and not busy, "the bot never comes to rest"
            await self.step(playing=False)
        await self.check()

    async def check(self):
        await self.catch_up()
        assert await self.sql("SELECT id FROM groups WHERE live IS NOT NULL") == [], "a table hangs"
        assert await self.sql("SELECT number FROM duels") == [], "a duel hangs"
        [(opened,)] = await self.sql("SELECT sum(tables_opened - set_aside) FROM groups")
        assert opened == len(self.model.ended), "a table vanished"
        accounts = await self.sql("SELECT group_id, code, player, balance FROM accounts")
        assert sum(balance for *_, balance in accounts) == 0, "chips were not conserved"
        wallets = {(group, player): chips for group, _, player, chips in accounts if player}
        assert not any(wallets.pop(owner) for owner in list(wallets) if owner[1] < 0)
        assert all(chips >= 0 for chips in wallets.values()), "a wallet is negative"
        for owner in wallets.keys() | self.model.chips.keys():
            has, should = wallets.get(owner, 1000), self.model.chips[owner]
            assert has == should, f"{owner} has {has} chips, not {should}"
        assert not any(chips for _, code, _, chips in accounts if code.startswith("pot"))
        for key, ended_at in self.model.ended.items():
            assert self.keys_shown.get(key, ended_at) >= ended_at, "a key was shown early"
            assert key in self.keys_shown or key not in self.model.paid, "a payout went unreported"
        predicted = {
            (group, monday.toordinal(), *row)
            for (group, monday), table in self.model.weeks.points.items()
            for row in table.items()
        }
        stored = await self.sql("SELECT group_id, week, player, points FROM weeks")
        assert set(map(tuple, stored)) == predicted, "a week's table is wrong"
        self.experience.check()
        assert await audit(self.url) == []


async def simulate(seed, games, server):
    """Returns counts of what happened. `server` is a Postgres address, or None for SQLite."""
    async with empty_database(server, quick=True) as url, AsyncExitStack() as copies:
        await migrate(url)
        simulation = Simulation(seed, url, server, copies)
        logger = logging.getLogger("gopnichky_bot")
        logger.addHandler(simulation.bugs)
        try:
            await simulation.run(games)
        except Exception as error:
            database = "postgres" if server else "sqlite"
            replay = f"python -m tests.simulator {database} --seed {seed} --games {games}"
            error.add_note(f"Seed {seed} failed. Replay it with: {replay}")
            raise
        finally:
            logger.removeHandler(simulation.bugs)
            await simulation.process.aclose()
            await simulation.observer.close()
    return simulation.model.count
