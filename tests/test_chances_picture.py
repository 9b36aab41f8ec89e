import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from benchmarks.opponents import at_random, matches
from benchmarks.strength import play
from core.review import Review, TurningPoint, review
from gopnichky_bot.views.pictures import draw_chances
from gopnichky_bot.views.pictures.canvas import FELT, GOLD, RIGHT, WIDTH

TOP, BOTTOM = 164, 580
STEADY = Review(((0.5, 0.5), *[(0.75, 0.25)] * 12, (0, 1)), False, None, (), (1,))


def drawn(seen, names=("Оля", "Іван")):
    return Image.open(BytesIO(draw_chances(seen, names)), formats=["JPEG"])


def near(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, colour, strict=True)) < 40


@pytest.mark.parametrize("players", range(2, 9))
def test_long_names_stay_inside_the_picture(players):
    seen = review(play([at_random] * players, 1, random.Random(0)), blind=True)
    picture = drawn(seen, ["Щ" * 64] * players)
    assert max(picture.size) <= 1280
    for margin in (RIGHT, BOTTOM, WIDTH, picture.height), (0, picture.height - 12, *picture.size):
        assert all(near(pixel, FELT) for _, pixel in picture.crop(margin).getcolors(10_000))


def test_the_winners_band_is_as_thick_as_their_chance():
    picture = drawn(STEADY)
    gold = [y for y in range(TOP, BOTTOM) if near(picture.getpixel((460, y)), GOLD)]
    assert gold[-1] == pytest.approx(BOTTOM, abs=3)
    assert (BOTTOM - gold[0]) / (BOTTOM - TOP) == pytest.approx(0.25, abs=0.02)


def test_an_estimate_says_so_in_the_header():
    changed = ImageChops.difference(drawn(STEADY), drawn(replace(STEADY, estimated=True))).getbbox()
    assert changed and changed[3] < TOP


@pytest.mark.parametrize("turn", [TurningPoint(1, 1, 0.5, 0.25), TurningPoint(13, 1, 0.25, 1)])
def test_the_turning_point_is_labelled_whole_at_either_end(turn):
    strip = drawn(replace(STEADY, turning_point=turn)).crop((0, TOP - 50, WIDTH, TOP - 30))
    left, _, right, _ = strip.convert("L").point(lambda shade: shade > 200).getbbox()
    assert 0 < left < right <= RIGHT


def test_a_game_of_ties_is_drawn_with_no_label():
    seen = review(play([matches, matches], 1, random.Random(0)), blind=False)
    assert drawn(seen).crop((0, TOP - 50, WIDTH, TOP - 30)).convert("L").getextrema()[1] < 100
