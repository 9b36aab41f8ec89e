"""Members who play by themselves. Like people, they know only what the chat shows."""

import random
import re
from typing import cast

from gopnichky_bot.sandbox.chat import Chat, Member
from gopnichky_bot.sandbox.messages import Message, Tap
from gopnichky_bot.sandbox.telegram import Telegram

_RANKS = ("Т", *map(str, range(2, 11)), "В", "Д", "К")


def live_board(chat: Chat) -> Message | None:
    return chat.showing("Автогра")


def round_on(board: Message) -> int:
    found = re.search(r"Раунд ([0-9]+) із 13", board.text)
    return int(found[1]) if found else 0


def is_awaited(member: Member, board: Message) -> bool:
    """Whether the board awaits the member's card.

    It reads the first release's boards too, since tests and benchmarks also run that release.
    """
    row = re.search(rf"(?m)^(... )?(👑 )?{re.escape(member.name)} · [0-9]+ ⏳$", board.text)
    return bool(row) or f"⏳ {member.name} —" in board.text


def duels_awaiting(private: Chat) -> list[Message]:
    """The messages of the unhurried duels in which it is this person's turn."""
    awaiting = re.compile("⏳ Твій хід|чекає на тебе")
    return [m for m in private.from_bot if m.keyboard and awaiting.search(m.text)]


def is_seated(member: Member, lobby: Message, seat: str = "[1-8]") -> bool:
    return bool(re.search(rf"(?m)^{seat}\. (👑 )?{re.escape(member.name)}( [·♠♣♥]|$)", lobby.text))


def seats_taken(lobby: Message) -> int:
    return len(re.findall(r"^[1-8]\. ", lobby.text, re.MULTILINE))


def take_turn(member: Member, board: Message, rng: random.Random) -> Tap:
    if board.button("Покласти карту"):
        return member.tap("Покласти карту", board)
    hand = re.search(
        rf"^(?:👑 )?{re.escape(member.name)}: ([ТВДК0-9 ]+)$", board.text, re.MULTILINE
    )
    cards = hand[1].split() if hand else [b["text"] for b in board.buttons if b["text"] in _RANKS]
    return member.tap(rng.choice(cards), board)


class ScriptedPlayers:
    """Fills any lobby up to `size` seats, starts it if one of them hosts, and plays."""

    def __init__(self, chat: Chat, rng: random.Random, think: tuple[float, float]) -> None:
        self.members: list[Member] = []
        self.size = 4
        self.queued: set[int] = set()
        self._chat = chat
        self._rng = rng
        self._think = think
        self._plans: dict[int, float] = {}
        self._accepted: dict[int, Tap] = {}
        self._duel_plans: dict[int, float] = {}
        self._scene: object = None
        self._joins: dict[int, tuple[int, Tap]] = {}
        """Each member's last try to sit down, and at which lobby."""

    def step(self, now: float) -> None:
        lobby, board = self._chat.showing("Приєднатися"), live_board(self._chat)
        scene = None
        if board:
            scene = board.id, round_on(board)
        elif lobby:
            scene = lobby.id, seats_taken(lobby)
        if scene != self._scene:
            self._scene = scene
            self._plans = {}
        self._play_duels(now)
        if board:
            for member in self._ready([m for m in self.members if is_awaited(m, board)], now):
                take_turn(member, board, self._rng)
        elif lobby:
            self._gather(lobby, now)
        else:
            self._accept(now)

    def _accept(self, now: float) -> None:
        """Accept an invitation, unless a scripted player made it."""
        invitation = self._chat.showing("Забрати запрошення")
        if not invitation or any(f"🃏 {m.name} " in invitation.text for m in self.members):
            return
        named = [m for m in self.members if f"Суперник — {m.name}\n" in invitation.text]
        for member in self._ready((named or self.members)[:1], now):
            self._accepted[member.id] = member.tap("Прийняти", invitation)

    def _play_duels(self, now: float) -> None:
        """Follow an accepted invitation to the private chat, and play every duel that is there."""
        telegram = cast(Telegram, self._chat.telegram)
        for member in self.members:
            if (tap := self._accepted.get(member.id)) and tap.url:
                del self._accepted[member.id]
                telegram.follow(member.user, tap.url)
            if (own := telegram.chats.get(member.id)) and (waiting := duels_awaiting(own)):
                if self._duel_plans.setdefault(member.id, now + self._think[1]) <= now:
                    self._duel_plans[member.id] = now + 3 * self._think[1] + 1
                    take_turn(own.members[member.id], waiting[-1], self._rng)
            else:
                self._duel_plans.pop(member.id, None)

    def _gather(self, lobby: Message, now: float) -> None:
        outside = [m for m in self.members if not is_seated(m, lobby) and self._can_pay(m, lobby)]
        if lobby.button("Відмовитися"):
            wanted = [member for member in outside if f"Виклик: {member.name}\n" in lobby.text]
        else:  # the queue sits down whatever the size, and then whoever was called
            expected = [m for m in outside if m.id in self.queued]
            called = "".join(re.findall("Кличу: .*", lobby.text))
            others = sorted(
                (m for m in outside if m not in expected), key=lambda m: m.name not in called
            )
            wanted = expected + others[: max(0, self.size - seats_taken(lobby) - len(expected))]
        if wanted:
            for member in self._ready(wanted, now):
                self._joins[member.id] = lobby.id, member.tap("Приєднатися", lobby)
        elif seats_taken(lobby) > 1:
            for member in self._ready([m for m in self.members if is_seated(m, lobby, "1")], now):
                member.tap("Почати", lobby)

    def _can_pay(self, member: Member, lobby: Message) -> bool:
        """True unless the member's last try to join this lobby was refused.

        Someone who is offered the bonus takes it, and tries once more.
        """
        where, tap = self._joins.get(member.id, (0, None))
        if not (tap and tap.alert and where == lobby.id):
            return True
        if "Візьми /bonus" not in (tap.answer or ""):
            return False
        del self._joins[member.id]
        member.say("/bonus")
        return True

    def _ready(self, wanted: list[Member], now: float) -> list[Member]:
        """The members who have thought long enough. If a tap does nothing, they tap again later."""
        ready = []
        for member in wanted:
            if self._plans.setdefault(member.id, now + self._rng.uniform(*self._think)) <= now:
                self._plans[member.id] = now + 3 * self._think[1] + 1
                ready.append(member)
        return ready
