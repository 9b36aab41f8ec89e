"""The Telegram bot that deals the game in `core`."""

import sys

from gopnichky_bot import _moved

__version__ = "0.2.0"

sys.meta_path.insert(0, _moved.Finder())
