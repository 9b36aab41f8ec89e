"""Replies to the commands that are not moves in a game."""
