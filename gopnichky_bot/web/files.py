"""The pages' files: read once, filled with labels, and served from memory under a strict policy."""

import hashlib
import json
import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from importlib.resources import files

from aiohttp import ETag, web

from gopnichky_bot.views.page import labels
from gopnichky_bot.views.page.felt import Json

_FOLDER = files(__package__) / "static"
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:"
_IMPORT = re.compile(r'^import [^;]* from "\./([a-z]+\.js)";\n', re.MULTILINE)


@dataclass(frozen=True)
class File:
    body: bytes
    content_type: str

    def response(self, request: web.Request) -> web.Response:
        """Built by hand: `FileResponse` compresses only from a `.gz` that a build has left."""
        response = web.Response(headers={"Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
        response.etag = version = ETag(hashlib.sha256(self.body).hexdigest()[:16], is_weak=True)
        if version in (request.if_none_match or ()):
            response.set_status(304)
        else:
            response.body, response.content_type = self.body, self.content_type
            response.charset = "utf-8"
            if "gzip" in request.headers.get("Accept-Encoding", ""):  # aiohttp prefers deflate
                response.enable_compression(web.ContentCoding.gzip)
        return response


def load(base: str = "") -> dict[str, File]:
    """`base` is the public address's own path, which a browser may open with no final slash."""
    kinds = {path.name: _TYPES.get(path.name.rpartition(".")[2]) for path in _FOLDER.iterdir()}
    return {name: File(_text(name, base).encode(), kind) for name, kind in kinds.items() if kind}


def stand_alone(record: Json) -> bytes:
    """The replay page as one file, with its game inside."""
    script, page = _with_imports("replay.js", set()), _text("replay.html")
    style = "".join(map(_text, re.findall(r'href="\.\./static/([a-z]+\.css)"', page)))
    policy = f"{POLICY}; script-src {_digest(script)}; style-src {_digest(style)}"
    inside = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>\n'
        f'{_data("record", record)}\n<script type="module">{script}</script>\n</head>'
    )
    return re.sub(r'.*"\.\./static/.*\n', "", page).replace("</head>", inside).encode()


def _text(name: str, base: str = "") -> str:
    text = (_FOLDER / name).read_text(encoding="utf-8")
    if not name.endswith(".html"):
        return text
    own = labels.REPLAY if name == "replay.html" else labels.APP
    parts = {label: escape(words) for label, words in own.items()}
    parts |= {"labels": _data("labels", own), "suits": _text("suits.svg"), "base": escape(base)}
    return re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], text)


def _with_imports(name: str, done: set[str]) -> str:
    """The script with its imports inlined.

    They end up in one scope, so the replay's modules must not share a top-level name.
    """
    if name in done:
        return ""
    done.add(name)
    return _IMPORT.sub(lambda found: _with_imports(found[1], done), _text(name))


def _data(name: str, value: object) -> str:
    inert = json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{inert}</script>'


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
