from gopnichky_bot.sandbox.errors import too_many_requests
from tests.support.marks import on_sqlite
from tests.support.world import plain


async def test_house_rules_apply_from_the_next_table(world, group, olya):
    await group.admin.says("/nalashtuvannya")
    menu = group.chat.from_bot[-1]
    await group.gather(2)
    for label in ("💰 100", "🔝 500", "Стратегія", "🃏 Туз 14", "🙈 120", "🧠 120", "Вимкнено"):
        assert "наступного столу" in await group.admin.taps(label, menu)
    await olya.taps("Почати")
    await world.wait(10)
    assert "· 30 с" in plain(group.board.text) and "Типова ставка: 100" in menu.text
    await group.play()
    assert group.result.photo

    assert "Найвища ставка тут — 500 фішок" in await olya.says("/gra 501")
    await group.deal(2)
    assert "банк 200 фішок" in group.board.text and "Стратегія · туз 14" in group.board.text
    await group.play(1)
    await world.wait(115)
    assert group.round == 2
    await group.play()
    assert group.result.photo is None and "Партія 2" in group.result.text
    await olya.says("/stat")
    assert group.chat.from_bot[-1].photo is None


@on_sqlite
async def test_rights_are_checked_at_each_tap(world, group, olya):
    assert "тільки адміни" in await olya.says("/nalashtuvannya")
    await group.admin.says("/nalashtuvannya")
    assert "тільки адміни" in await olya.taps("💰 0")
    assert "не працює" in await group.admin.sends("set:stake:7")
    assert "не працює" in await group.admin.sends("set:owner:1")
    world.fail("getChatMember", too_many_requests(5))
    assert "Не вдалося перевірити" in await group.admin.taps("💰 0")
    group.admin.member.admin = False
    assert "тільки адміни" in await group.admin.taps("💰 0")
    assert "ставка 50" in await olya.says("/gra")


@on_sqlite
async def test_the_usual_stake_never_exceeds_the_highest(group, olya):
    await group.admin.says("/nalashtuvannya")
    await group.admin.taps("💰 500")
    await group.admin.taps("🔝 100")
    assert "ставка 100" in await olya.says("/gra")
