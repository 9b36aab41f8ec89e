"""One group's people to call."""

from collections.abc import Collection

from sqlmodel import col, func, select, update
from sqlmodel.ext.asyncio.session import AsyncSession

from core.seats import Player
from gopnichky_bot.store.absences import is_present
from gopnichky_bot.store.ledger import OPENING_CHIPS
from gopnichky_bot.store.schema import Account, Callee


class Callees:
    def __init__(self, session: AsyncSession, group_id: int) -> None:
        self._session = session
        self._group_id = group_id

    async def of(self, player: Player) -> Callee:
        """Their record, made if it is new. Changes to it are saved with the transaction."""
        callee = await self._session.get(Callee, (self._group_id, player.id))
        callee = callee or Callee(group_id=self._group_id, player=player.id, name=player.name)
        callee.name = player.name
        self._session.add(callee)
        return callee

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
        """Those in `first`, then the willing who have waited longest, with their latest names."""
        goes_first = col(Callee.player).in_(first)
        wallet = (col(Account.group_id) == Callee.group_id) & (col(Account.player) == Callee.player)
        rows = await self._session.exec(
            select(Callee, func.coalesce(Account.name, Callee.name))
            .outerjoin(Account, wallet)
            .where(Callee.group_id == self._group_id, col(Callee.willing) | goes_first)
            .where(col(Callee.player).not_in(apart), is_present(self._group_id, Callee.player))
            .where(Callee.called_at <= called_by, Callee.ignored < most_ignored)
            .where(func.coalesce(Account.balance, OPENING_CHIPS) >= chips)
            .order_by(goes_first.desc(), col(Callee.called_at), col(Callee.player))
            .limit(most)
        )
        return list(rows)

    async def note_seated(self, players: Collection[int]) -> None:
        theirs = (col(Callee.group_id) == self._group_id) & col(Callee.player).in_(players)
        await self._session.exec(
            update(Callee).where(theirs, col(Callee.ignored) > 0).values(ignored=0)
        )
