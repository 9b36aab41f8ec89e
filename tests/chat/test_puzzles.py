"""The daily puzzle, the others, and a person's progress, in the chat."""

import asyncio
import json
import os
import re
import threading
from datetime import datetime
from urllib.parse import parse_qs, urlsplit

import pytest

from gopnichky_bot.runtime.jobs import dealer
from gopnichky_bot.services import child_process, slow_work
from gopnichky_bot.services.solo import puzzles
from gopnichky_bot.views.text.words import RANK_NAMES
from tests.support.erasing import DAY, asks_to_be_erased, days_pass, exported
from tests.support.marks import on_sqlite
from tests.support.puzzles import puzzle_message, right_and_wrong, solve, tap, throws_a_win_away


@pytest.fixture
def me(olya):
    return olya.in_private()


def set_clock(world, kyiv_time):
    world.clock.time = datetime.fromisoformat(f"2026-03-{kyiv_time}+02").timestamp()


async def test_it_is_solved_from_what_it_shows_and_pays_nothing(world, me):
    shown = await me.says("/zadacha")
    assert "Задача дня · 2 березня · складність 1 із 7" in shown and "лише раз" in shown
    assert len(right_and_wrong(puzzle_message(me))[0]) == 1
    ended = await solve(me)
    assert "Розв’язано з першої спроби" in ended and "Серія: 1 день" in ended
    assert len(me.group.chat.from_bot) == 1 and await world.sql("SELECT * FROM transfers") == []
    assert await me.says("/задача") == ended
    before = len(me.group.chat.from_bot)
    await world.wait(9 * DAY)
    assert len(me.group.chat.from_bot) == before
    assert "лише раз" not in await me.says("/zadacha")


@on_sqlite
async def test_everyone_has_the_same_one_even_after_a_restart_and_no_button_tells(world, me, ivan):
    shown = await me.says("/zadacha")
    await world.boot()
    assert await ivan.in_private().says("/zadacha") == shown
    cards = puzzle_message(me).keyboard[0]
    shapes = {(it["callback_data"].rpartition(":")[0], *it) for it in cards}
    assert len(cards) == 4 and len(shapes) == 1


@on_sqlite
async def test_a_wrong_card_ends_the_try_with_its_refutation_and_a_second_tap_changes_nothing(me):
    first = await me.says("/zadacha")
    message = puzzle_message(me)
    [right], [wrong, *_] = right_and_wrong(message)
    old = {name: message.button(name)["callback_data"] for name in (right, wrong)}
    assert "випускає перемогу" in await me.sends(old[wrong], message)
    assert "застаріла" in await me.sends(old[right], message)
    await me.group.world.wait(4)
    assert f"На {wrong} суперник відповідає" in message.text
    for _ in range(2):
        await me.taps("Спробувати ще", message)
    await me.group.world.wait(4)
    assert message.text.replace("\xa0", " ").replace(" · спроба 2", "") == first
    assert "з другої спроби" in await solve(me)


@on_sqlite
async def test_moves_are_shown_at_a_games_pace(world, me):
    await me.says("/zadacha")
    await solve(me, failures=6)
    assert "з 7-ї спроби" in puzzle_message(me).text and not world.errors(429)


@on_sqlite
async def test_it_changes_at_midnight_in_kyiv_and_a_try_begun_before_still_counts(world, me):
    set_clock(world, "02T23:59:50")
    assert "2 березня" in await me.says("/zadacha")
    old = puzzle_message(me)
    await world.wait(10)
    assert "3 березня · складність 2" in await me.says("/zadacha")
    assert "Серія: 1 день" in await solve(me)
    assert "Серія: 2 дні" in await solve(me, message=old)


@on_sqlite
async def test_the_run_forgives_a_day_but_not_two(world, me):
    for day, run in (2, "1 день"), (3, "2 дні"), (4, "3 дні"), (6, "4 дні"), (9, "1 день"):
        set_clock(world, f"{day:02}T12:00")
        assert ("Серія" in await me.says("/stat")) == (day in (3, 4, 6))
        await me.says("/zadacha")
        assert f"Серія: {run}" in await solve(me)


@on_sqlite
async def test_a_shared_line_spoils_nothing_and_its_link_gives_that_puzzle(world, me, ivan, taras):
    shown = await me.says("/zadacha")
    await solve(me, failures=1)
    shared = parse_qs(urlsplit(puzzle_message(me).button("Поділитися")["url"]).query)
    [words], [link] = shared["text"], shared["url"]
    assert words == "🧩 Гопнічкі, задача за 2 березня: розв’язано з другої спроби. А ти зможеш?"
    await world.wait(DAY)
    newcomer = await ivan.follows(link)
    assert puzzle_message(newcomer).text.replace("\xa0", " ") == shown
    assert "Серія" not in await solve(newcomer)
    await world.wait(DAY)
    assert "4 березня" in puzzle_message(await taras.follows(link)).text


@on_sqlite
async def test_in_a_group_it_shows_the_way_there(group, olya):
    assert "в особистому чаті" in await olya.says("/zadacha")
    [answer] = group.chat.from_bot
    me = await olya.follows(answer.button("Задача дня")["url"])
    assert "Розв’язано" in await solve(me)
    assert "особистому" in await olya.sends("puzzle:more")


@on_sqlite
async def test_more_puzzles_follow_how_the_person_does(world, me):
    async def another():
        for _ in range(2):
            await me.taps("Ще задача", message)
        await world.wait(4)
        assert me.group.chat.from_bot[-2] is message
        seen.append(puzzle_message(me).text.partition("Рахунок")[2])
        return int(re.search(r"складність (\d)", puzzle_message(me).text)[1])

    await me.says("/zadacha")
    levels, seen = [], []
    for failures in 0, 0, 0, 1, 2, None, 0:
        message = puzzle_message(me)
        if failures is None:
            await tap(me, right_and_wrong(message)[1][0])
        else:
            await solve(me, failures=failures)
        levels.append(await another())
    assert levels == [1, 2, 3, 3, 2, 1, 2] and len(set(seen)) == len(seen)


@on_sqlite
async def test_a_button_of_a_puzzle_long_gone_says_so(world, me):
    await me.says("/zadacha")
    old = puzzle_message(me)
    for _ in range(3):
        await world.wait(7 * DAY)
        await me.says("/zadacha")
    assert "вже закрита" in await tap(me, old.keyboard[0][0]["text"], old)


@on_sqlite
async def test_a_puzzle_is_made_once_in_another_process_and_before_midnight(
    world, group, monkeypatch
):
    made, call = [], child_process.call

    def noted(*arguments):
        made.append(call(os.getpid))
        return call(*arguments)

    monkeypatch.setattr(child_process, "call", noted)
    for moment, count in ("29T12:00", 0), ("29T22:56", 1):  # the clocks have gone forward
        set_clock(world, moment)
        await puzzles.make_tomorrows(world.clock.time)
        assert len(made) == count
    await world.wait(300)
    for person in group.people[:3]:
        assert "30 березня" in await person.in_private().says("/zadacha")
    assert len(made) == 1 and made != [os.getpid()]


@on_sqlite
async def test_a_card_does_not_wait_for_someone_elses_puzzle_to_be_made(world, me):
    set_clock(world, "17T12:00")  # a day of its own, so that no reply is known already
    await me.says("/zadacha")
    made = threading.Event()
    making = asyncio.create_task(slow_work.do(slow_work.Work(made.wait, (60,))))
    ended = await solve(me)
    assert "Розв’язано" in ended and not making.done()
    made.set()
    await making


@on_sqlite
async def test_only_a_few_wait_for_a_puzzle_at_once_and_the_rest_ask_again(world, me):
    set_clock(world, "18T12:00")
    made = threading.Event()
    work = slow_work.Work(made.wait, (59,))
    waiting = asyncio.gather(*(slow_work.wait_for(work) for _ in range(slow_work.MOST_WAITING)))
    try:
        assert "Спробуй ще раз" in await me.says("/zadacha")
    finally:
        made.set()
        await waiting
    assert "18 березня" in await me.says("/zadacha")


async def test_a_missed_win_can_be_played_again_by_its_player_alone(
    world, group, olya, ivan, taras
):
    missed = await throws_a_win_away(group, olya, ivan)
    assert "випускає гарантовану перемогу" in await olya.says("/rozbir")
    assert "лише той" in await taras.taps("Спробувати ще")
    await olya.taps("Спробувати ще")
    assert "лише той" in (await olya.follows()).group.chat.from_bot[-1].text
    await ivan.taps("Спробувати ще")
    his = await ivan.follows()
    right, wrong = right_and_wrong(puzzle_message(his))
    assert RANK_NAMES[missed.winning_card] in right and RANK_NAMES[missed.card] in wrong
    assert "Кінцівка партії 1" in await solve(his) and not puzzle_message(his).button("Поділитися")
    await his.says("/rozbir")
    await tap(his, "Спробувати ще", his.group.chat.from_bot[-1])
    assert puzzle_message(his).button("Як грати?")


@on_sqlite
async def test_a_stale_button_does_not_open_the_game_that_took_its_number(group, olya, ivan):
    await throws_a_win_away(group, olya, ivan)
    await ivan.says("/rozbir")
    data, _, tag = group.chat.from_bot[-1].button("Спробувати ще")["callback_data"].rpartition(":")
    assert "лише той" in await ivan.sends(f"{data}:{'0' * len(tag)}")


@on_sqlite
async def test_progress_has_the_score_against_each_opponent_and_the_trend(world, me, monkeypatch):
    monkeypatch.setattr(dealer, "choose_at", lambda rung, game, seat, _: game.hand(seat)[0])

    async def play(command, cards):
        await me.says(command)
        for rank in cards:
            await tap(me, RANK_NAMES[rank], me.group.board)
        await world.wait(12)

    for _ in range(2):
        await play("/gra легко", range(2, 14))
    await me.says("/gra важко")
    await tap(me, "Здатися", me.group.board)
    await me.taps("Так, здаюся")
    stat = await me.says("/stat")
    assert "Малий: 2 перемоги, 0 поразок\n🤖 Батя: 0 перемог, 1 поразка\nЩе 4 партії" in stat
    await play("/gra легко", range(1, 13))
    for _ in range(3):
        await play("/gra легко", range(2, 14))
    stat = await me.says("/stat")
    assert "Малий: 5 перемог, 0 поразок" in stat
    assert re.search(r"За останні 3 партії грубих помилок \d+,\d на партію, а до того було", stat)


async def test_they_are_in_the_export_and_go_with_an_erasure(world, olya, me):
    await me.says("/zadacha")
    await solve(me, failures=1)
    await me.says("/gra")
    await tap(me, "Здатися", me.group.board)
    await me.taps("Так, здаюся")
    await me.says("/stat")
    assert "задачі" in await me.says("/privacy")
    [chat] = json.loads(await exported(world, me.id))["chats"]
    [latest] = chat["puzzles"]["latest"]
    assert (latest["day"], latest["tries"], latest["solved"]) == ("2026-03-02", 2, True)
    assert chat["puzzles"]["days_in_a_row"] == 1 and chat["progress"]["scores"] == {"1": [0, 1]}
    await asks_to_be_erased(olya)
    await days_pass(world, 3.1)
    assert not re.search("first_round|mistakes", await world.dump())
    assert "Розв’язано" not in await me.says("/stat")
