"""Playing the computer: the ladder, no clock, hints and giving up."""

import pytest

from core.computer import choose_at
from core.deal import Deal
from core.game import Game
from core.ladder import Climb, Rung
from gopnichky_bot.runtime.jobs import dealer
from gopnichky_bot.views.text.words import RANK_NAMES
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES
from tests.support.world import plain

DAY = 24 * 3600


@pytest.fixture
def me(olya):
    return olya.in_private()


@pytest.fixture
def faced(monkeypatch):
    """The rungs that were asked for a card. Each lays its lowest, and so can be beaten."""
    rungs = []
    monkeypatch.setattr(
        dealer, "choose_at", lambda rung, game, seat, _: rungs.append(rung) or game.hand(seat)[0]
    )
    return rungs


async def wins(me):
    """One above its card in every round."""
    for rank in range(2, 14):
        await me.group.world.wait(4)
        await me.taps(RANK_NAMES[rank])
    await me.group.world.wait(12)
    assert "Перемагає Оля" in me.group.result.text
    return me.group.result.text


@pytest.mark.parametrize(
    ("games", "climb"),
    [
        ("1w 1w", Climb(Rung.PRICER)),
        ("1w 1l 1w", Climb(Rung.SPENDER, 1)),
        ("1w 1wh 1wh", Climb(Rung.SPENDER, 1)),
        ("1w 1lh", Climb()),
        ("1w 1w 2w 1l 1w 2w", Climb(Rung.COUNTER)),
        ("4w " * 9, Climb(Rung.READER, 3)),
    ],
)
def test_two_wins_in_a_row_open_the_next_rung(games, climb):
    found = Climb()
    for game in games.split():
        found = found.after(Rung(int(game[0])), won="w" in game, aided="h" in game)
    assert found == climb


async def test_a_person_climbs_and_can_replay_any_open_rung(world, me, faced):
    assert "Малий. Кидає старші" in await me.says("/gra")
    assert "Ще одна перемога" in await wins(me)
    assert "ще не відкрито" in await me.sends("rung:2")
    await me.taps("Реванш")
    assert "Новий суперник — 🤖 Барига" in await wins(me) and set(faced) == {Rung.SPENDER}
    await world.boot()
    assert "Рівень 2 з 4: 🤖 Барига" in await me.says("/stat")
    await me.says("/gra")
    await wins(me)
    assert faced[-1] is Rung.PRICER
    await me.taps("Суперники")
    await world.wait(4)
    assert [b["text"] for b in me.group.chat.from_bot[-1].buttons] == ["🤖 Малий", "🤖 Барига"]
    await me.taps("Малий")
    assert "🪜" not in await wins(me) and faced[-1] is Rung.SPENDER


@pytest.mark.parametrize(
    ("words", "rungs"),
    [
        ("легко", [1]),
        ("Середньо", [2]),
        ("важко", [4]),
        ("3 боти важко", [4, 4, 4]),
        ("Два боти Бухгалтер", [3, 3]),
    ],
)
@on_sqlite
async def test_words_choose_the_opponents_in_private_and_in_a_group(
    world, group, olya, me, faced, words, rungs
):
    await me.says(f"/gra {words}")
    assert faced == rungs
    assert "Стратегія · без ставки" in await olya.says(f"/gra {words}")
    await olya.taps("Почати")
    await world.wait(4)
    assert faced == 2 * rungs


@on_sqlite
async def test_bots_take_no_stake_and_no_more_seats_than_there_are(group, olya):
    assert "тільки без ставки" in await olya.says("/gra 100 2 боти")
    assert "від 1 до 7" in await olya.says("/gra 8 ботів")
    assert "в дуелі — один" in await olya.says("/gra дуель 2 боти")
    await olya.says("/gra 7 ботів")
    await group.world.wait(8)
    assert len({row for row in group.board.text.split("\n") if "🤖" in row}) == 7


@on_sqlite
async def test_a_private_game_waits_a_day_even_across_restarts(world, me):
    assert " с\n" not in await me.says("/gra")
    await world.wait(DAY - 3600)
    await world.boot()
    assert "Тисни «Здатися»" in await me.says("/gra") and me.group.round == 1
    await world.wait(3700)
    assert me.group.result and not me.group.board


@on_sqlite
async def test_a_person_can_set_a_clock_and_take_it_off(world, me):
    await me.says("/nalashtuvannya")
    await me.taps("🧠 20")
    await me.says("/gra")
    await world.wait(45)
    assert me.group.round == 2
    await me.taps("🧠 ∞")
    await world.wait(100)
    await me.says("/gra")
    await world.wait(3600)
    assert me.group.round == 1


async def test_resigning_is_confirmed_and_is_a_loss(world, me, faced):
    await me.says("/gra")
    await wins(me)
    world.keys = [GAMES[0]["key"]]
    await me.says("/turnir")
    for label in ("Здатися", "Граю далі", "Здатися"):
        await me.taps(label)
        await world.wait(4)
    board = me.group.board
    assert "завершено" in await me.taps("Так, здаюся")
    assert "вже скінчилася" in await me.taps("Так, здаюся")
    await world.wait(8)
    assert "зупинено" in board.text and not board.buttons
    last = me.group.chat.from_bot[-1]
    assert "Ти здаєшся" in last.text and GAMES[0]["key"] in last.text
    assert "2 партії, 1 перемога" in await me.says("/stat")
    proof = await me.says("/perevirka")
    assert GAMES[0]["key"] in proof and "До першого ходу не дійшло" in proof
    assert "хоч один раунд" in await me.says("/rozbir 2")
    assert "Розбір партії 1" in await me.says("/rozbir")
    await me.says("/gra")
    assert "Ще одна перемога" in await wins(me)


@on_sqlite
async def test_a_hint_is_the_top_rungs_card_and_its_game_does_not_climb(world, me, faced):
    world.keys = [key := GAMES[0]["key"]]
    await me.says("/gra")
    card = choose_at(Rung.READER, Game(2, 1, prize=8), 0, Deal(key, ("", "")).seed(0, 1))
    first, second = await me.taps("Підказка"), await me.taps("Підказка")
    assert second.startswith(f"Раджу {RANK_NAMES[card]}: ") and "не відкриває" not in second
    assert first.startswith(second) and "не відкриє" in first
    assert "з підказкою" in plain(await wins(me))


@on_sqlite
async def test_a_group_has_no_hints_and_no_resigning(world, group, olya):
    world.keys, tag = [GAMES[0]["key"]], GAMES[0]["commitment"][:8]
    await group.deal(2, "/gra стратегія")
    before = await group.state()
    for data in (f"hint:{tag}", f"resign:{tag}:yes", "rung:1", "ladder"):
        assert "лише в особистому" in await olya.sends(data)
    assert await group.state() == before


@on_sqlite
async def test_a_resigned_tournament_tells_what_it_opened_and_can_be_reviewed(world, me, faced):
    await me.says("/turnir")
    for rank in [*range(2, 14), *range(2, 14), 1, 2, 3]:
        await world.wait(20)
        await me.taps(RANK_NAMES[rank])
    await world.wait(4)
    assert "Здаєшся?" in await me.says("/skasuvaty")
    await me.taps("Так, здаюся")
    await world.wait(8)
    assert "Новий суперник — 🤖 Барига" in plain(me.group.chat.from_bot[-1].text)
    await me.taps("Розбір")
    await world.wait(4)
    posted = me.group.chat.from_bot[-1]
    assert posted.photo and "Розбір партії 3" in posted.text and "Перелому не було" in posted.text


@on_sqlite
async def test_a_double_tap_asks_once_and_an_old_confirmation_is_taken_away(world, me):
    await me.says("/gra")
    for _ in range(2):
        await me.taps("Здатися")
        await world.wait(2)
    assert sum("Здаєшся?" in message.text for message in me.group.chat.from_bot) == 1
    await world.wait(DAY + 100)
    assert "вже скінчилася" in await me.taps("Граю далі")
    await world.wait(4)
    assert not any("Здаєшся?" in message.text for message in me.group.chat.from_bot)


@on_sqlite
async def test_a_win_that_the_bot_played_for_someone_does_not_climb(world, me, faced):
    world.keys = [GAMES[0]["key"]]
    await me.says("/gra")
    await world.wait(DAY + 100)
    assert "Перемагає Оля" in me.group.result.text and "дограв я" in me.group.result.text


@on_sqlite
async def test_a_host_left_alone_can_ask_for_bots(world, group, olya):
    await olya.says("/gra 0")
    await world.wait(40)
    await olya.says("/gra 3 боти")
    await world.wait(8)
    assert group.chat.from_bot[-1].text.count("🤖") == 3
