"""The operator's commands on people and chats, beside a running bot."""

import json

import pytest

from gopnichky_bot.admin import people, switches
from gopnichky_bot.errors import CannotRun
from tests.support.erasing import exported
from tests.support.marks import on_sqlite
from tests.support.process import run
from tests.support.worked import olya_wins


@on_sqlite
@pytest.mark.slow
async def test_export_adjust_and_erase_from_the_command_line(world, group, olya, ivan):
    async def command(words):
        return await run(*words.split(), DATABASE_URL=world.url)

    await olya_wins(group, 100)
    adjusting = f"adjust --chat {group.chat.id} --user {ivan.id} --by -25 --note <i>борг"
    assert await command(adjusting) == (0, "Their free chips were 900, and are 875.\n")
    assert "−25 коригування від власника бота («<i>борг») → 875" in await ivan.says("/istoriya")
    code, printed = await command(f"export --user {ivan.id}")
    assert code == 0 and json.loads(printed)["chats"][0]["transfers"][-1]["note"] == "<i>борг"
    assert (await command(f"erase --user {ivan.id}"))[0] == 1 and "Іван" in await world.dump()
    code, printed = await command(f"erase --user {ivan.id} --yes")
    assert code == 0 and printed.endswith("Erased. Chats that knew them: 1.\n")
    assert "борг" not in (left := await world.dump()) and "Іван" not in left


async def test_a_wrong_id_or_amount_gets_a_line_and_changes_nothing(world, group, olya):
    await olya.says("/gra 100")
    groups, chat, before = world.app.groups, group.chat.id, await world.dump()
    for words, attempt in (
        ("no chat", lambda: people.adjust(groups, -chat, olya.id, 1, "x")),
        ("no chat", lambda: switches.block(groups, 10**30)),
        ("no wallet", lambda: people.adjust(groups, chat, 10**30, 1, "x")),
        ("only 900 free", lambda: people.adjust(groups, chat, olya.id, -901, "x")),
        ("not 0", lambda: people.adjust(groups, chat, olya.id, 0, "x")),
        ("up to", lambda: people.adjust(groups, chat, olya.id, 10**10, "x")),
        ("Nothing is held", lambda: exported(world, -1)),
        ("Nothing is held", lambda: people.erase(groups, 2)),
    ):
        with pytest.raises(CannotRun, match=words):
            await attempt()
    assert await world.dump() == before


@pytest.mark.breaks_things
@on_sqlite
async def test_history_shows_even_a_correction_made_by_hand(world, group, olya):
    await olya.says("/balans")
    await olya.says("/istoriya")
    await world.sql(
        "INSERT INTO transfers (group_id, source, target, amount, reason, key, at) "
        f"VALUES (1, 'mint', 'wallet:{olya.id}', 5, 'sorry', 'sorry', 0)"
    )
    assert "+5 коригування" in await olya.says("/istoriya")


async def test_a_pause_is_everywhere_and_live_tables_finish(world, group, olya):
    await group.deal(2)
    paused = await run("pause", "--note", "Буду о <5>", DATABASE_URL=world.url)
    assert paused == (0, "Paused: no new tables. Still to finish: 1.\n")
    await group.play()
    assert "поки немає. Буду о <5>" in await olya.taps("Реванш")
    assert "Буду о <5>" in await olya.in_private().says("/gra")
    assert "Resumed" in await switches.resume(world.app.groups)
    assert "Ти за столом" in await olya.taps("Реванш")


@on_sqlite
async def test_a_blocked_chat_finishes_its_game_and_hears_nothing_more(world, group, olya):
    groups, chat = world.app.groups, group.chat.id
    await group.deal(2)
    assert "will finish" in await switches.block(groups, chat)
    await group.play()
    assert "вимкнув" in await olya.taps("Реванш") and await olya.says("/balans") == ""
    await switches.unblock(groups, chat)
    await olya.says("/gra")
    await switches.block(groups, chat)
    await world.wait(4)
    assert not group.lobby and (await group.balances())["pot"] == 0
