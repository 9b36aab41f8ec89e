"""Members who play by themselves. Like people, they know only what the chat shows."""

import random
import re

from gopnichky_bot.sandbox.chat import Chat, Member
from gopnichky_bot.sandbox.messages import Message, Tap


def live_board(chat: Chat) -> Message | None:
    return chat.showing("Автогра")


def round_on(board: Message) -> int:
    found = re.search(r"Раунд ([0-9]+) із 13", board.text)
    return int(found[1]) if found else 0


def is_awaited(member: Member, board: Message) -> bool:
    return f"⏳ {member.name} —" in board.text


def is_seated(member: Member, lobby: Message) -> bool:
    return bool(re.search(rf"^[1-8]\. {re.escape(member.name)} [♠♣♥]", lobby.text, re.MULTILINE))


def seats_taken(lobby: Message) -> int:
    return len(re.findall(r"^[1-8]\. ", lobby.text, re.MULTILINE))


def take_turn(member: Member, board: Message, rng: random.Random) -> Tap:
    if board.button("Покласти карту"):
        return member.tap("Покласти карту", board)
    hand = re.search(rf"^{re.escape(member.name)}: ([ТВДК0-9 ]+)$", board.text, re.MULTILINE)
    cards = hand[1].split() if hand else [button["text"] for button in board.buttons[:13]]
    return member.tap(rng.choice(cards), board)


class Crowd:
    """Fills any lobby up to `size` seats, starts it if one of them hosts, and plays."""

    def __init__(self, chat: Chat, rng: random.Random, think: tuple[float, float]) -> None:
        self.members: list[Member] = []
        self.size = 4
        self._chat = chat
        self._rng = rng
        self._think = think
        self._plans: dict[int, float] = {}
        self._scene: object = None

    def step(self, now: float) -> None:
        lobby, board = self._chat.showing("Приєднатися"), live_board(self._chat)
        scene = (board.id, round_on(board)) if board else lobby and (lobby.id, seats_taken(lobby))
        if scene != self._scene:
            self._scene, self._plans = scene, {}
        if board:
            for member in self._ready([m for m in self.members if is_awaited(m, board)], now):
                take_turn(member, board, self._rng)
        elif lobby and (room := self.size - seats_taken(lobby)) > 0:
            outside = [member for member in self.members if not is_seated(member, lobby)]
            for member in self._ready(outside[:room], now):
                member.tap("Приєднатися", lobby)
        elif lobby:
            hosts = [member for member in self.members if f"\n1. {member.name} ♠" in lobby.text]
            for member in self._ready(hosts, now):
                member.tap("Почати", lobby)

    def _ready(self, wanted: list[Member], now: float) -> list[Member]:
        """Those who have thought for long enough. If nothing comes of it, they tap again later."""
        ready = []
        for member in wanted:
            if self._plans.setdefault(member.id, now + self._rng.uniform(*self._think)) <= now:
                self._plans[member.id] = now + 3 * self._think[1] + 1
                ready.append(member)
        return ready
