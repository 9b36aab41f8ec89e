"""What someone who asks for a game is to get. Nothing here writes."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.cards import AceWorth
from core.ladder import Rung
from core.refusals import ComputerHoldsNoChips
from core.seats import FEWEST_PLAYERS, MOST_PLAYERS, Mode, Player, Terms
from gopnichky_bot.services import house
from gopnichky_bot.services.refusals import NoStakesInPrivate, StakeTooHigh
from gopnichky_bot.services.wallets import LARGEST_AMOUNT, Amount, all_chips, share_of
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.transaction import Transaction

LONELY_SECONDS = 30


@dataclass(frozen=True)
class Wish:
    """The terms that someone asked for. The house rules fill in the rest."""

    stake: Amount | None = None
    mode: Mode | None = None
    ace: AceWorth | None = None
    places: int | None = None
    games: int | None = None
    challenged: Player | None = None
    computers: int | None = None
    rung: Rung | None = None

    @classmethod
    def of(cls, terms: Terms) -> "Wish":
        return cls(terms.stake, terms.mode, terms.ace, terms.places, terms.games)


class Taken(Enum):
    """What to do about the table that the group already has."""

    JOIN_QUEUE = auto()
    SHOW_TABLE = auto()
    SIT_DOWN = auto()


@dataclass(frozen=True)
class Open:
    """In place of the lobby, if there is one."""

    terms: Terms
    challenged: Player | None


async def outcome_of(tx: Transaction, player: Player, wish: Wish, *, shared: bool) -> Open | Taken:
    """A `shared` wish is a button's: the first to tap it opens the table, and the rest sit down."""
    live = tx.live
    seated = live and live.table.seats_player(player)
    if live and shared:
        for_others = wish.challenged and not (seated or live.table.seats_player(wish.challenged))
        if live.table.game or for_others or live.table.terms != await terms_for(tx, player, wish):
            return Taken.SHOW_TABLE
        return Taken.SIT_DOWN
    if not seated:  # even someone who is banned may look for their own board
        await house.admit(tx, player, wish.challenged if wish.places == FEWEST_PLAYERS else None)
    if live and live.table.game:
        return Taken.SHOW_TABLE if seated else Taken.JOIN_QUEUE
    if live and not await _gives_way(tx, live, player, wish):
        return Taken.SHOW_TABLE
    await house.require_open(tx)
    terms = await terms_for(tx, player, wish)
    between_people = terms.duel and not (wish.computers or wish.rung)
    return Open(terms, wish.challenged if between_people else None)


async def terms_for(tx: Transaction, host: Player, wish: Wish) -> Terms:
    rules, games = tx.house_rules, wish.games or 1
    if tx.private:
        if wish.stake:
            raise NoStakesInPrivate
        return Terms(0, wish.mode or Mode.STRATEGY, wish.ace or rules.ace, games=games)
    if wish.computers or wish.rung:
        if wish.stake:
            raise ComputerHoldsNoChips
        # How well a computer plays shows only in «Стратегія».
        wish = replace(wish, stake=0, mode=wish.mode or (Mode.STRATEGY if wish.rung else None))
    stake = rules.stake if wish.stake is None else wish.stake
    if not isinstance(stake, int):
        # At least one chip, so that an empty wallet is told so and not given a friendly game.
        stake = max(1, share_of(await all_chips(tx, host), stake))
    if stake > (highest := rules.highest_stake or LARGEST_AMOUNT):
        raise StakeTooHigh(highest)
    places = wish.places or MOST_PLAYERS
    return Terms(stake, wish.mode or rules.mode, wish.ace or rules.ace, places, games)


async def _gives_way(tx: Transaction, live: Live, host: Player, wish: Wish) -> bool:
    """Whether a lone player's lobby is to be closed for bots or for other terms."""
    table = live.table
    own = [person.id for person in table.people] == [host.id]
    alone = len(table.seats) == 1
    if not (
        own or (alone and not table.challenged and tx.now - live.alone_since >= LONELY_SECONDS)
    ):
        return False
    wanted = await terms_for(tx, host, wish)
    named = [name for name in vars(wanted) if getattr(wish, name) is not None]
    differ = any(getattr(wanted, name) != getattr(table.terms, name) for name in named)
    challenge = wanted.duel and wish.challenged and not table.challenges(wish.challenged)
    return differ or bool(own and challenge) or (alone and bool(wish.computers or wish.rung))
