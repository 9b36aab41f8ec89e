"""Unhurried duels: beginning one, playing it, ending it, and telling its two players."""
