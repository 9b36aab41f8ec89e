import re

import pytest

from core.deal import commitment
from gopnichky_bot.store.audit.checks import audit
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES, clear_by_the_guide, olya_wins
from tests.support.world import plain

KEYS = [game["key"] for game in GAMES[:3]]  # Оля wins the first two, and Іван the third


async def next_game(group):
    await group.play()
    await group.world.wait(12)


async def test_three_games_for_one_stake_each_with_its_own_key(world, group, olya, ivan):
    world.keys = list(KEYS)
    await group.gather(2, "/turnir 100")
    assert re.findall("[0-9a-f]{64}", group.lobby.text) == list(map(commitment, KEYS))
    await olya.taps("Почати")
    await world.wait(4)
    for number, key in enumerate(KEYS, 1):
        board = group.board
        assert f"🏆 {number}/3" in plain(board.text) and group.round == 1
        assert not any(key in str(made.params) for made in world.telegram.calls)
        assert await group.balances() == {"Оля": 900, "Іван": 900, "pot": 200}
        assert await audit(world.url) == []
        await group.play()
        await world.boot()
        if number < 3:
            assert key in board.text and f"1. Оля — {number} бал" in board.text and not group.board
            assert "до кінця" in await ivan.sends(f"leave:{commitment(KEYS[number])[:8]}")
        await world.wait(12)

    result = plain(group.result.text)
    assert "У турнірі перемагає Оля" in result and "Партії 1–3" in result and group.result.photo
    assert "1. Оля — 2 бали (146 очок)" in result and "+100" in result and KEYS[2] in result
    assert await group.balances() == {"Оля": 1100, "Іван": 900, "pot": 0}
    assert len(group.chat.from_bot) == 5 and world.errors(429) == []
    for number, key in enumerate(KEYS, 1):
        assert key in await olya.says(f"/perevirka {number}")
    assert "3 партії, 2 перемоги (67%)\nПідсумок усіх партій: +100" in await olya.says("/stat")
    await ivan.taps("Реванш")
    await world.wait(8)
    assert "партія 4\nТурнір із 3 партій · Наосліп · ставка 100" in group.lobby.text


@on_sqlite
async def test_there_is_no_way_out_between_games_and_the_absent_are_played_for(
    world, group, olya, ivan, taras
):
    await group.deal(2, "/turnir 5 партій стратегія")
    await taras.taps("Граю наступну")
    await olya.taps("Автогра")
    await ivan.taps("Автогра")
    while group.board:
        await world.wait(1)
    assert "до кінця" in await group.admin.says("/skasuvaty")
    assert "таємний" in await olya.says("/perevirka 5")
    await world.wait(300)
    assert "Партії 1–5" in group.result.text and "Наступні за стіл: Тарас" in group.result.text


async def test_a_muted_tournament_is_played_out_to_its_end(world, group):
    world.keys = list(KEYS)
    await group.deal(2, "/turnir")
    group.chat.set_bot_status("restricted")
    await world.wait(700)
    assert await group.balances() == {"Оля": 1050, "Іван": 950, "pot": 0}
    group.chat.set_bot_status("member")
    await world.wait(30)
    assert all(any(key in message.text for message in group.chat.from_bot) for key in KEYS)


@on_sqlite
async def test_a_result_offers_a_tournament_on_its_terms_and_the_bot_plays_one(world, group, olya):
    await olya_wins(group, 70)
    await olya.taps("Турнір")
    await world.wait(4)
    assert "Турнір із 3 партій · Наосліп · ставка 70" in group.lobby.text
    me = olya.in_private()
    await me.says("/turnir")
    for _ in range(3):
        await next_game(me.group)
    assert "Партії 1–3" in me.group.result.text


@on_sqlite
async def test_a_length_that_is_not_on_offer_moves_nothing(world, group, olya):
    assert "Не розумію «4 партії»" in await olya.says("/turnir 20 4 партії")
    assert await group.state() == [[], []]
    await olya.taps("Турнір із 3 партій · Наосліп · ставка 20")
    assert await group.balances() == {"Оля": 980, "pot": 20}


@pytest.mark.breaks_things
async def test_a_damaged_tournament_is_named_by_the_audit_and_cleared_by_the_guide(
    world, group, olya
):
    await group.deal(2, "/turnir 100")
    await next_game(group)
    await world.sql("UPDATE groups SET live = '{}'")
    assert "group 1: pot:1 holds 200, but should hold 0" in await audit(world.url)
    await clear_by_the_guide(world)
    assert await group.balances() == {"Оля": 1000, "Іван": 1000, "pot": 0}
    assert "партія 3" in await olya.says("/gra") and await audit(world.url) == []


@pytest.mark.breaks_things
@on_sqlite
async def test_the_audit_notices_a_tournament_paid_to_the_wrong_seat(world, group, olya, ivan):
    world.keys = list(KEYS)
    await group.deal(2, "/turnir")
    await world.wait(400)
    await world.sql(
        "INSERT INTO transfers (group_id, source, target, amount, reason, key, game, at) "
        f"VALUES (1, 'wallet:{olya.id}', 'wallet:{ivan.id}', 100, 'payout', 'swap', 1, 0)"
    )
    assert await audit(world.url) == ["group 1: game 3 was not paid as it was played"]
