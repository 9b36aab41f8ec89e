"""The token in a link. It names one table, and only the bot's own token can make one."""

import hmac
import re
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from typing import Literal

from core.table import Table

Purpose = Literal["table", "replay"]

_PARTS = struct.Struct(">QI4s")
_SEAL_BYTES = 17  # so that the whole is 44 characters, with no padding


@dataclass(frozen=True)
class Ticket:
    group_id: int
    number: int
    tag: str
    """Another database may have a table of the same group and number."""

    @classmethod
    def of(cls, group_id: int, table: Table) -> "Ticket":
        return cls(group_id, table.number, table.tag)


class Tickets:
    def __init__(self, bot_token: str) -> None:
        self._secret = hmac.digest(bot_token.encode(), b"links", "sha256")

    def token(self, purpose: Purpose, ticket: Ticket) -> str:
        parts = _PARTS.pack(ticket.group_id, ticket.number, bytes.fromhex(ticket.tag))
        seal = hmac.digest(self._secret, purpose.encode() + parts, "sha256")[:_SEAL_BYTES]
        return urlsafe_b64encode(parts + seal).decode()

    def read(self, purpose: Purpose, token: str) -> Ticket | None:
        if not re.fullmatch("[A-Za-z0-9_-]{44}", token):
            return None
        group_id, number, tag = _PARTS.unpack_from(urlsafe_b64decode(token))
        ticket = Ticket(group_id, number, tag.hex())
        return ticket if hmac.compare_digest(self.token(purpose, ticket), token) else None
