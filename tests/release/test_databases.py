"""Databases as a release wrote them, with the chats that it left behind."""

import json
import re
import sqlite3
from contextlib import closing
from hashlib import sha256

import asyncpg
import pytest

from core.seats import Player
from gopnichky_bot.admin import people
from gopnichky_bot.services.play import page, rounds
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.migrations import migrate
from tests.support.release import PINS, RELEASES
from tests.support.tables import plays
from tests.support.world import Group, mentioned, plain

first, second, third = (pytest.mark.parametrize("release", [release]) for release in RELEASES)


@pytest.fixture
def template():
    return None


@pytest.fixture
async def empty_url(empty_url, release):
    """So that `world` plays on the released database, and audits it at the end."""
    if empty_url.startswith("sqlite"):
        with closing(sqlite3.connect(empty_url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((PINS / release / "sqlite.sql").read_text(encoding="utf-8"))
    else:
        connection = await asyncpg.connect(empty_url)
        await connection.execute((PINS / release / "postgres.sql").read_text(encoding="utf-8"))
        await connection.close()
    await migrate(empty_url)
    return empty_url


@pytest.fixture
def groups(world, release):
    evening = json.loads((PINS / release / "chats.json").read_bytes())
    world.clock.time, telegram = evening["now"], world.telegram
    while telegram.user("Nobody")["id"] <= evening["last_update"]:
        pass  # users and updates are numbered together
    restored = []
    for recorded in evening["chats"]:
        about = recorded["chat"]
        chat = telegram.group(about.get("title", ""), about["id"], about["type"])
        chat.bot_status, group = "member", Group(world, chat, names=())
        group.people = [group.person(name, id_, admin) for id_, name, admin in recorded["members"]]
        for message in recorded["messages"]:
            sender = telegram.users.get(message["from"], telegram.bot)
            while (added := chat.add(sender, message["text"])).id < message["id"]:
                del chat.messages[added.id]  # one that had been deleted
            added.keyboard = message["keyboard"]
        restored.append(group)
    return restored


@first
async def test_a_released_evening_plays_on_through_the_buttons_already_sent(world, groups):
    blind, strategy, waiting, idle, private = groups
    assert "вже на столі: 7" in await blind.people[0].taps("Покласти карту")
    for person in blind.people[1:3]:
        assert "Твоя карта" in await person.taps("Покласти карту")
    assert "кладеш К" in await strategy.people[0].taps("Мої карти")
    assert "Твоя карта: Д" in await strategy.people[1].taps("Д")
    assert "Твоя карта: Т" in await private.people[0].taps("Т")
    assert "Ти за столом" in await waiting.people[2].taps("Приєднатися")
    await waiting.people[0].taps("Почати")
    await world.wait(4)
    assert [group.round for group in (blind, strategy, waiting, private)] == [6, 4, 1, 2]

    await world.wait(8)
    messages = plain("\n".join(message.text for message in idle.chat.from_bot[-3:]))
    assert "Тарас отримує 7 фішок" in messages and "Ставки повернуто" in messages
    assert any(message.photo and "статистика" in message.text for message in idle.chat.from_bot)

    await world.wait(1000)
    assert await world.sql("SELECT id FROM groups WHERE live IS NOT NULL") == []
    [(stored,)] = await world.sql("SELECT document FROM past_tables WHERE group_id = 2")
    assert json.loads(stored)["data"]["game"]["rounds"][2] == {"prize": 7, "cards": [13, 12, 7]}
    assert await blind.balances() == {"Оля": 2150, "Іван": 100, "Тарас": 950, "pot": 0}
    assert await waiting.balances() == {"Оля": 930, "Іван": 1140, "Тарас": 930, "pot": 0}
    assert sum((await strategy.balances()).values()) == 3000

    history = await blind.people[0].says("/istoriya")
    assert "−150 переказ (Тарас)" in history and "+1 800 банк, партія 1" in history
    assert "після півночі" in await blind.people[1].says("/bonus")
    assert ",кіт," in await strategy.people[0].says("/perevirka 1")
    assert "Стратегія · туз 14 · ставка 100" in await strategy.people[0].says("/gra")
    assert "ставка: 30" in await idle.people[1].taps("Реванш")


@first
async def test_released_games_are_counted_after_the_start_and_once(world):
    table = "SELECT group_id, player, points FROM weeks"
    # Two games, each between two people, so a win is a point.
    wins = sorted(await world.sql("SELECT group_id, player, won FROM outcomes"))
    assert len(wins) == 4 and await world.sql(table) == []
    for _ in range(2):
        await world.app.recount.step(world.clock.time)
        assert sorted(await world.sql(table)) == wins
        world.clock.time += 3600


@first
async def test_a_person_is_erased_from_a_releases_history(world, groups):
    await world.wait(1000)
    for group in groups[:-1]:  # the private chat is the first group's Оля's
        await people.erase(world.app.groups, group.people[0].id)
    assert "Оля" not in await world.dump()
    assert "1. Хтось" in await groups[0].people[1].says("/perevirka 1")


@second
async def test_a_released_tournament_plays_on_and_calls_its_queue(world, groups):
    cup = groups[0]
    assert "вже на столі: 3" in await cup.people[0].taps("Покласти карту")
    assert "Твоя карта" in await cup.people[1].taps("Покласти карту")
    [(stored,)] = await world.sql("SELECT live FROM groups WHERE id = 6")
    assert '"laid":[null,null]' in stored  # revealed at once, as the chat showed the round
    await world.wait(1000)
    assert "Партії 1–3" in cup.result.text and "Тарас" in mentioned(cup.result)
    assert "«З почином»" in cup.result.text  # earned in the game that the release dealt
    assert await cup.balances() == {"Оля": 1100, "Іван": 900, "pot": 0}


@second
async def test_a_released_game_on_the_page_keeps_its_clock_and_its_pick(world, groups):
    paged, deadline = groups[1], "SELECT deadline FROM groups WHERE id = 7"
    assert await world.sql(deadline) == [(world.clock.time + 42.5,)]
    await world.wait(20)  # the board comes up meanwhile, and starts no new turn
    assert paged.round == 2 and await world.sql(deadline) == [(world.clock.time + 22.5,)]
    assert "кладеш К" in await paged.people[0].taps("Мої карти")
    await world.wait(1000)
    assert sum((await paged.balances()).values()) == 2000 and paged.result


@second
async def test_a_released_lobby_keeps_its_time_and_its_calls(world, groups):
    waiting = groups[2]
    assert "Час уже додано" in await waiting.people[0].sends(
        waiting.lobby.button("+5 хв")["callback_data"][:-1] + "0", waiting.lobby
    )
    await world.wait(315)
    assert (await waiting.balances())["pot"] == 70
    await world.wait(10)
    assert (await waiting.balances())["pot"] == 0
    assert "Кличу" not in await waiting.people[1].says("/gra")
    await world.wait(1800)
    assert "Кличу: Богдан" in await waiting.people[2].says("/gra")


@second
async def test_a_releases_ban_offer_leader_and_crown_still_hold(world, groups):
    weekly, crowned = groups[3:5]
    olya, ivan, taras = weekly.people[:3]
    await world.wait(4)
    assert "👑" in crowned.chat.from_bot[-1].text
    assert "не пускають" in await taras.taps("Реванш")
    assert "Іван отримує 40" in await olya.taps("Іван")
    assert "📈" not in await plays(olya, ivan)  # the chat has heard who leads
    async with world.app.groups.by_chat(groups[5].chat.id) as tx:
        assert (await tx.archive.table(1)).resigned and tx.live.clock.untimed


@second
async def test_a_released_request_to_be_erased_is_carried_out(world, groups):
    leaver = str(groups[6].chat.id)
    await world.wait(3 * 24 * 3600 - 200)
    await world.app.erase_due(world.clock.time)
    assert f'"id":{leaver}' in await world.dump()
    await world.wait(200)
    await world.app.erase_due(world.clock.time)
    assert not re.search(rf"\b{leaver}\b", await world.dump())


IN_FORMAT_4 = {
    "letters": "messages",
    "lasting": "never_drop",
    "meek": "low_priority",
    "doubts": "unconfirmed_sends",
    "detour": "to_general",
    "left_behind": "in_former_chat",
    "banished": "suspended",
    "resting": "throttled",
    "parting": "last_game",
    "question": "deferred reply",
    "farewell": "final edit",
    "tidy": "cleanup",
}


def holds_all_of(new, old):
    """It may have more fields, at any depth. `moves` was a count that nothing read."""
    if isinstance(old, dict):
        old = old | {"kind": IN_FORMAT_4.get(old["kind"], old["kind"])} if "kind" in old else old
        return all(
            holds_all_of(new[name if name in new else IN_FORMAT_4[name]], part)
            for name, part in old.items()
            if name != "moves"
        )
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


@pytest.mark.parametrize("release", RELEASES[1:])
async def test_every_released_document_opens_whole_and_is_saved_whole(world):
    async def documents():
        rows = await world.sql("SELECT live, outbox, notes FROM groups ORDER BY id")
        return [[json.loads(text)["data"] if text else {} for text in row] for row in rows]

    world.clock.time = (await world.sql("SELECT max(saved_at) FROM groups"))[0][0]
    before = await documents()
    for group_id in range(1, len(before) + 1):
        async with world.app.groups.by_id(group_id) as tx:
            assert bool(tx.live) == bool(before[group_id - 1][0])
            assert tx.notes
    for (was_live, was_outbox, was_notes), (live, outbox, notes) in zip(
        before, await documents(), strict=True
    ):
        if was_notes.get("invitations"):  # those are played below, as the upgrade changes them
            continue
        for live_part in ("accepted", "offered"):
            assert not was_live.pop(live_part, None)
        assert holds_all_of(outbox | notes, was_outbox) and holds_all_of(notes, was_notes)
        if "clock" in was_live:
            assert holds_all_of(live, was_live)
        elif live:
            clock = live.pop("clock")
            assert clock["in_chat"] == outbox["board"]["shown"]
            assert (live["table"].pop("ending"), was_live["table"].pop("resigned")) == (None, False)
            assert holds_all_of(live | clock | {"paged": clock["on_page"]}, was_live)


@third
async def test_a_released_blind_invitation_is_dealt_from_the_key_that_it_showed(world, groups):
    inviting = groups[2]
    notice = next(m for m in inviting.chat.from_bot if "Оля шукає" in m.text)
    promised = re.search("[0-9a-f]{64}", notice.text)[0]
    assert "Роздаю карти" in await inviting.people[4].taps("Прийняти", notice)
    await world.wait(1000)
    key = re.search("[0-9a-f]{64}", inviting.result.text)[0]
    assert sha256(key.encode()).hexdigest() == promised
    chips = await inviting.balances()
    assert sorted([chips["Оля"], chips["Богдан"]]) == [930, 1070]


@third
async def test_a_released_invitation_that_promised_a_call_lapses_and_says_why(world, groups):
    inviting = groups[2]
    notice = next(m for m in inviting.chat.from_bot if "Іван шукає" in m.text)
    assert "більше не кличу господаря" in await inviting.people[4].taps("Прийняти", notice)
    await world.wait(8)
    assert "більше не кличу господаря" in notice.text and not notice.keyboard


@third
async def test_a_released_tournament_of_strategy_plays_on(world, groups):
    cup = groups[3]
    assert cup.round == 3 and "2/3" in cup.board.text
    await cup.play()
    await world.wait(2000)
    chips = await cup.balances()
    assert "Партії 1–3" in cup.result.text and sorted(chips.values()) == [0, 900, 1100]


@third
async def test_a_released_game_in_mid_tie_carries_its_prizes_over_a_second_tie(world, groups):
    tied = groups[4]
    olya, ivan = tied.people[:2]
    assert "кладеш Д" in await olya.taps("Мої карти")
    for mine, his in (("Д", "Д"), ("В", "10")):
        await olya.taps(mine)
        await ivan.taps(his)
        await world.wait(8)
    async with world.app.groups.by_chat(tied.chat.id) as tx:
        game = tx.live.table.game
    assert game.scores == (sum(played.prize for played in game.rounds[1:]), game.rounds[0].prize)
    await world.wait(1000)
    assert sorted((await tied.balances()).values()) == [0, 970, 1030]


@third
async def test_a_released_solo_game_with_no_board_is_played_to_its_end(world, groups):
    private = groups[5]
    me = Player(private.chat.id, private.people[0].name)
    for number in range(4, 13):
        async with world.app.groups.by_chat(me.id) as tx:
            await page.arrive(tx, me, tx.live.table.tag)
            await rounds.lay(tx, me, tx.live.table.tag, number, number)
        await world.wait(4)
    await world.wait(10)
    async with world.app.groups.by_chat(me.id) as tx:
        assert tx.live is None and list(tx.notes.unseen) == [1]
        game = (await tx.archive.table(1)).game
    assert [played.cards[0] for played in game.rounds] == list(range(1, 14))
    assert private.chat.from_bot == []


@third
async def test_a_released_erasure_that_was_cut_short_is_finished(world, groups):
    leaver = str(groups[6].chat.id)
    assert await world.sql("SELECT group_id, reached FROM handovers") == [(1, 50)]
    assert await audit(world.url) == []
    await world.app.erase_due(world.clock.time)
    left = await world.dump()
    assert leaver not in left and "Устим" not in left
    assert "1. Хтось" in await groups[0].people[1].says("/perevirka 55")
