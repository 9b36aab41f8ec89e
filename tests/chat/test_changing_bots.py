"""A database belongs to one bot, until it is handed to another on purpose."""

import pytest

from gopnichky_bot.admin.change_bot import change_bot
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.identity import KnownBot


async def test_a_game_goes_on_under_a_bot_that_was_changed_on_purpose(world, group, olya):
    await group.people[2].says("/gra 20")
    await world.wait(3600)
    await group.deal(2)
    await group.play(rounds=2)
    telegram, groups, new = world.telegram, world.app.groups, KnownBot(8, "nova_bot")
    telegram.bot, telegram.token = telegram.bot | {"id": 8}, "8:another"
    before, old = await world.dump(), world.app
    with pytest.raises(CannotRun, match=r"belongs to @\w+ \(id 7000000001\).*change-bot"):
        await world.boot()
    world.app = old
    with pytest.raises(CannotRun, match=r"Lost: .*Live tables \(1\).*--yes"):
        await change_bot(groups, new, sure=False)
    assert await world.dump() == before

    await change_bot(groups, new, sure=True)
    assert "already belongs" in await change_bot(groups, new, sure=True)
    assert await world.sql("SELECT * FROM seen_updates") == []
    group.chat.messages = {n: m for n, m in group.chat.messages.items() if not m.keyboard}
    await world.boot()
    await world.wait(10)
    assert group.round == 3 and world.errors(400) == []
    await group.play()
    assert group.result and "запрошення" not in await group.people[2].says("/balans")
