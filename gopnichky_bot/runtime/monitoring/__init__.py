"""Noticing outages and faults, and telling the owner of them."""
