"""«Розбір» and /rozbir."""

import re
import sqlite3
import threading
from contextlib import closing

from sqlalchemy import make_url

from core.review import review
from gopnichky_bot.views import outbox_items
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES, olya_wins


async def test_a_table_gets_one_review_however_many_tap(world, group, olya, ivan):
    await olya_wins(group, 10)
    before = len(group.chat.from_bot)
    result, released = group.result, f"review:{GAMES[0]['commitment'][:8]}:1"
    assert not result.button("Розбір")  # there were no choices
    assert "Розбираю" in await olya.sends(released, result)
    await world.wait(8)
    assert "вже замовлено" in await ivan.sends(released, result)
    await world.wait(8)
    [posted] = group.chat.from_bot[before:]
    assert posted.photo and "Це оцінка" in posted.text
    assert re.search(r"Перелом — у раунді \d+: Оля піднімає", posted.text)


@on_sqlite
async def test_strategy_for_two_is_reviewed_off_the_loop_and_the_lock(
    world, group, olya, monkeypatch
):
    def spy(*arguments, **options):
        with closing(sqlite3.connect(make_url(world.url).database, timeout=0)) as beside:
            beside.execute("BEGIN IMMEDIATE")  # fails if the reviewer holds the lock
        assert threading.current_thread() is not threading.main_thread()
        return review(*arguments, **options)

    monkeypatch.setattr(outbox_items, "review", spy)
    await group.deal(2, "/gra стратегія")
    await group.play()
    text = await olya.says("/rozbir 1")
    assert "помиляється в раунді" in text and "оцінка" not in text


async def test_in_private_the_last_game_is_reviewed_wherever_it_was(world, group, olya):
    me = olya.in_private()
    await olya_wins(group, 10)
    assert "Розбір партії 1 · Наосліп · Двір" in await me.says("/rozbir")
    assert "не було" in await me.says("/rozbir 1")
    assert "у тій групі" in await me.says("/perevirka")
    await me.says("/gra наосліп")
    await me.group.play()
    assert "Розбір партії 1 · Наосліп\n" in await me.says("/rozbir")


@on_sqlite
async def test_no_live_game_is_reviewed(world, group, olya):
    assert "жодної партії" in await olya.says("/rozbir")
    await group.deal(2, "/turnir")
    for command in ("/rozbir", "/rozbir 1", "/rozbir 3"):
        assert "лише закінчені" in await olya.says(command)
    assert "лише закінчені" in await olya.sends("review:00000000:1")
    assert "не було" in await olya.says("/rozbir 4")
    await world.wait(1000)
    text = await olya.says("/rozbir")
    assert "Розбір партії 3" in text and "/rozbir 1, /rozbir 2" in text


@on_sqlite
async def test_a_review_stands_without_its_picture(world, group, olya):
    await olya_wins(group, 10)
    group.chat.photos_allowed = False
    await olya.says("/rozbir")
    await world.wait(8)
    assert "Перелом" in (posted := group.chat.from_bot[-1]).text and not posted.photo
