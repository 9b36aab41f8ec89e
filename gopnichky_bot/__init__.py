"""The Telegram bot that deals the game in `core`."""
