"""The people whom one group may call to a new table."""

from collections.abc import Collection

from sqlalchemy import bindparam
from sqlmodel import col, func, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from core.seats import Player
from gopnichky_bot.store.rows.absences import is_present
from gopnichky_bot.store.rows.ledger import OPENING_CHIPS
from gopnichky_bot.store.schema import Account, Callee

_OURS = col(Callee.group_id) == bindparam("group")
_GOES_FIRST = col(Callee.player).in_(bindparam("first"))
# Someone who has never chosen is called to their own rematch, but not someone who has said no.
_WANTS_IT = col(Callee.willing) | (_GOES_FIRST & (col(Callee.switched_at) == 0))
_WALLET = (col(Account.group_id) == Callee.group_id) & (col(Account.player) == Callee.player)
_NEXT_IN_TURN = (
    select(Callee, func.coalesce(Account.name, Callee.name))
    .outerjoin(Account, _WALLET)
    .where(_OURS, _WANTS_IT, col(Callee.player).not_in(bindparam("apart")))
    .where(is_present(bindparam("group"), Callee.player))
    .where(Callee.called_at <= bindparam("called_by"), Callee.ignored < bindparam("most_ignored"))
    .where(func.coalesce(Account.balance, OPENING_CHIPS) >= bindparam("chips"))
    .order_by(_GOES_FIRST.desc(), col(Callee.called_at), col(Callee.player))
    .limit(bindparam("most"))
)
_CHANGE = (
    update(Callee)
    .where(_OURS, col(Callee.player).in_(bindparam("players")))
    .execution_options(synchronize_session="fetch")
)
_CALLED = _CHANGE.values(called_at=bindparam("now"))
_SEATED = _CHANGE.where(col(Callee.ignored) > 0).values(ignored=0)


class Callees:
    def __init__(self, session: AsyncSession, group_id: int) -> None:
        self._session = session
        self._group_id = group_id

    async def of(self, player: Player) -> Callee:
        """The player's record, made if it is new. Changes to it are saved with the transaction."""
        callee = await self.find(player.id)
        callee = callee or Callee(group_id=self._group_id, player=player.id, name=player.name)
        callee.name = player.name
        self._session.add(callee)
        return callee

    async def find(self, player: int) -> Callee | None:
        return await self._session.get(Callee, (self._group_id, player))

    async def next_in_turn(
        self,
        *,
        first: Collection[int],
        apart: Collection[int],
        called_by: float,
        most_ignored: int,
        chips: int,
        most: int,
    ) -> list[tuple[Callee, str]]:
        """The next people to call, with their latest names.

        Those in `first` lead, and then come the willing who have gone longest without a call.
        """
        which = {"group": self._group_id, "first": list(first), "apart": list(apart), "most": most}
        limits = {"called_by": called_by, "most_ignored": most_ignored, "chips": chips}
        return list(await self._session.exec(_NEXT_IN_TURN, params=which | limits))

    async def note_called(self, players: Collection[int], now: float) -> None:
        which = {"group": self._group_id, "players": list(players), "now": now}
        await self._session.exec(_CALLED, params=which)

    async def note_seated(self, players: Collection[int]) -> None:
        which = {"group": self._group_id, "players": list(players)}
        await self._session.exec(_SEATED, params=which)
