"""What someone who asks for a game is to get. Nothing here writes."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.cards import AceWorth
from core.ladder import Rung
from core.refusals import ComputerHoldsNoChips
from core.seats import FEWEST_PLAYERS, MOST_PLAYERS, Mode, Player, Terms
from gopnichky_bot.services import house_rules
from gopnichky_bot.services.chips.wallets import LARGEST_AMOUNT, Amount, share_of, usable_chips
from gopnichky_bot.services.refusals import NoStakesInPrivate, StakeTooHigh
from gopnichky_bot.state.live import Live
from gopnichky_bot.store.transaction import Transaction

LONELY_SECONDS = 30


@dataclass(frozen=True)
class RequestedTerms:
    """The terms that someone asked for. The house rules fill in the rest."""

    stake: Amount | None = None
    mode: Mode | None = None
    ace: AceWorth | None = None
    places: int | None = None
    games: int | None = None
    challenged: Player | None = None
    computers: int | None = None
    rung: Rung | None = None
    unhurried: bool | None = None

    @classmethod
    def of(cls, terms: Terms) -> "RequestedTerms":
        return cls(
            terms.stake, terms.mode, terms.ace, terms.places, terms.games, unhurried=terms.unhurried
        )


class IfTaken(Enum):
    """What to do about the table that the group already has."""

    JOIN_QUEUE = auto()
    SHOW_TABLE = auto()
    SIT_DOWN = auto()


@dataclass(frozen=True)
class Open:
    """Open a new table on these terms, in place of the lobby if there is one."""

    terms: Terms
    challenged: Player | None


async def outcome_of(
    tx: Transaction, player: Player, requested: RequestedTerms, *, shared: bool
) -> Open | IfTaken:
    """Decide whether a request opens a table, or what it does about the one already there.

    A `shared` request comes from a button: the first to tap opens the table, and the rest sit down.
    """
    live = tx.live
    seated = live and live.table.seats_player(player)
    if live and shared:
        other_peoples_duel = requested.challenged and not (
            seated or live.table.seats_player(requested.challenged)
        )
        if live.table.game or other_peoples_duel:
            return IfTaken.SHOW_TABLE
        if live.table.terms != await terms_for(tx, player, requested):
            return IfTaken.SHOW_TABLE
        return IfTaken.SIT_DOWN
    if not seated:  # even someone who is banned may look for their own board
        rival = requested.challenged if requested.places == FEWEST_PLAYERS else None
        await house_rules.admit(tx, player, rival)
    if live and live.table.game:
        return IfTaken.SHOW_TABLE if seated else IfTaken.JOIN_QUEUE
    if live and not await _gives_way(tx, live, player, requested):
        return IfTaken.SHOW_TABLE
    await house_rules.require_open(tx)
    terms = await terms_for(tx, player, requested)
    between_people = terms.duel and not (requested.computers or requested.rung)
    return Open(terms, requested.challenged if between_people else None)


async def terms_for(tx: Transaction, host: Player, requested: RequestedTerms) -> Terms:
    rules, games = tx.house_rules, requested.games or 1
    if tx.private:
        if requested.stake:
            raise NoStakesInPrivate
        return Terms(0, requested.mode or Mode.STRATEGY, requested.ace or rules.ace, games=games)
    if requested.computers or requested.rung:
        if requested.stake:
            raise ComputerHoldsNoChips
        requested = replace(requested, stake=0)
        if requested.rung and not requested.mode:
            # How well a computer plays shows only in «Стратегія».
            requested = replace(requested, mode=Mode.STRATEGY)
    stake = rules.stake if requested.stake is None else requested.stake
    if not isinstance(stake, int):
        # At least one chip, so that an empty wallet is told so and not given a friendly game.
        stake = max(1, share_of(await usable_chips(tx, host), stake))
    if stake > (highest := rules.highest_stake or LARGEST_AMOUNT):
        raise StakeTooHigh(highest)
    if requested.unhurried:
        return Terms(
            stake, Mode.STRATEGY, requested.ace or rules.ace, FEWEST_PLAYERS, unhurried=True
        )
    places = requested.places or MOST_PLAYERS
    return Terms(stake, requested.mode or rules.mode, requested.ace or rules.ace, places, games)


async def _gives_way(tx: Transaction, live: Live, host: Player, requested: RequestedTerms) -> bool:
    """Whether a lone player's lobby is to be closed for bots or for other terms."""
    table = live.table
    own_lobby = [person.id for person in table.people] == [host.id]
    one_seat = len(table.seats) == 1
    waited_long = one_seat and not table.challenged and tx.now - live.alone_since >= LONELY_SECONDS
    if not (own_lobby or waited_long):
        return False
    wanted = await terms_for(tx, host, requested)
    named = [name for name in vars(wanted) if getattr(requested, name) is not None]
    if any(getattr(wanted, name) != getattr(table.terms, name) for name in named):
        return True
    new_rival = wanted.duel and requested.challenged and not table.challenges(requested.challenged)
    if own_lobby and new_rival:
        return True
    return one_seat and bool(requested.computers or requested.rung)
