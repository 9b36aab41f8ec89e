"""The game itself. No clock, no hidden randomness, and no I/O but reading its fitted values."""
