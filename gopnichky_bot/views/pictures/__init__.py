"""JPEG pictures, pasted together from cached sprites. Safe to call from several threads at once."""

from gopnichky_bot.views.pictures.balance import draw_balance
from gopnichky_bot.views.pictures.chances import draw_chances
from gopnichky_bot.views.pictures.result import draw_result

__all__ = ["draw_balance", "draw_chances", "draw_result"]
