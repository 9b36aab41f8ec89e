"""A group's state as plain values. The store saves them, and nothing here knows how."""
