"""What is held about a person. Erasure, «Мої дані» and a group's upgrade all follow this list."""

from dataclasses import dataclass

from sqlalchemy import Table

from gopnichky_bot.store import schema


@dataclass(frozen=True)
class PersonalTable:
    """How to export and erase the rows of a table that has `group_id` and `player` columns."""

    title: str
    """The table's name in «Мої дані»."""
    history: bool = False
    """Other people's figures depend on these rows, so an erasure keeps them under a stand-in."""
    other: str | None = None
    """A column with a second person's id."""


PERSONAL_TABLES: dict[Table, PersonalTable] = {
    schema.accounts: PersonalTable("wallet", history=True),
    schema.careers: PersonalTable("standings", history=True),
    schema.weeks: PersonalTable("weeks", history=True),
    schema.outcomes: PersonalTable("outcomes", history=True),
    schema.duel_seats: PersonalTable("duel_stakes"),
    schema.friend_links: PersonalTable("links_for_friends"),
    schema.callees: PersonalTable("calls"),
    schema.absences: PersonalTable("absences", history=True),
    schema.bans: PersonalTable("bans"),
    schema.handovers: PersonalTable("erasure_under_way"),
    schema.rivalries: PersonalTable("rivalries", history=True, other="rival"),
}
NAMED_IN = {
    "named_in_unsent_messages": ("outbox", "notes"),
    "in_the_last_queue": ("next_up",),
    "named_at_the_live_table": ("live",),
}
"""A group's documents that can name someone, by their title in «Мої дані»."""
