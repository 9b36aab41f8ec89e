"""Turning a document's plain JSON into the next format's, where defaults are not enough."""

from typing import Any

_NOTES = ("offers", "crowning", "leader", "parting")
_CLOCK = ("pages", "excused", "extensions", "untimed")
_KEYS_OF_4 = {
    "banished": "suspended",
    "detour": "to_general",
    "dossier": "export",
    "doubts": "unconfirmed_sends",
    "lasting": "never_drop",
    "left_behind": "in_former_chat",
    "letters": "messages",
    "meek": "low_priority",
    "parting": "last_game",
    "resting": "throttled",
}
_KINDS_OF_4 = {
    "farewell": "final edit",
    "question": "deferred reply",
    "recap": "slow reply",
    "tidy": "cleanup",
}


def outbox_1(outbox: Any) -> Any:
    """Mark the messages that report moved chips, which format 1 did not.

    They are the results, and the replies about gifts and bonuses, known by their first emoji.
    """
    for queued in outbox.get("letters", []):
        body = queued["body"]
        queued["lasting"] = body["kind"] == "result" or (
            body["kind"] == "reply" and body["screen"]["text"].startswith(("💸", "🎁"))
        )
    return outbox


def outbox_2(outbox: Any) -> Any:
    for queued in outbox.get("letters", []):
        table_2(queued["body"].get("table", {}))
    return {name: part for name, part in outbox.items() if name not in _NOTES}


def outbox_3(outbox: Any) -> Any:
    """Format 4 calls things by plainer names."""
    if board := outbox.get("board"):
        board.pop("moves", None)  # a count that nothing read
        _rename_keys(board)
    for message in outbox.get("letters", []):
        _rename_keys(message)
        body = message["body"]
        body["kind"] = _KINDS_OF_4.get(body["kind"], body["kind"])
        if body.get("subject") == "dossier":
            body["subject"] = "export"
    return _rename_keys(outbox)


def notes_2(outbox: Any) -> Any:
    """Take the notes out of the outbox, where format 2 kept them."""
    return {name: part for name, part in outbox.items() if name in _NOTES}


def notes_3(notes: Any) -> Any:
    _rename_keys(notes.get("offers", {}).get("paused", {}))
    return _rename_keys(notes)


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


def past_table_3(table: Any) -> Any:
    return table | {"draw_was_a_win": True}


def _rename_keys(part: Any) -> Any:
    """Give this JSON object format 4's keys, in place."""
    for old in _KEYS_OF_4.keys() & part.keys():
        part[_KEYS_OF_4[old]] = part.pop(old)
    return part
