"""Watching real processes from outside."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import text

from gopnichky_bot.sandbox.scripted import live_board, round_on
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.database import Database
from tests.support.process import until

PATIENT = {"TURN_SECONDS": 3600, "LOBBY_SECONDS": 3600}  # so only taps can move a game on


async def query(url: str, statement: str) -> Sequence[Any]:
    database = Database(url)
    async with database.connect() as connection:
        rows = (await connection.execute(text(statement))).all()
    await database.close()
    return rows


def progress(chats):
    boards = [(chat.showing("Реванш"), live_board(chat)) for chat in chats]
    return sum(14 if over else round_on(board) if board else 0 for over, board in boards)


class UpdateLog:
    """Notes every update that Telegram sends. Those no longer pending were acknowledged."""

    def __init__(self, telegram):
        self.telegram, self.sent, self.laid = telegram, set(), []
        deliver = telegram.on_update
        telegram.on_update = lambda p: (self.sent.add(p.update["update_id"]), deliver(p))
        telegram.on_answer = lambda tap: (
            tap.answer.startswith("Твоя карта:")
            and self.laid.append(
                (tap.update["callback_query"]["from"]["id"], tap.update["callback_query"]["data"])
            )
        )

    async def check(self, url):
        await until(lambda: not self.telegram.pending)
        assert {row.id for row in await query(url, "SELECT id FROM seen_updates")} == self.sent
        assert 0 < len(self.laid) == len(set(self.laid)), (
            "an acknowledged card had to be laid again"
        )
        assert await audit(url) == []
