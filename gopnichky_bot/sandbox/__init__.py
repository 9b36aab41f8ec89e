"""A strict local Telegram for the demo, the tests and the benchmark."""
