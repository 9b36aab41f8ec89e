from concurrent.futures import ThreadPoolExecutor
from datetime import date
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from core.cards import suit_of
from core.deal import Deal
from core.replay import replay
from gopnichky_bot.views.pictures import axis, cards, draw_balance, draw_result, lettering, result
from gopnichky_bot.views.pictures.canvas import GOLD, LEFT
from gopnichky_bot.views.pictures.lettering import BODY
from gopnichky_bot.views.pictures.names import drawable_name
from tests.support.worked import GAMES

HEADER, LEGEND, PRIZES_TOP, PITCH = 208, 56, 112, 64
NAMES = ["Оля", "Іван", "Щ" * 26, "🤖 Бот 2", "李小龙", "Ґалаґан", "Євген", "Їжак"]
DAYS = date(2026, 1, 5), date(2026, 3, 21)


def played(worked):
    deal = Deal(worked["key"], tuple(worked["words"]))
    *_, game = replay(deal, worked["ace"])
    return game


def opened(data):
    return Image.open(BytesIO(data), formats=["JPEG"])


def distance(picture, sprite, x, y):
    patch = picture.crop((x, y, x + sprite.width, y + sprite.height))
    return ImageStat.Stat(ImageChops.difference(patch, sprite).convert("L")).mean[0]


@pytest.mark.parametrize("worked", GAMES, ids=[game["name"] for game in GAMES])
def test_the_picture_shows_each_prize_and_who_took_it(worked):
    game = played(worked)
    data = draw_result(game, NAMES[: game.players], 7)
    picture = opened(data)
    assert max(picture.size) <= 1280
    assert len(data) < 250_000

    row = (picture.height - HEADER - LEGEND) // game.players
    takers = worked["takers"]
    for index, (prize, taker) in enumerate(zip(worked["prizes"], takers, strict=True)):
        x = LEFT - 1 + PITCH * index
        sprite = cards.prize(prize) if any(takers[index:]) else cards.burned(prize)
        assert distance(picture, sprite, x, PRIZES_TOP) < 12
        for seat, rank in enumerate(game.rounds[index].cards):
            if rank is None:
                sprite = cards.gap()
            elif seat + 1 == taker:
                sprite = cards.taking(rank, suit_of(seat), game.points(game.hauls[index]))
            elif rank == max(filter(None, game.rounds[index].cards)):
                sprite = cards.tied(rank, suit_of(seat))
            else:
                sprite = cards.beaten(rank, suit_of(seat))
            y = HEADER + row * (seat + 1) - cards.CARD_HEIGHT
            assert distance(picture, sprite, x, y) < 12


def test_the_words_and_numbers_are_this_games(monkeypatch):
    written = []
    write = lettering.Font.write

    def spy(font, picture, x, baseline, text, *rest):
        written.append(text)
        return write(font, picture, x, baseline, text, *rest)

    monkeypatch.setattr(lettering.Font, "write", spy)
    draw_result(played(GAMES[5]), NAMES[:4], 42)
    assert {"Перемагає Оля", "Гопнічкі · партія 42", "туз 14", "Бот 2", "38", "+20"} <= {*written}
    written.clear()
    draw_result(played(GAMES[7]), NAMES[:6], 43)
    assert {"Перемагає Гравець 5", "згорає: 23"} <= {*written}
    assert "туз 14" not in written


def test_a_shared_win_names_the_winners_if_they_fit():
    assert result.headline(["Оля", "Іван", "Яна"]) == "Перемагають Оля, Іван та Яна"
    assert result.headline(["Щ" * 26, "Оля"]) == "Спільна перемога"


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ґалаґан Їжак-Мар’єнко", "Ґалаґан Їжак-Мар’єнко"),
        ("🤖 Бот 2", "Бот 2"),
        ("\u2068@\u2060olya\u2069", "@olya"),
        ("Оля🌸Квітка (🌸)", "Оля Квітка"),
        ("Андріи\u0306", "Андрій"),
        ("𝓞𝓵𝔂𝓪", "Olya"),
        ("007", "007"),
        ("محمد", "Гравець 3"),
        ("李小龙 1.", "Гравець 3"),
        ("👨\u200d👩\u200d👧", "Гравець 3"),
        ("\u3164", "Гравець 3"),
        ("", "Гравець 3"),
    ],
)
def test_a_name_keeps_only_what_can_be_drawn(name, drawn):
    assert drawable_name(name, 2) == drawn


def test_a_long_name_is_shortened_to_fit():
    short = BODY.shorten("Щ" * 26, 300)
    assert short.endswith("Щ…")
    assert 260 < BODY.width(short) <= 300
    assert BODY.shorten("Оля", 300) == "Оля"


def test_threads_draw_the_same_picture_while_the_glyphs_are_still_loading():
    game = played(GAMES[-1])
    names = [f"{name} ζξψωΩΨ" for name in NAMES]  # letters that no other test has drawn
    with ThreadPoolExecutor(4) as pool:
        together = set(pool.map(lambda _: draw_result(game, names, 1), range(8)))
    assert together == {draw_result(game, names, 1)}


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 0, "0|50|100"),
        (1000, 1000, "0|500|1 000|1 500|2 000"),
        (999, 1000, "999|1 000"),
        (475, 1010, "400|600|800|1 000|1 200"),
        (0, 1_400_000_000, "0|0,5 млрд|1 млрд|1,5 млрд"),
        (10**9, 10**9 + 1, "1 000 000 000|1 000 000 001"),
    ],
)
def test_the_axis_has_round_and_distinct_labels(low, high, labels):
    assert "|".join(axis.labels(axis.ticks(low, high))).replace("\xa0", " ") == labels


def dot_height(balances):
    picture = opened(draw_balance(balances, *DAYS))
    column = [picture.getpixel((picture.width - 32, y)) for y in range(100, picture.height)]
    golden = [y for y, pixel in enumerate(column) if pixel == pytest.approx(GOLD, abs=40)]
    return -sum(golden) / len(golden)


def test_the_last_balance_is_marked_at_its_height():
    assert dot_height([1000, 0]) < dot_height([0, 1000, 500]) < dot_height([0, 1000])
    assert dot_height([0]) == pytest.approx(dot_height([10**12, 0]), abs=3)
    assert dot_height([500] * 200) == pytest.approx(dot_height([0, 1000, 500]), abs=3)
