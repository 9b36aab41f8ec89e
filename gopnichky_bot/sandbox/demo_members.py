"""What the demo's members do of their own accord, so that a newcomer meets every feature."""

import itertools

from gopnichky_bot.sandbox.chat import Chat, Member
from gopnichky_bot.sandbox.scripted import ScriptedPlayers, live_board, round_on

IDLE_SECONDS = 40  # by then no seats are kept for the queue
_INVITING = "/gra 20"


class DemoMembers:
    def __init__(self, chat: Chat, players: ScriptedPlayers) -> None:
        self._chat = chat
        self._players = players
        self._ideas = itertools.cycle((_INVITING, "/gra дуель", "/gra", "/turnir"))
        self._done: set[object] = set()
        self._active_at = 0.0

    def step(self, now: float) -> None:
        chat, members = self._chat, self._players.members
        lobby, board = chat.showing("Приєднатися"), live_board(chat)
        if lobby or board or not members:
            self._active_at = now
        if not members:
            return
        if lobby:
            if lobby.button("Клич мене") and self._first_time("calls"):
                members[-1].tap("Клич мене", lobby)
            hosts = [member for member in members if f"\n1. {member.name}\n" in lobby.text]
            inviting = hosts and "ставка 20" in lobby.text and lobby.button("Зіграти з ботом")
            if inviting and self._first_time(lobby.id):  # which leaves an invitation at once
                hosts[0].tap("Зіграти з ботом", lobby)
            if hosts and lobby.button("+5 хв") and self._first_time("more time"):
                hosts[0].tap("+5 хв", lobby)
        elif board:
            spectators = [member for member in members if f"{member.name} · " not in board.text]
            if round_on(board) < 3:
                self._players.queued &= {member.id for member in spectators}
            elif spectators and not (self._players.queued or board.button("Прийняти")):
                self._players.queued = {spectators[0].id}
                spectators[0].tap("Граю наступну", board)
        elif now - self._active_at > IDLE_SECONDS:
            self._active_at = now
            self._suggest(members[0], next(self._ideas))

    def _suggest(self, member: Member, command: str) -> None:
        """Say the command. A duel is said in reply to the newcomer's last message, if any."""
        people = self._chat.members.keys() - {other.id for other in self._players.members}
        theirs = [m for m in self._chat.messages.values() if m.sender["id"] in people]
        member.say(command, reply_to=theirs[-1] if theirs and "дуель" in command else None)

    def _first_time(self, what: object) -> bool:
        first = what not in self._done
        self._done.add(what)
        return first
