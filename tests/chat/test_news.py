"""What the standings add to a result and to /stat."""

import re
from dataclasses import replace

import pytest

from core.badges import Badge
from core.seats import Mode, Player, Terms
from gopnichky_bot.outbox.news import Crowning, News, RatingChange, Report, Topic
from gopnichky_bot.sandbox.methods import call
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.views.game.news import news_lines
from gopnichky_bot.views.game.result import result
from gopnichky_bot.views.text.names import tidy
from tests.support.marks import on_sqlite
from tests.support.tables import dealt, has_played, key_in_seat_order, key_of, plays
from tests.support.worked import GAMES
from tests.support.world import FakeClock, plain


def news(text):
    return re.findall("(?m)^[💥📈⚡🎖].*", text)


async def test_two_people_see_their_score_and_a_badge_is_told_once(group, olya, ivan, taras):
    first = await plays(olya, ivan)
    assert "За весь час: Оля 1:0 Іван" in first and "⭐" not in first
    assert re.search("🎖 Оля отримує відзнак.*«З почином»", first)
    assert news(await plays(olya, ivan)) == []
    assert "За весь час" not in await plays(olya, ivan, taras)
    assert "За весь час: Оля 3:1 Іван" in await plays(ivan, olya)


@on_sqlite
async def test_a_leader_a_streak_and_a_record_are_news_one_at_most_beside_the_story(
    group, olya, ivan, taras
):
    async def told(stake):
        return news(await plays(olya, ivan, taras, command=f"/gra {stake}"))

    await told(10)
    await has_played(group, olya, ivan, taras, times=2)
    assert await told(11) == []  # too few points to lead by, and too few games for a record
    assert await told(0) == ["📈 Оля лідирує цього тижня: 10 балів"]
    assert await told(0) == []
    assert await told(0) == ["🎖 Оля отримує відзнаку «Гроза району»"]
    await has_played(group, olya, ivan, times=2)
    await group.world.wait(7 * 24 * 3600)
    await has_played(group, ivan, taras, times=9)
    await group.world.wait(24 * 3600)
    await ivan.says("/balans")  # which takes the crowning. Оля's tenth win in a row finds no room
    assert await told(12) == ["💥 Рекордний банк групи: 36 фішок"]
    assert await told(12) == []


async def test_a_tournament_counts_each_game_and_reports_on_them_all_at_its_end(
    world, group, olya, ivan
):
    world.keys = [GAMES[0]["key"], key_in_seat_order(2), GAMES[2]["key"]]  # Оля wins two of three
    await group.deal(2, "/turnir 100 стратегія")
    while not group.result:
        if group.board:
            async with world.app.groups.by_id(1) as tx:
                table = tx.live.table
            for seat in table.awaited:
                card = table.deal.top_card(table.game, seat)
                await group.people[seat].sends(f"lay:{table.tag}:{table.stage}:{card}", group.board)
        await world.wait(4)
    text = plain(group.result.text)
    assert "За весь час: Оля 2:1 Іван" in text
    assert news(text) == ["🎖 Оля отримує відзнаки «Кубок двору» і «З почином»"]
    assert "📖 Партії беруть: Оля, Оля, Іван" in text
    (rating, gain), (theirs, loss) = re.findall(r"⭐≈(\d+) \([+−](\d+)\)", text)
    assert int(rating) - int(gain) == 1000 == int(theirs) + int(loss)
    assert "🥇 Оля — 2 бали\n🥈 Іван — 1 бал" in await olya.says("/top тиждень")
    assert f"Рейтинг: ≈{rating}" in await olya.says("/stat")


@on_sqlite
async def test_bots_give_no_points_rating_or_rival(world, group, olya):
    world.keys = [key_in_seat_order(2)]
    await olya.says("/gra 0")
    await olya.taps("Посадити бота")
    await olya.taps("Почати")
    await world.wait(8)
    await group.play()
    assert "Перемагає Оля" in group.result.text and "За весь час" not in group.result.text
    await has_played(group, olya, None, mode=Mode.STRATEGY)
    assert "немає партій між людьми" in await olya.says("/top тиждень")
    stat = await olya.says("/stat")
    assert "статистика\n\nЗ ботами: 2 партії, 2 перемоги (100%)\n\n🎖" in stat
    await world.wait(7 * 24 * 3600)
    assert "👑" not in await olya.says("/gra")


async def test_stat_names_the_most_frequent_rival_and_the_next_badge(group, olya, ivan, taras):
    await has_played(group, olya, ivan, times=2)
    await has_played(group, taras, olya, times=10)
    await has_played(group, olya, taras)
    stat = await olya.says("/stat")
    assert "13 партій, 3 перемоги (23%)\nПеремог поспіль: 1, рекорд — 2" in stat
    assert "Найчастіший суперник — Тарас: 11 партій, рахунок 1:10" in stat
    assert "Відзнаки, 1 із 16: «З почином»" in stat
    assert stat.endswith("«Прописка»: зіграй із людьми 25 партій (уже 13 із 25)")
    assert "суперник — Оля: 2 партії" in await olya.says("/stat", reply_to=ivan.member.say("а я?"))


@pytest.mark.parametrize("letter", ["Щ", "😀", "ש", "&"])
@pytest.mark.parametrize("waiting", [0, 8])
@pytest.mark.parametrize("earlier", [0, 4])
def test_the_fullest_result_fits_a_caption(letter, waiting, earlier):
    people = [Player(8_000_000_000 + number, tidy(letter * 64)) for number in range(16)]
    terms = Terms(10**9, Mode.STRATEGY, 14, games=earlier + 1)
    table = dealt(people[:8], key_of(2), terms, crowned=tuple(people[:8])).play_out()
    if earlier:  # so that all eight share the pot
        level = tuple(91 - score for score in table.game.scores)
        table = replace(table, earlier=(table.game.scores, level, level, (91,) * 8))
    report = Report(
        dict.fromkeys(range(8), RatingChange(1299, 1188, provisional=True)),
        news=(News(Topic.BADGE, badges=(Badge.BARGAIN, Badge.LEGEND)),),
    )
    crowning = Crowning(739705, tuple(people[:2]), 490)  # a week that spans two months
    screen = result(replace(table, number=99999), people[8 : 8 + waiting], report, crowning)

    telegram = Telegram(FakeClock().now)
    (chat := telegram.group("Двір")).bot_status = "member"
    for person in people:
        chat.member(person.name, person.id)
    call(telegram, "sendMessage", {"chat_id": chat.id, "text": screen.text, "parse_mode": "HTML"})
    [message] = chat.from_bot
    assert len(message.text.encode("utf-16-le")) // 2 <= 1024
    assert (
        message.text.count("⭐") == 8
        and "👑 Чемпіони тижня" in message.text
        and "📖" in message.text
    )


def test_of_many_badges_only_the_rarest_is_named():
    many = News(Topic.BADGE, badges=(Badge.FIRST_WIN, Badge.CUP, Badge.COURT))
    assert news_lines([many], ["Оля"], None) == [
        "🎖 Оля отримує 3 відзнаки, серед них «Кубок двору»"
    ]
