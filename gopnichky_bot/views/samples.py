"""One of each kind of message, from a made-up game, for trying out in a real chat."""

from dataclasses import replace

from core.seats import Mode, Player, Terms
from core.table import Table
from gopnichky_bot.outbox.items import Screen
from gopnichky_bot.views.commands import guide
from gopnichky_bot.views.game import board, lobby, proof, result
from gopnichky_bot.views.pictures import draw_result
from gopnichky_bot.views.text.names import seat_names


def samples(bot_id: int, username: str, now: float) -> dict[str, tuple[Screen, bytes | None]]:
    """A screen and any picture for each kind. No button works, and only the bot is mentioned."""
    waiting = Table(0, Terms(0, Mode.STRATEGY), "0" * 64).seat(Player(bot_id, "Проба")).seat(None)
    playing = waiting.start().reveal()
    over = playing.play_out()
    screens = {
        "reply": (guide.start(username), None),
        "lobby": (lobby.open_lobby(waiting, now + 120, now), None),
        "board": (board.open_board(playing, 40, mentions=True), None),
        "proof": (proof.proof(over), None),
        "result": (result.result(over), draw_result(over.dealt, seat_names(over), over.number)),
    }
    return {kind: (_as_sample(screen), picture) for kind, (screen, picture) in screens.items()}


def _as_sample(screen: Screen) -> Screen:
    rows = (tuple(replace(b, data=b.data and "sample") for b in row) for row in screen.keyboard)
    return Screen(f"🔧 Перевірка зв’язку, зараз зникне.\n\n{screen.text}", tuple(rows))
