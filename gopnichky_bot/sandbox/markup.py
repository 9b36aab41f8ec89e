"""Telegram's HTML, turned into text and entities, and the rules for a keyboard."""

import html
import json
import re
from urllib.parse import urlsplit

from gopnichky_bot.sandbox.errors import ApiError, Json, bad_request

MOST_ENTITIES = 100
ENTITY_TYPES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    "code": "code",
    "pre": "pre",
    "tg-spoiler": "spoiler",
    "a": "text_link",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
TAG = re.compile(r'<(/?)([a-z-]+)((?:\s+[a-z-]+(?:="[^"]*")?)*)\s*>', re.IGNORECASE)
ESCAPE = re.compile(r"&(?:lt|gt|amp|quot|#[0-9]+|#x[0-9a-f]+);", re.IGNORECASE)


def length(text: str) -> int:
    """The text's length as Telegram counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse_html(source: str, users: dict[int, Json]) -> tuple[str, list[Json]]:
    text, offset = [], 0
    entities: list[Json] = []
    opened: list[tuple[str, Json]] = []
    for piece in re.split("(<[^<>]*>)", source):
        if "<" not in piece:
            text.append(ESCAPE.sub(lambda found: html.unescape(found[0]), piece))
            offset += length(text[-1])
            continue
        tag = TAG.fullmatch(piece)
        if not tag or tag[2].lower() not in ENTITY_TYPES:
            raise _unparsable("Unsupported start tag")
        closing, name, attributes = tag[1], tag[2].lower(), tag[3]
        if not closing:
            if name == "blockquote" and any(outer == name for outer, _ in opened):
                raise _unparsable("Nested blockquote")
            entities.append({**_entity(name, attributes, users), "offset": offset})
            opened.append((name, entities[-1]))
        elif opened and opened[-1][0] == name:
            entity = opened.pop()[1]
            entity["length"] = offset - entity["offset"]
        else:
            raise _unparsable("Unmatched end tag")
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    # Telegram silently drops the excess; refusing it is how a test gets to notice.
    if len(entities) > MOST_ENTITIES:
        raise bad_request("ENTITIES_TOO_LONG")
    return "".join(text), [entity for entity in entities if entity["length"]]


def parse_keyboard(source: str | None, *, private: bool = False) -> list[list[Json]]:
    try:
        rows: list[list[Json]] = json.loads(source)["inline_keyboard"] if source else []
    except (ValueError, KeyError, TypeError):
        raise bad_request("can't parse reply keyboard markup JSON object") from None
    if any(len(row) > 8 for row in rows) or sum(map(len, rows)) > 100:
        raise bad_request("reply markup is too long")
    for button in (button for row in rows for button in row):
        if not button.get("text") or len(button.keys() & {"callback_data", "url", "web_app"}) != 1:
            raise bad_request("can't parse inline keyboard button")
        _check_link(button, private=private)
        if not 1 <= len(button.get("callback_data", "-").encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")
        if button.get("style", "primary") not in ("primary", "success", "danger"):
            raise bad_request("invalid button style specified")
    return rows


def _check_link(button: Json, *, private: bool) -> None:
    """Refuse a link that Telegram would. Loopback stands in for a public HTTPS address."""
    app = button.get("web_app", {}).get("url")
    if not (link := app or button.get("url")):
        return
    url = urlsplit(link)
    what = f"inline keyboard button {'Web App ' if app else ''}URL '{link}'"
    if url.scheme not in ("http", "https") or "." not in (url.hostname or ""):
        raise bad_request(f"{what} is invalid: Wrong HTTP URL")
    if app and url.scheme != "https" and url.hostname != "127.0.0.1":
        raise bad_request(f"{what} is invalid: Only HTTPS links are allowed")
    if app and not private:
        raise bad_request("BUTTON_TYPE_INVALID")


def _entity(name: str, attributes: str, users: dict[int, Json]) -> Json:
    values = dict(re.findall(r'([a-z-]+)(?:="([^"]*)")?', attributes))
    if name == "blockquote" and "expandable" in values:
        return {"type": "expandable_blockquote"}
    if name == "tg-time":
        if not values.get("unix", "").isdecimal():
            raise _unparsable("Invalid date")
        when = {"unix_time": int(values["unix"]), "date_time_format": values.get("format", "")}
        return {"type": "date_time", **when}
    if name == "a":
        url = html.unescape(values.get("href", ""))
        if (found := re.fullmatch(r"tg://user\?id=([0-9]+)", url)) and int(found[1]) in users:
            return {"type": "text_mention", "user": users[int(found[1])]}
        return {"type": "text_link", "url": url}
    return {"type": ENTITY_TYPES[name]}


def _unparsable(why: str) -> ApiError:
    return bad_request(f"can't parse entities: {why}")
