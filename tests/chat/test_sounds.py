"""The bot makes a sound only to bring someone to a game."""

import re

import pytest

from tests.support import duels
from tests.support.marks import on_sqlite

pytestmark = on_sqlite
RINGS = {
    "a new lobby that waits for people": "🃏 <b>Гопнічкі</b> · партія",
    "the first board of a game between people": "🃏 <b>Раунд 1 із 13",
    "a player's first missed turn": "(?s)🃏 <b>Раунд .*пропуска",
    "a result that calls the queue": "(?s).*Наступні за стіл",
    "a new invitation": "🃏 <b>Оля шукає суперника",
    "a turn in a duel": "🃏 <b>Дуель: ",
    "a duel's reminder": "⏰ <b>Дуель: ",
    "a duel's turn for someone who cannot be written to": "⏳ .* твій хід у дуелі",
}
COMMANDS = (
    "/start /help /pravyla /balans /top /istoriya /stat /rozbir /perevirka /bonus /klych /dueli "
    "/privacy /skasuvaty /slovo /perekaz /nalashtuvannya /vyhnaty /povernuty"
)


def rung(world):
    """The kinds of message that have made a sound since the last look."""
    sent = [call.params for call in world.telegram.calls if call.method.startswith("send")]
    world.telegram.calls.clear()
    loud = [it.get("text") or it["caption"] for it in sent if not it.get("disable_notification")]
    assert sent
    return [next((k for k in RINGS if re.match(RINGS[k], words)), words) for words in loud]


async def test_every_kind_of_message_that_makes_a_sound(world, group, olya, ivan, taras):
    await group.deal(2, "/gra стратегія")
    await taras.taps("Граю наступну")
    await olya.taps("5", group.board)
    await world.wait(90)
    await world.wait(1200)
    heard = rung(world)
    await duels.met(ivan)
    await olya.says("/gra без поспіху")
    await ivan.taps("Прийняти")
    await world.wait(duels.DAY + 60)
    assert {*heard, *rung(world)} == {*RINGS}


async def test_answers_and_results_are_silent(world, group, olya, ivan):
    await group.deal(2, "/turnir 100")
    assert len(rung(world)) == 2
    for _ in range(3):
        await group.play()
        await world.wait(15)
    for person in group.admin, olya.in_private():
        for command in COMMANDS.split():
            assert await person.says(command), command
    for giver, receiver in (olya, ivan), (ivan, olya):
        await giver.says("/perekaz 10", reply_to=receiver.member.say("дай"))
    assert group.result and "пригощає" in "".join(it.text for it in group.chat.from_bot)
    assert rung(world) == []


@pytest.mark.parametrize("private", [False, True])
async def test_a_game_with_only_bots_is_silent_even_if_its_player_walks_off(world, olya, private):
    me = olya.in_private() if private else olya
    await me.says("/gra 3 боти")
    await world.wait(2 * duels.DAY)
    assert me.group.result and rung(world) == []


async def test_an_invitations_game_disturbs_nobody(world, group, olya, ivan):
    await olya.says("/gra")
    await world.wait(130)
    rung(world)
    await ivan.taps("Прийняти")
    await world.wait(4)
    await group.play()
    assert "Оля запрошує, а карти кладе бот" in group.result.text and rung(world) == []


async def test_a_rematch_with_a_bot_in_it_still_calls_the_other_person(world, group, olya, ivan):
    await olya.says("/gra 0")
    await olya.taps("Посадити бота")
    await ivan.taps("Приєднатися")
    await olya.taps("Почати")
    await world.wait(600)
    rung(world)
    await olya.taps("Реванш")
    await world.wait(4)
    assert rung(world) == ["a new lobby that waits for people"]
