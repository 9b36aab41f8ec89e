"""The Telegram bot that deals the game in `core`."""

__version__ = "0.2.0"
