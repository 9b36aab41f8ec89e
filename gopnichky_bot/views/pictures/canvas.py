"""What every picture shares: its width, its colours and its encoding."""

from io import BytesIO

from PIL import Image

WIDTH = 864
"""A phone shrinks a picture to about 350 pixels wide, so no text is smaller than 24 pixels."""
LEFT = 20
RIGHT = WIDTH - LEFT

Colour = tuple[int, int, int]

FELT: Colour = (20, 84, 62)
DARK_FELT: Colour = (11, 49, 38)
CHALK: Colour = (56, 120, 96)
MINT: Colour = (168, 208, 190)
PAPER: Colour = (255, 253, 246)
INK: Colour = (24, 26, 33)
RED: Colour = (204, 28, 44)
GOLD: Colour = (255, 203, 70)
SKY: Colour = (125, 205, 255)
EMBER: Colour = (255, 138, 76)


def blank(height: int, header: int) -> Image.Image:
    """The card table, with a darker band across the top."""
    picture = Image.new("RGB", (WIDTH, height), FELT)
    picture.paste(DARK_FELT, (0, 0, WIDTH, header))
    return picture


def jpeg(picture: Image.Image) -> bytes:
    buffer = BytesIO()
    picture.save(buffer, "JPEG", quality=75)
    return buffer.getvalue()
