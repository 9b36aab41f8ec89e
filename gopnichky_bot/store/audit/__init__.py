"""Recomputing balances and standings from history, to find what disagrees."""
