"""The felt as everyone sees it, built from the public game and the names alone."""

from collections.abc import Sequence
from typing import Any

from core.cards import suit_of
from core.game import ROUNDS, Game
from gopnichky_bot.views.game.board import verdict
from gopnichky_bot.views.text.words import NBSP, burning, points

Json = dict[str, Any]


def felt(game: Game | None, names: Sequence[str]) -> Json:
    """The result has the shape of `Felt` in `web/static/frames.js`."""
    seats = [
        {
            "name": name,
            "suit": suit_of(seat).name.lower(),
            "score": game.scores[seat] if game else None,
            "hand": game.hand(seat) if game else (),
        }
        for seat, name in enumerate(names)
    ]
    if game is None:
        return {"seats": seats, "played": 0, "stake": (), "worth": "", "left": (), "last": None}
    at_stake = game.at_stake
    return {
        "seats": seats,
        "played": len(game.rounds),
        "stake": at_stake,
        "worth": f"На кону {points(game.points(at_stake)).replace(' ', NBSP)}" if at_stake else "",
        "left": game.prizes_left,
        "last": _last_round(game, list(names)) if game.rounds else None,
    }


def round_title(game: Game) -> str:
    return (
        f"Зіграно {ROUNDS} із {ROUNDS}" if game.over else f"Раунд {game.round_number} із {ROUNDS}"
    )


def _last_round(game: Game, names: list[str]) -> Json:
    played, haul = game.rounds[-1], game.hauls[-1]
    burned = bool(game.burned_in(len(game.rounds)))
    banner = f"Нічия! {burning(game.points(haul))}" if burned else "Нічия!"
    return {
        "cards": played.cards,
        "prizes": haul,
        "leaders": played.leaders,
        "taker": played.taker,
        "banner": banner if played.taker is None else f"+{game.points(haul)}",
        "burned": burned,
        "words": verdict(game, names),
    }
