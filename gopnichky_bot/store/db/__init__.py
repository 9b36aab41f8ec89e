"""Reaching a database: connections, outages and migrations. It knows nothing of the game."""
