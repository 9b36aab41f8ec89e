"""What was open in a backup may have been played since, so none of its keys is dealt again."""

import re

from gopnichky_bot.admin.restored import after_a_restore
from tests.support.erasing import DAY, asks_to_be_erased, days_pass
from tests.support.guide import block_under
from tests.support.tables import key_in_seat_order


async def everything_open(world):
    inviting, waiting, playing, cup = groups = [world.group() for _ in range(4)]
    await inviting.people[0].says("/gra")
    await world.wait(125)
    world.keys = [key_in_seat_order(2)]
    await cup.deal(2, "/turnir 100")
    await cup.play()
    await world.wait(12)
    await waiting.gather(2)
    await playing.deal(3, "/gra 70 стратегія")
    await playing.play(2)
    return groups


async def require_a_fresh_start(world, groups, keys):
    await world.wait(600)
    for group in groups:
        assert set((await group.balances()).values()) == {0, 1000}
        await group.deal(2)
        await group.play()
        assert re.search("[0-9a-f]{64}", group.result.text)[0] not in keys


async def test_the_command_calls_everything_off_and_says_so_in_each_chat(world):
    inviting, waiting, playing, cup = groups = await everything_open(world)
    messages = inviting.chat.from_bot[-1], waiting.lobby, playing.board, cup.board
    accept, keys = messages[0].button("Прийняти")["callback_data"], await world.dump()
    done = await after_a_restore(world.app.groups)
    assert done == "Tables called off and refunded: 3. Invitations ended: 1."
    await world.wait(30)
    assert all("резервної копії" in it.text and not it.keyboard for it in messages)
    assert all("Ставки повернуто" in it.text for it in messages[1:])
    assert "резервної копії" in await inviting.people[1].sends(accept)
    await require_a_fresh_start(world, groups, keys)


async def test_the_guides_sql_does_the_same_for_code_that_lacks_the_command(world):
    groups, keys = await everything_open(world), await world.dump()
    for statement in block_under("Rolling back").split(";")[:-1]:
        await world.sql(statement)
    assert "вже немає" in await groups[0].people[1].taps("Прийняти")
    await require_a_fresh_start(world, groups, keys)


async def test_a_request_to_be_erased_waits_its_days_again_and_is_shown(world, group, olya):
    await olya.says("/balans")
    me = await asks_to_be_erased(olya)
    await world.wait(4 * DAY)
    shown = len(me.group.chat.from_bot)
    await after_a_restore(world.app.groups)
    await days_pass(world, 2.9)
    assert "Зітру твої дані" in me.group.chat.from_bot[shown].text
    assert "нічого не стираю" in await me.taps("Не стирати")
    await days_pass(world, 1)
    assert (await group.balances())["Оля"] == 1000
