"""Whole games for our bot, and the very same updates again for the stock bot."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial

from benchmarks.rig import IN_FLIGHT, NAMES, Rig
from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.sandbox.errors import Json
from gopnichky_bot.sandbox.messages import Tap
from gopnichky_bot.sandbox.scripted import is_awaited, live_board, round_on


@dataclass
class Load:
    taps_per_second: float | None = None
    """Taps a second, or None to tap as fast as the bot answers."""
    stagger: float = 0
    """Seconds between one game's start and the next."""
    updates: int = 0
    answer_times: list[float] = field(default_factory=list)
    reveal_times: list[float] = field(default_factory=list)
    scripts: dict[int, list[list[Json]]] = field(default_factory=dict)
    """For each chat, the updates that it sent, grouped as they arrived together."""
    _started: int = 0
    _next_slot: float = 0
    _in_flight: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(IN_FLIGHT // len(NAMES))
    )

    async def deal(self, rig: Rig, chat: Chat, players: int = 4, terms: str = "1") -> None:
        host, *guests = list(chat.members.values())[:players]
        chat.messages.clear()
        await self._pace(1)
        command = host.say(f"/gra {terms}").to_json(chat.to_json())
        self._note(chat.id, [{"message": command}])
        await rig.wait(chat.id, lambda: chat.showing("Приєднатися"))
        lobby = chat.from_bot[-1]
        join = str((lobby.button("Приєднатися") or {})["callback_data"])
        # This does not wait for the edit that shows «Почати» after a guest joins.
        for members, data in ((guests, join), ([host], f"start:{join.split(':')[1]}")):
            rig.writes_at_deal[chat.id] = rig.writes[chat.id]
            await self._send(rig, chat.id, [partial(it.send_data, data, lobby) for it in members])
        await rig.wait(chat.id, lambda: live_board(chat))

    async def play(self, rig: Rig, chat: Chat) -> None:
        await self._wait_to_start()
        await self.deal(rig, chat)
        while live_board(chat):
            await self._round(rig, chat)
        await rig.wait(chat.id, lambda: chat.showing("Реванш"))

    async def replay(self, rig: Rig, chat_id: int, script: list[list[Json]]) -> None:
        await self._wait_to_start()
        for together in script:
            if command := together[0].get("message"):
                await self._pace(1)
                self._note(chat_id, [rig.telegram.push("message", command, queue=chat_id)])
                continue
            taps = [partial(rig.telegram.tap, update["callback_query"]) for update in together]
            await self._send(rig, chat_id, taps)

    async def _round(self, rig: Rig, chat: Chat) -> None:
        board = live_board(chat)
        assert board
        number = round_on(board)
        awaited = [member for member in chat.members.values() if is_awaited(member, board)]
        taps = await self._send(rig, chat.id, [partial(m.tap, "Покласти карту") for m in awaited])
        await rig.wait(chat.id, lambda: round_on(board) != number)
        self.reveal_times.append(rig.written_at[chat.id] - taps[-1].at)

    async def _send(
        self, rig: Rig, chat_id: int, fingers: Sequence[Callable[[], Tap]]
    ) -> list[Tap]:
        await self._pace(len(fingers))
        # Wait for the answer too: the stock bot acknowledges first, and would be flooded.
        async with nullcontext() if self.taps_per_second else self._in_flight:
            taps = [finger() for finger in fingers]
            await rig.answered(taps)
        self._note(chat_id, [tap.update for tap in taps])
        self.answer_times += [tap.answered_at - tap.at for tap in taps if tap.answered_at]
        return taps

    def _note(self, chat_id: int, updates: list[Json]) -> None:
        self.updates += len(updates)
        self.scripts.setdefault(chat_id, []).append(updates)

    async def _wait_to_start(self) -> None:
        self._started += 1
        await asyncio.sleep(self._started * self.stagger)

    async def _pace(self, taps: int) -> None:
        if self.taps_per_second:
            slot = max(self._next_slot, time.time())
            self._next_slot = slot + taps / self.taps_per_second
            await asyncio.sleep(slot - time.time())
