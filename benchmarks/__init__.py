"""Measurements of speed and of the computer player. See docs/performance.md."""
