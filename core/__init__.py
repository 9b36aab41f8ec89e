"""The game itself. Standard library only: no I/O, no clock, no hidden randomness."""
