"""Who has opened the page, from the launch data that Telegram signs."""

import hmac
import json
from dataclasses import dataclass
from urllib.parse import parse_qsl

from core.seats import Player
from gopnichky_bot.views.text.names import tidy

_GOOD_FOR = 24 * 3600
_SKEW = 600


class NotSignedIn(Exception):
    pass


@dataclass(frozen=True)
class SignedIn:
    person: Player
    signed_at: float

    def require_fresh(self, now: float) -> None:
        if not -_SKEW <= now - self.signed_at <= _GOOD_FOR:
            raise NotSignedIn


def sign_in(init_data: str, bot_token: str, now: float) -> SignedIn:
    pairs = parse_qsl(init_data, keep_blank_values=True)
    fields = dict(pairs)
    signed = "\n".join(f"{name}={value}" for name, value in sorted(pairs) if name != "hash")
    secret = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
    expected = hmac.digest(secret, signed.encode(errors="replace"), "sha256").hex()
    if not hmac.compare_digest(fields.get("hash", "").encode(errors="replace"), expected.encode()):
        raise NotSignedIn
    try:
        user = json.loads(fields["user"])
        person = Player(int(user["id"]), tidy(user["first_name"]))
        signed_in = SignedIn(person, int(fields["auth_date"]))
    except (LookupError, TypeError, ValueError):
        raise NotSignedIn from None
    signed_in.require_fresh(now)
    return signed_in
