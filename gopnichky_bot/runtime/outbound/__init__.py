"""Writes to Telegram, from a group's outbox to the Bot API."""
