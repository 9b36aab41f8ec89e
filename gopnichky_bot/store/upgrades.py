"""Turning a document's plain JSON into the next format's, where defaults are not enough."""

from typing import Any

_NOTES = ("offers", "crowning", "leader", "parting")
_CLOCK = ("pages", "excused", "extensions", "untimed")


def outbox_1(outbox: Any) -> Any:
    """Format 1 did not mark what reports moved chips. Its gifts and bonuses begin with a sign."""
    for letter in outbox.get("letters", []):
        body = letter["body"]
        letter["lasting"] = body["kind"] == "result" or (
            body["kind"] == "reply" and body["screen"]["text"].startswith(("💸", "🎁"))
        )
    return outbox


def outbox_2(outbox: Any) -> Any:
    for letter in outbox.get("letters", []):
        table_2(letter["body"].get("table", {}))
    return {name: part for name, part in outbox.items() if name not in _NOTES}


def outbox_3(outbox: Any) -> Any:
    if board := outbox.get("board"):
        board.pop("moves", None)  # a count that nothing read
    return outbox


def notes_2(outbox: Any) -> Any:
    """Format 2 kept them in the outbox."""
    return {name: part for name, part in outbox.items() if name in _NOTES}


def live_2(live: Any) -> Any:
    clock = {name: live.pop(name) for name in _CLOCK if name in live}
    clock["on_page"] = live.pop("paged", False)
    return live | {"table": table_2(live["table"]), "clock": clock}


def live_3(live: Any) -> Any:
    """Format 3 did not note when a lobby's opener, whose entry is 1, sat down."""
    if not live["table"].get("game"):
        live["seated_at"] = {"1": live["alone_since"]} | live.get("seated_at", {})
    return live


def table_2(table: Any) -> Any:
    if table.pop("resigned", False):
        table["ending"] = "resigned"
    return table
