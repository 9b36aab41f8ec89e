"""Which new messages make a sound: only those that bring someone to a game."""

from core.table import Table
from gopnichky_bot.outbox.items import Board, Body, DuelMessage, DuelNotice, Notice, Result


def board_rings(board: Board, table: Table, *, private: bool, has_rivals: bool) -> bool:
    """A sound in a group reaches every member, so a game with only bots makes none there.

    `has_rivals` is set for a rematch of people, whose lobby may already seat their bots.
    """
    if board.calling and not board.shown:
        return private or len(table.people) > 1
    if board.message:  # it is only moving down
        return False
    if not table.game:
        return has_rivals or len(table.people) == len(table.seats)
    just_dealt = not (table.begun or table.earlier)
    # An invitation's guest has just tapped, and its host is not to be disturbed.
    return just_dealt and len(table.people) > 1 and not table.invited


def message_rings(body: Body) -> bool:
    match body:
        case Notice(invitation):
            return invitation.lapse is None
        case Result(queue=queue):
            return bool(queue)
        case DuelNotice(calling=person):
            return person is not None
        case DuelMessage(telling=telling):
            return telling.calls
    return False
