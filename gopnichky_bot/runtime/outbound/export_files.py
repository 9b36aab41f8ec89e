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
    """Yield each file with its caption.

    A small export is plain JSON, a larger one is a zip, and the largest are several zips whose
    contents are to be joined.
    """
    piece = await anext(pieces, None)
    # A retry starts again from part 1, so each attempt's files get names of their own.
    attempt = secrets.token_hex(2)
    for part in count(1):
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            name = f"{_NAME}.json" if part == 1 else f"{_NAME}.json.{part}"
            with archive.open(name, "w") as file:
                while piece is not None and packed.tell() < _LARGEST_FILE:
                    file.write(piece.encode())
                    piece = await anext(pieces, None)
            [inside] = archive.infolist()
            alone = part == 1 and piece is None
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
