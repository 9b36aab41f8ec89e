import sqlite3
import threading
from contextlib import closing

from sqlalchemy import make_url

from core.computer import choose_at
from core.deal import Deal
from core.game import Game
from gopnichky_bot.runtime.jobs import dealer
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES

KEY = GAMES[0]["key"]


@on_sqlite
async def test_a_pick_is_changeable_until_the_reveal_and_then_spent(world, group, olya, ivan):
    world.keys = [KEY]
    await group.deal(2, "/gra стратегія")
    assert "5" in await olya.taps("5")
    assert "К" in await olya.taps("К")
    assert (await olya.taps("Мої карти")).endswith("кладеш К")
    await ivan.taps("2")
    await world.wait(4)
    assert "Оля забирає 8 очок" in group.board.text
    assert "Оля: Т 2 3 4 5 6 7 8 9 10 В Д\nІван: Т 3 4 5 6 7 8 9 10 В Д К" in group.board.text
    assert "Далі призи: Т 2 3 4 5 6 9 10 В Д К" in group.board.text
    before = await group.state()
    assert "вже зіграно" in await olya.taps("К")
    assert await group.state() == before


@on_sqlite
async def test_games_that_differ_in_a_secret_pick_look_the_same_until_the_reveal(world):
    async def observe(picks):
        world.keys, began = [KEY], world.clock.time
        group = world.group()
        group.people[:2] = group.person("Оля", 11), group.person("Іван", 12)
        await group.deal(2, "/gra стратегія")
        for pick in picks:
            await group.people[0].taps(pick)
            await world.wait(5)
        sent = [c for c in world.telegram.calls if c.params.get("chat_id") == str(group.chat.id)]
        hidden = len(sent)
        await group.people[1].taps("7")
        await world.wait(4)
        seen = [
            (c.at - began, c.method, c.params["text"], c.params.get("reply_markup")) for c in sent
        ]
        world.clock.time = began + 1000
        await world.wait(3000)
        world.clock.time = began  # the lobby shows a time of day
        return seen[:hidden], group.chat.from_bot[1].text

    first, first_ending = await observe(["К", "К"])
    second, second_ending = await observe(["Т", "5"])
    assert [(round(at, 3), *rest) for at, *rest in first] == [
        (round(at, 3), *rest) for at, *rest in second
    ]
    assert any("Оля · 0 ✅" in text for _, _, text, _ in first)
    assert first_ending != second_ending


@on_sqlite
async def test_the_key_is_in_nothing_sent_before_the_game_ends(world, group, olya):
    world.keys = [KEY]
    await group.deal(2, "/gra стратегія")
    assert "таємний" in await olya.says("/perevirka 1")
    assert "таємний" in await olya.says("/perevirka")
    await olya.taps("Мої карти")
    await group.play(11)
    assert group.round == 12
    assert not any(KEY[:16] in str(made.params) for made in world.telegram.calls)
    await group.play()
    assert KEY in group.result.text


async def test_a_restart_keeps_the_picks_already_made(world, group, olya, ivan):
    await group.deal(2, "/gra стратегія")
    await olya.taps("Д")
    await world.boot()
    await ivan.taps("3")
    await world.wait(4)
    assert "1. " in group.board.text and ": Д 3 → Оля" in group.board.text


@on_sqlite
async def test_the_computer_sits_only_where_there_is_no_stake(group, olya):
    await olya.says("/gra 10")
    assert not group.lobby.button("Посадити бота")
    tag = group.data_of("Вийти").removeprefix("leave")
    assert "без ставки" in await olya.sends(f"bot{tag}:0")


async def test_computers_play_both_modes_and_never_hold_chips(world, group, olya, ivan):
    for mode in ("наосліп", "стратегія"):
        await olya.says(f"/gra 0 {mode}")
        assert "немає за цим столом" in await ivan.taps("Посадити бота")
        await olya.taps("Посадити бота")
        assert "уже сідає" in await olya.taps("Посадити бота")
        await world.wait(4)
        await olya.taps("Посадити бота")
        await olya.taps("Почати")
        await world.wait(4)
        assert "🤖 Барига" in group.board.text and "🤖 Штир" in group.board.text
        await group.play()
        assert mode.capitalize() in group.result.text
    assert await group.balances() == {"pot": 0}
    assert "🤖" not in await olya.says("/top")


@on_sqlite
async def test_in_private_the_computer_decides_from_the_public_game_alone(world, olya, monkeypatch):
    asked = []

    def spy(*arguments):
        with closing(sqlite3.connect(make_url(world.url).database, timeout=0)) as beside:
            beside.execute("BEGIN IMMEDIATE")  # fails if the thinker holds the lock
        asked.append((*arguments, threading.current_thread()))
        return choose_at(*arguments)

    monkeypatch.setattr(dealer, "choose_at", spy)
    world.keys, me = [KEY], olya.in_private()
    assert "без ставки" in await me.says("/gra 50")
    world.keys = [KEY]
    board = await me.says("/gra")
    assert "Раунд 1 із 13" in board and GAMES[0]["commitment"] in board
    await me.group.play()

    _, game, seat, seed, thread = asked[0]
    assert (game, seat, seed) == (
        Game(2, 1, 8, second_tie_burns=True),
        1,
        Deal(KEY, ("", "")).seed(1, 1),
    )
    assert thread is not threading.main_thread()
    assert len(asked) == 12
    await me.taps("Реванш")
    await world.wait(5)
    assert me.group.round == 1


@on_sqlite
async def test_my_cards_shows_each_player_their_own_pick_and_nobody_elses(group, olya, ivan, taras):
    await group.deal(3, "/gra стратегія")
    await olya.taps("К")
    await taras.taps("4")
    assert await ivan.taps("Мої карти") == "Твої карти: Т 2 3 4 5 6 7 8 9 10 В Д К"
    assert "кладеш 4" in await taras.taps("Мої карти")
    assert "кладеш" not in await group.admin.taps("Мої карти")


@on_sqlite
async def test_looking_at_ones_cards_forgives_no_miss(world, group, olya, ivan):
    await group.deal(2, "/gra стратегія")
    for card, wait in (("2", 78), ("3", 41)):
        await ivan.taps("Мої карти")
        await olya.taps(card)
        await world.wait(wait)
    assert "знову в грі" not in await ivan.taps("Мої карти")
    await world.wait(4)
    assert group.state_of("Іван") == "💤"

    # A card that is refused brings him back, but one more miss is enough.
    stale = group.board.buttons[0]["callback_data"].replace(":3:", ":1:")
    assert "знову в грі" in await ivan.sends(stale)
    await olya.taps("4")
    await world.wait(41)
    assert (group.round, group.state_of("Іван")) == (4, "💤")


@on_sqlite
async def test_the_pick_that_completes_a_round_is_called_final(world, group, olya, ivan):
    await group.deal(2, "/gra стратегія туз14")
    assert "можна передумати" in await olya.taps("5")
    assert "остаточний" in await ivan.taps("6")
    await world.wait(4)
    assert "туз\N{NO-BREAK SPACE}14" in group.board.text.splitlines()[0]


@on_sqlite
async def test_in_private_a_spent_card_leaves_a_gap_in_the_keyboard(world, olya):
    me = olya.in_private()
    await me.says("/gra")
    assert "остаточний" in await me.taps("5")
    await world.wait(4)
    labels = [button["text"] for button in me.group.board.buttons[:13]]
    assert " ".join(labels) == "Т 2 3 4 · 6 7 8 9 10 В Д К"
