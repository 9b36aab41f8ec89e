"""No button in the chat changes under a finger."""

import re
from copy import copy

import pytest

from tests.support import duels
from tests.support.marks import on_sqlite

pytestmark = on_sqlite
RISKY = re.compile(r"again:|lay:|accept:|resign:.*:yes|duel:.*:(again|resign|off|\d+)$")


def on_screen(person):
    return [(it.id, it.text, str(it.keyboard)) for it in person.group.chat.from_bot]


async def stays_put(person, label, message=None):
    """Taps, and sees that the screen changes only once a double tap would be over."""
    world = person.group.world
    await world.wait(8)
    before = on_screen(person)
    await person.taps(label, message)
    await world.wait(0.3)
    assert on_screen(person) == before, label
    await world.wait(4)
    assert on_screen(person) != before, label


def under(label, old, new):
    """The data of the buttons of `new` that lie where `old` had this one, at the chat's bottom."""

    def places(message):
        for height, row in enumerate(reversed(message.keyboard)):
            for index, button in enumerate(row):
                yield button, height, index / len(row), (index + 1) / len(row)

    return [
        button.get("callback_data", "")
        for was, old_height, start, end in places(old)
        for button, height, left, right in places(new)
        if re.search(label, was.get("callback_data", "")) and height == old_height
        if left < end and start < right
    ]


async def test_nothing_moves_until_a_double_tap_is_over(world, group, olya, ivan):
    await olya.says("/start")
    await stays_put(olya, "Грати")
    await stays_put(ivan, "Приєднатися")
    await stays_put(olya, "Почати")
    await ivan.taps("Покласти карту")
    await stays_put(olya, "Покласти карту")
    await group.play()
    await stays_put(olya, "Реванш")
    await group.admin.says("/nalashtuvannya")
    await stays_put(group.admin, "Ставки")


async def test_nor_in_a_duel(olya, ivan):
    mine = olya.in_private()
    his = await ivan.follows(await duels.link_of(mine))
    await stays_put(his, "Прийняти")
    await duels.lay(mine, 3)
    await stays_put(his, "5", duels.duel_message(his))
    await stays_put(his, "Здатися")
    await stays_put(his, "Так, здаюся")


@pytest.mark.parametrize("pages", ["none", "replays", "all"])
@pytest.mark.parametrize("mode", ["наосліп", "стратегія"], ids=["blind", "strategy"])
async def test_no_stake_takes_the_place_of_a_card(world, group, pages, mode):
    if pages != "none":
        main_app = await world.boot_with_pages() and world.telegram.main_app
        world.telegram.main_app = main_app if pages == "all" else None
        await world.boot(public_url=world.address)
    await group.deal(2, f"/gra 70 {mode}")
    board = copy(group.board)
    await group.play()
    assert not any(map(RISKY.match, under("lay:", board, group.result)))


@pytest.mark.parametrize("pages", [False, True])
async def test_no_yes_takes_the_place_of_resign_nor_a_rematch_of_a_duels_card(
    world, olya, ivan, pages
):
    if pages:
        await world.boot_with_pages()
    mine, his = await duels.begun(olya, ivan)
    await duels.play(mine, his, (1, 2))
    await his.says("/gra")
    for person, board, resign in (
        (his, his.group.board, "resign:"),
        (mine, duels.duel_message(mine), ":ask"),
    ):
        board = copy(board)
        await person.taps("Здатися", board)
        await world.wait(4)
        assert not any(map(RISKY.match, under(resign, board, person.group.chat.from_bot[-1])))
    await mine.taps("Так, здаюся")
    await world.wait(8)
    assert not any(map(RISKY.match, under(r":\d+$", board, duels.duel_message(mine))))


async def test_resigning_warns_of_the_run_that_it_would_end(world, olya):
    me = olya.in_private()
    while "Перемагає Оля" not in getattr(me.group.result, "text", ""):
        await me.says("/gra наосліп")
        await me.group.play()
    await me.says("/gra")
    await me.taps("Здатися")
    await world.wait(4)
    assert "Серія перемог (1) обірветься" in me.group.chat.from_bot[-1].text
