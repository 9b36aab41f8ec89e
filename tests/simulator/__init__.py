"""A seeded simulator of the whole bot. See docs/reliability.md."""
