"""«Мої дані» as files that Telegram will take, in memory that does not grow with them."""

import secrets
from collections.abc import AsyncIterator
from io import BytesIO
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile

from gopnichky_bot.outbox.items import Screen
from gopnichky_bot.views.commands import privacy

_NAME = "gopnichky"
_LARGEST_FILE = 5_000_000  # Telegram takes ten times this, but an upload is held in memory


async def files(pieces: AsyncIterator[str]) -> AsyncIterator[tuple[Screen, tuple[str, bytes]]]:
    """Plain JSON if it is small, or else a zip, or else several whose contents are to be joined."""
    # A retry begins again, and its parts must not be taken for this try's.
    piece, attempt = await anext(pieces, None), secrets.token_hex(2)
    for part in count(1):
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            with archive.open(f"{_NAME}.json" + f".{part}" * (part > 1), "w") as file:
                while piece is not None and packed.tell() < _LARGEST_FILE:
                    file.write(piece.encode())
                    piece = await anext(pieces, None)
            [inside], alone = archive.infolist(), part == 1 and piece is None
            plain = archive.read(inside) if alone and inside.file_size <= _LARGEST_FILE else None
        if plain:
            yield privacy.EXPORT, (inside.filename, plain)
        elif alone:
            yield privacy.EXPORT, (f"{_NAME}.zip", packed.getvalue())
        else:
            yield (
                privacy.part(part, last=piece is None),
                (f"{_NAME}-{attempt}-{part}.zip", packed.getvalue()),
            )
        if piece is None:
            return
