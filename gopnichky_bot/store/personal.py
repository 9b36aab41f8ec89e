"""What is held about a person. Erasure, «Мої дані» and a group's upgrade all follow this list."""

from dataclasses import dataclass

from sqlalchemy import Table

from gopnichky_bot.store import schema


@dataclass(frozen=True)
class Held:
    """About a table with `group_id` and `player` columns."""

    title: str
    """Its name in «Мої дані»."""
    history: bool = False
    """Other people's figures rest on it, so an erasure gives it to a stand-in and keeps it."""
    other: str | None = None
    """A column with a second person's id."""


HELD: dict[Table, Held] = {
    schema.accounts: Held("wallet", history=True),
    schema.careers: Held("standings", history=True),
    schema.weeks: Held("weeks", history=True),
    schema.outcomes: Held("outcomes", history=True),
    schema.callees: Held("calls"),
    schema.absences: Held("absences", history=True),
    schema.bans: Held("bans"),
    schema.handovers: Held("erasure_under_way"),
    schema.rivalries: Held("rivalries", history=True, other="rival"),
}
NAMED_IN = {
    "named_in_unsent_messages": ("outbox", "notes"),
    "in_the_last_queue": ("next_up",),
    "named_at_the_live_table": ("live",),
}
"""A group's documents that can name someone, by their title in «Мої дані»."""
