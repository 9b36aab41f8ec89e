"""A second tie in «Стратегія» burns the stake, and a draw is nobody's win."""

import json
from dataclasses import replace
from datetime import date

import pytest

from core.badges import Badge, earned
from core.cards import RANKS
from core.career import Career, Record
from core.ladder import Climb, Rung
from core.seats import Mode, Terms
from core.standings import Standings
from core.table import Table
from gopnichky_bot.store.documents import TABLE
from tests.support.marks import on_sqlite
from tests.support.tables import PEOPLE, dealt, key_of, played, plays
from tests.support.worked import STRATEGY_GAMES, lay_in_turn
from tests.support.world import plain

STRATEGY = Terms(0, Mode.STRATEGY)
DAY = date(2026, 3, 2)


def scoreless(table):
    return played(table, lambda game, seat: game.hand(seat)[0])


@on_sqlite
@pytest.mark.parametrize("worked", STRATEGY_GAMES, ids=lambda game: game["name"])
async def test_a_worked_game_pays_as_written_in_the_chat(world, group, worked):
    world.keys, players = [worked["key"]], len(worked["picks"])
    await group.deal(players, f"/gra {worked['stake']} стратегія туз {worked['ace']}")
    await lay_in_turn(group, *worked["picks"])
    chips = await group.balances()
    paid = [chips[person.name] - 1000 + worked["stake"] for person in group.people[:players]]
    assert paid == worked["payouts"]
    assert f"🔥 Згорає {worked['burned']} очок" in group.result.text


@on_sqlite
async def test_the_board_warns_after_one_tie_and_shows_what_a_second_burned(world, group):
    world.keys = [STRATEGY_GAMES[0]["key"]]
    await group.deal(2, "/gra стратегія")
    await lay_in_turn(group, [5], [5])
    assert "Ще одна нічия — і призи згорять" in group.board.text
    await lay_in_turn(group, [6], [6])
    board = plain(group.board.text)
    assert "друга нічия поспіль. 🔥 Згорає 17 очок: 9♦ + 8♦" in board
    assert "На кону: 10♦ = 10 очок" in board and "Ще одна нічия" not in board


async def test_a_draw_returns_the_stakes_and_leaves_a_run_of_wins_as_it_was(
    world, group, olya, ivan
):
    await plays(olya, ivan)
    await group.deal(2, "/gra 70 стратегія")
    await lay_in_turn(group, RANKS, RANKS)
    result = group.result.text
    assert result.startswith("🤝 Нічия! Ставки повертаю.") and "🎖" not in result
    history = await ivan.says("/istoriya")
    assert "+70 повернення ставки, партія 2" in history and "банк" not in history
    mine, his = await olya.says("/stat"), await ivan.says("/stat")
    assert "2 партії, 1 перемога (50%), 1 нічия" in mine and "поспіль: 1, рекорд — 1" in mine
    assert "0 перемог (0%), 1 нічия" in his and "З почином»\n" not in his and "Рейтинг" not in his
    assert await world.sql("SELECT 1 FROM outcomes WHERE won AND number = 2") == []


def test_a_draw_with_a_bot_neither_climbs_the_ladder_nor_ends_the_climb():
    table = Table(1, replace(STRATEGY, places=2), key_of(1)).seat(PEOPLE[0])
    before = Career(climb=Climb(wins=1), with_bots=Record(1, 1, 1, 1))
    standings = Standings({1: before})
    standings.count(scoreless(table.seat(None, Rung.SPENDER)), DAY)
    assert standings.careers[1] == replace(before, with_bots=Record(2, 1, 1, 1, draws=1))


def test_a_draw_that_an_earlier_release_stored_keeps_what_it_earned():
    stored = json.loads(TABLE.dump(scoreless(dealt(PEOPLE[:2], key_of(1), STRATEGY))))
    del stored["data"]["draw_was_a_win"], stored["data"]["game"]["second_tie_burns"]
    standings = Standings()
    standings.count(TABLE.load(json.dumps(stored | {"format": 3})), DAY)
    career = standings.careers[2]
    assert career.with_people == Record(1, 1, 1, 1) and career.badges == (Badge.FIRST_WIN,)
    assert career.rating.games == 1


@pytest.mark.parametrize(("earlier", "cups"), [((0, 0), []), ((50, 41), [Badge.CUP])])
def test_a_tournament_that_ends_in_a_drawn_game_has_a_cup_only_if_someone_leads(earlier, cups):
    table = dealt(PEOPLE[:2], key_of(1), replace(STRATEGY, games=3), earlier=(earlier,) * 2)
    assert earned(scoreless(table), 0, Career()) == cups


def test_the_badge_for_two_ties_can_be_earned_in_strategy():
    def pick(game, seat):
        return game.hand(seat)[-1 if game.round_number == 3 and seat == 0 else 0]

    table = played(dealt(PEOPLE[:2], key_of(1), STRATEGY), pick)
    assert table.game.burned_in(2) and Badge.LONG_TIE in earned(table, 0, Career())
