"""A finished game: a row of prizes, a row of cards for each player, a column for each round."""

from collections.abc import Sequence

from PIL import Image

from core.cards import suit_of
from core.game import Game
from gopnichky_bot.views.pictures import cards, shapes
from gopnichky_bot.views.pictures.canvas import (
    CHALK,
    DARK_FELT,
    EMBER,
    FELT,
    GOLD,
    LEFT,
    MINT,
    PAPER,
    RIGHT,
    SKY,
    blank,
    jpeg,
)
from gopnichky_bot.views.pictures.cards import CARD_HEIGHT, CARD_WIDTH
from gopnichky_bot.views.pictures.lettering import (
    BODY,
    CENTRED,
    RIGHT_ALIGNED,
    SMALL,
    TAG,
    TITLE,
    Font,
)
from gopnichky_bot.views.pictures.names import drawable_name
from gopnichky_bot.views.text.words import listed

_TALLEST = 1280  # Telegram scales anything larger down
_PITCH = 64
_PRIZES_TOP = 112
_HEADER = 208
_ROW = 140
_LEGEND = 56
_SCORE = Font(38, 800)


def draw_result(
    game: Game, names: Sequence[str], number: int, winners: Sequence[int] | None = None
) -> bytes:
    """`winners` is for a game that was not won by playing every round."""
    winners = game.winners if winners is None else winners
    names = [drawable_name(name, seat) for seat, name in enumerate(names)]
    row = min(_ROW, (_TALLEST - _HEADER - _LEGEND) // game.players)
    picture = blank(_HEADER + row * game.players + _LEGEND, _HEADER)
    _heading(picture, game, [names[seat] for seat in winners], number)
    _prizes(picture, game)
    for seat, name in enumerate(names):
        top = _HEADER + row * (seat + 1) - CARD_HEIGHT
        _player(picture, game, seat, name, top - 10, wins=seat in winners)
        for index in range(len(game.rounds)):
            picture.paste(_card(game, index, seat), (_column(index), top))
    _legend(picture, game)
    return jpeg(picture)


def headline(winners: Sequence[str]) -> str:
    room = RIGHT - LEFT
    if not winners:
        return "Нічия"
    if len(winners) == 1:
        return TITLE.shorten(f"Перемагає {winners[0]}", room)
    shared = f"Перемагають {listed(winners)}"
    return shared if TITLE.width(shared) <= room else "Спільна перемога"


def _column(index: int) -> int:
    return LEFT - 1 + _PITCH * index


def _heading(picture: Image.Image, game: Game, winners: Sequence[str], number: int) -> None:
    TITLE.write(picture, LEFT, 56, headline(winners), GOLD)
    end = SMALL.write(picture, LEFT, 98, "Призи", PAPER)
    if game.ace == 14:
        shapes.plate(picture, end + 14, 73, (104, 32), 16, MINT)
        TAG.write(picture, end + 66, 98, "туз 14", DARK_FELT, CENTRED)
    SMALL.write(picture, RIGHT, 98, f"Гопнічкі · партія {number}", MINT, RIGHT_ALIGNED)


def _prizes(picture: Image.Image, game: Game) -> None:
    numbers = range(1, len(game.rounds) + 1)
    burned = {prize for number in numbers for prize in game.burned_in(number)}
    for index, played in enumerate(game.rounds):
        burns = played.prize in burned
        sprite = cards.burned(played.prize) if burns else cards.prize(played.prize)
        picture.paste(sprite, (_column(index), _PRIZES_TOP))
        if played.taker is None and index + 1 < len(numbers) and not game.burned_in(index + 1):
            # A line joins the prizes that a tie put at stake together.
            size = (_PITCH + CARD_WIDTH, 6)
            y = _PRIZES_TOP + CARD_HEIGHT + 4
            shapes.plate(picture, _column(index), y, size, 2, EMBER if burns else SKY)


def _player(
    picture: Image.Image, game: Game, seat: int, name: str, baseline: int, *, wins: bool
) -> None:
    colour = GOLD if wins else PAPER
    # The seat number tells namesakes apart.
    shapes.stamp(picture, shapes.disc, LEFT, baseline - 27, 32, GOLD if wins else MINT)
    TAG.write(picture, LEFT + 16, baseline - 2, str(seat + 1), DARK_FELT, CENTRED)
    BODY.write(picture, LEFT + 44, baseline, BODY.shorten(name, 640), colour)
    score = str(game.scores[seat])
    _SCORE.write(picture, RIGHT, baseline + 1, score, colour, RIGHT_ALIGNED)
    if wins:
        x = RIGHT - _SCORE.width(score) - 44
        shapes.stamp(picture, shapes.crown, x, baseline - 30, 34, GOLD)


def _card(game: Game, index: int, seat: int) -> Image.Image:
    played = game.rounds[index]
    rank = played.cards[seat]
    if rank is None:
        return cards.gap()
    if seat == played.taker:
        return cards.taking(rank, suit_of(seat), game.points(game.hauls[index]))
    if seat in played.leaders:
        return cards.tied(rank, suit_of(seat))
    return cards.beaten(rank, suit_of(seat))


def _legend(picture: Image.Image, game: Game) -> None:
    """Draw a legend of only those marks that appear in this game."""
    entries = [(GOLD, "бере приз")]
    if any(played.taker is None for played in game.rounds):
        entries.append((SKY, "нічия"))
    if any(None in played.cards for played in game.rounds):
        entries.append((CHALK, "не переграє"))
    if game.burned:
        entries.append((EMBER, f"згорає: {game.burned}"))
    x, baseline = LEFT, picture.height - 19
    for colour, meaning in entries:
        shapes.plate(picture, x, baseline - 20, (22, 22), 5, colour)
        if colour == CHALK:
            shapes.plate(picture, x + 2, baseline - 18, (18, 18), 3, FELT)
        x = SMALL.write(picture, x + 32, baseline, meaning, MINT) + 34
