"""«Реванш»: another game on a past table's terms."""

from dataclasses import replace

from core.invitation import Invitation
from core.refusals import TableIsGone
from core.seats import Player
from core.table import Table
from gopnichky_bot.services.duels import friends
from gopnichky_bot.services.play import accepting, inviting, opening
from gopnichky_bot.services.play.opening import Origin, TableTaken
from gopnichky_bot.services.play.requested_terms import RequestedTerms
from gopnichky_bot.services.refusals import NotYourDuel, RematchInChat
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.state.house_rules import GENERAL
from gopnichky_bot.store.transaction import Transaction

Rematch = Table | TableTaken | Invitation
"""The table or the duel at which the player now sits, what is in the way, or their invitation."""


async def past_table(tx: Transaction, number: int, tag: str) -> Table:
    past = await tx.archive.table(number)
    if past is None or past.tag != tag:
        raise TableIsGone
    return past


async def ask(
    tx: Transaction, player: Player, past: Table, origin: Origin, games: int | None = None
) -> Rematch:
    """With `games`, the rematch is a tournament of that length."""
    rival = _only_rival(past, player)
    if rival and not games and (theirs := _asked_already(tx, rival, player, past)):
        return await accepting.accept(tx, player, theirs.tag, origin)
    requested = replace(RequestedTerms.of(past.terms), games=games or past.terms.games)
    if past.terms.duel:
        requested = replace(requested, challenged=rival)
    if not past.terms.unhurried:
        return await opening.ask(tx, player, requested, replace(origin, past=past), shared=True)
    if rival and (begun := await tx.duels.between(player, rival)):
        return begun.duel.table
    return await inviting.invite(tx, player, requested, origin)


async def ask_after_a_duel(tx: Transaction, player: Player, past: Table) -> Rematch:
    """Ask from the private chat or the page, neither of which proves that one is in the group."""
    if not (past.terms.unhurried and past.seats_player(player)):
        raise NotYourDuel
    if tx.of_friends:
        return await friends.rematch(tx, player, past)
    reachable = not (tx.retired or tx.group.blocked or tx.outbox.suspended or tx.notes.bot_removed)
    if not (reachable and await tx.absences.present([player.id])):
        raise RematchInChat
    topic = tx.house_rules.only_topic or tx.notes.duel_topic
    origin = Origin(tx.new_key(), tx.new_key, None if topic == GENERAL else topic)
    return await ask(tx, player, past, origin)


def _only_rival(past: Table, player: Player) -> Player | None:
    """The other person, if the player had a game against just one who is still known."""
    if not (past.game and past.seats_player(player)):
        return None
    others = [person for person in past.people if person.id != player.id]
    return others[0] if len(others) == 1 and not others[0].erased else None


def _asked_already(
    tx: Transaction, rival: Player, player: Player, past: Table
) -> Invitation | None:
    """The rival's own invitation to this rematch. Its stake is no more than the button showed."""
    for invitation in invitations.all_of(tx, rival):
        terms = invitation.terms
        same_game = (terms.mode, terms.ace) == (past.terms.mode, past.terms.ace)
        named = invitation.rival and invitation.rival.id == player.id
        if named and same_game and terms.stake <= past.terms.stake:
            return invitation
    return None
