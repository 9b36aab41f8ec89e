"""What admins can do to people and tables. None of it touches a dealt game with a stake."""

from dataclasses import dataclass, replace
from math import inf

from core.ending import Ending
from core.invitation import Lapse
from core.seats import Player
from gopnichky_bot.outbox.items import Result
from gopnichky_bot.services.duels import upheavals
from gopnichky_bot.services.play import lobby
from gopnichky_bot.services.play.tables import close_lobby, live_table, wind_up
from gopnichky_bot.services.queries import records
from gopnichky_bot.services.refusals import GameHasStakes, NotBanned, TableIsLive, UnknownButton
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.store.rows.bans import Banned
from gopnichky_bot.store.transaction import Transaction

DAY = 24 * 3600
_MOST_CHOICES = 12


@dataclass(frozen=True)
class BanResult:
    ban: Banned
    refunded: bool
    playing: bool
    """The banned person is in a dealt game, which they may finish."""


async def ban_candidates(tx: Transaction) -> list[Player]:
    """The people at the table or in its queue, then the latest players."""
    present = (*tx.live.table.people, *tx.live.queue) if tx.live else ()
    people = (*present, *await records.recent_players(tx, _MOST_CHOICES))
    return list({person.id: person for person in people}.values())[:_MOST_CHOICES]


async def ban_player(tx: Transaction, player: Player, *, seconds: float) -> BanResult:
    until = None if seconds == inf else tx.now + seconds
    ban = Banned(player, until)
    await tx.bans.impose(ban)
    tx.log_lines.append(("player banned", None))
    remove_from_queue(tx, player.id)
    await invitations.person_is_gone(tx, player.id)
    await upheavals.person_is_gone(tx, player.id)
    duelling = bool(await tx.duels.in_play(player.id))
    table = tx.live.table if tx.live else None
    if not table or table.game:
        return BanResult(
            ban, refunded=False, playing=duelling or bool(table and table.seats_player(player))
        )
    seated = table.seats_player(player)
    if seated and len(table.people) > 1:
        await lobby.leave(tx, player, table.tag)
    elif seated or table.challenges(player):
        await close_lobby(tx, Ending.CANCELLED)
    return BanResult(ban, refunded=seated and table.terms.stake > 0, playing=duelling)


def remove_from_queue(tx: Transaction, player: int) -> None:
    """Take the player out of the queue, and out of the calls of a lobby or an unsent result."""

    def others(people: tuple[Player, ...]) -> tuple[Player, ...]:
        return tuple(person for person in people if person.id != player)

    if (live := tx.live) and any(p.id == player for p in live.queue + live.called + live.kept_for):
        live.queue = others(live.queue)
        live.called = others(live.called)
        live.kept_for = others(live.kept_for)
        tx.outbox.touch_board(tx.now)
    if live and live.rematch_of:
        live.rematch_of = replace(live.rematch_of, rivals=others(live.rematch_of.rivals))
    if waiting := tx.next_up:
        played = tuple(other for other in waiting.last_players if other != player)
        tx.next_up = replace(waiting, people=others(waiting.people), last_players=played)
    for queued in tx.outbox.messages:
        if isinstance(queued.body, Result):
            queued.body = replace(queued.body, queue=others(queued.body.queue))


async def lift_ban(tx: Transaction, player: int) -> Player:
    if not (ban := (await tx.bans.in_force()).get(player)):
        raise NotBanned
    await tx.bans.lift(player)
    tx.log_lines.append(("player pardoned", None))
    return ban.player


def unstaked_game_tag(tx: Transaction) -> str | None:
    """The tag of the live game, if it has no stake."""
    table = tx.live.table if tx.live else None
    return table.tag if table and table.game and not table.terms.stake else None


async def play_out(tx: Transaction, tag: str, by: int) -> None:
    if not live_table(tx, tag).game:
        raise UnknownButton
    if not unstaked_game_tag(tx):
        raise GameHasStakes
    await wind_up(tx, Ending.PLAYED_OUT, by)


def require_no_table(tx: Transaction) -> None:
    if tx.live:
        raise TableIsLive


async def start_afresh(tx: Transaction) -> bool:
    """Reset every wallet to the opening chips. Returns False if there was nothing to reset."""
    require_no_table(tx)
    staked_duels = await upheavals.drop_stakes(tx)
    if not (await tx.ledger.reset_wallets() or staked_duels):
        return False
    await invitations.end_all(tx, Lapse.GROUP_RESET)
    tx.log_lines.append(("wallets reset", None))
    return True
