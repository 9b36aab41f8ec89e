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
    """Format 4 calls things by plainer names, and has no invitation that calls its host."""
    if board := outbox.get("board"):
        board.pop("moves", None)  # a count that nothing read
        _rename_keys(board)
    for message in outbox.get("letters", []):
        _rename_keys(message)
        body = message["body"]
        body["kind"] = _KINDS_OF_4.get(body["kind"], body["kind"])
        if body.get("subject") == "dossier":
            body["subject"] = "export"
        if body.get("ending") == "unanswered":  # a lobby that had called an invitation's host
            body["ending"] = "timed out"
        if (invitation := body.get("invitation")) and not _invitation_3(invitation):
            _outdate(message, invitation)
    return _rename_keys(outbox)


def notes_2(outbox: Any) -> Any:
    """Take the notes out of the outbox, where format 2 kept them."""
    return {name: part for name, part in outbox.items() if name in _NOTES}


def notes_3(notes: Any) -> Any:
    stored = notes.pop("invitations", [])
    notes["invitations"] = list(filter(_invitation_3, stored))
    for invitation in stored:
        if invitation not in notes["invitations"]:
            notes.setdefault("lapsed", {})[invitation["tag"]] = "outdated"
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
    live.pop("accepted", None)  # its lobby goes on as an ordinary one
    if live.get("offered") and not _invitation_3(live["offered"]):
        live["offered"] = None
    if live.get("promise"):
        terms = live["table"]["terms"]
        live["promise"]["most_stake"] = terms["stake"]
        if terms.get("games", 1) > 1:  # its host was promised a call, and not a game while away
            live["promise"] = None
    return live


def table_2(table: Any) -> Any:
    if table.pop("resigned", False):
        table["ending"] = "resigned"
    return table


def past_table_3(table: Any) -> Any:
    return table | {"draw_was_a_win": True}


def _invitation_3(invitation: Any) -> bool:
    """Give the invitation format 4's shape, in place. False if it promised to call its host."""
    invitation.pop("called_at", None)
    invitation["terms"]["places"] = 8
    return bool(invitation.pop("at_once", False))


def _outdate(message: Any, invitation: Any) -> None:
    """Have a standing invitation's message say at once that it has lapsed."""
    if invitation.get("lapse") in (None, "expired"):
        invitation["lapse"] = "outdated"
        message |= {"due": invitation["until"] - 24 * 3600, "never_drop": True}


def _rename_keys(part: Any) -> Any:
    """Give this JSON object format 4's keys, in place."""
    for old in _KEYS_OF_4.keys() & part.keys():
        part[_KEYS_OF_4[old]] = part.pop(old)
    return part
