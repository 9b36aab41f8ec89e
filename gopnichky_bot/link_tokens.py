"""The token in a link. It names one table, and is signed with a key made from the bot token."""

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
class TableRef:
    group_id: int
    number: int
    tag: str
    """Tells this table from one with the same group and number in another database."""

    @classmethod
    def of(cls, group_id: int, table: Table) -> "TableRef":
        return cls(group_id, table.number, table.tag)


class LinkTokens:
    def __init__(self, bot_token: str) -> None:
        self._secret = hmac.digest(bot_token.encode(), b"links", "sha256")

    def token(self, purpose: Purpose, table_ref: TableRef) -> str:
        parts = _PARTS.pack(table_ref.group_id, table_ref.number, bytes.fromhex(table_ref.tag))
        seal = hmac.digest(self._secret, purpose.encode() + parts, "sha256")[:_SEAL_BYTES]
        return urlsafe_b64encode(parts + seal).decode()

    def read(self, purpose: Purpose, token: str) -> TableRef | None:
        if not re.fullmatch("[A-Za-z0-9_-]{44}", token):
            return None
        group_id, number, tag = _PARTS.unpack_from(urlsafe_b64decode(token))
        table_ref = TableRef(group_id, number, tag.hex())
        return table_ref if hmac.compare_digest(self.token(purpose, table_ref), token) else None
