"""Draw a stored logo of any shape as an icon, a mark for the masthead, or a picture to print.

Each is opaque. A logo with a background has it extended. One without gets a light or dark ground,
whichever shows it, so that a white logo is not lost on paper nor a black one on a dark page.
"""

import io
import math

from PIL import Image, ImageChops, ImageStat

LIGHT_GROUND, DARK_GROUND = (255, 255, 255), (28, 22, 17)
_PALE = 180  # A logo whose mean grey is above this gets the dark ground.
_MARGIN = 0.08
_MASK_DIAMETER = 0.8  # All that Android promises to show of a maskable icon.

Colour = tuple[int, ...]


def icon(stored: bytes, side: int, *, is_maskable: bool = False) -> bytes:
    """Return a square PNG with the whole logo in it."""
    logo, ground, margin = _open(stored)
    if is_maskable:
        share = _MASK_DIAMETER * max(logo.size) / math.hypot(*logo.size)
    else:
        share = 1 - 2 * margin
    return _encode(_on_ground(_fit(logo, side * share, side * share), (side, side), ground), "PNG")


def banner(stored: bytes, height: int, widest: float, file_format: str) -> bytes:
    """Return the logo at this height, and between 1 and `widest` times as wide."""
    logo, ground, margin = _open(stored)
    edges = round(2 * margin * height)
    logo = _fit(logo, widest * height - edges, height - edges)
    size = (max(logo.width + edges, height), height)
    return _encode(_on_ground(logo, size, ground), file_format)


def on_new_ground(png: bytes, colour: str) -> bytes:
    """Return an icon with this colour in place of the flat one that it has in its corner."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    old_ground = picture.crop((0, 0, 1, 1)).resize(picture.size)
    difference = ImageChops.difference(picture, old_ground).convert("L")
    picture.paste(colour, mask=difference.point(lambda level: 255 * (level < 8)))
    return _encode(picture, "PNG")


def _open(stored: bytes) -> tuple[Image.Image, Colour, float]:
    """Return the logo without empty edges, the colour for behind it, and the margin it needs."""
    logo = Image.open(io.BytesIO(stored), formats=["WEBP"]).convert("RGBA")
    alpha = logo.getchannel("A")
    if ImageStat.Stat(alpha).mean[0] < 250:
        grey = ImageStat.Stat(logo.convert("L"), alpha).mean[0] if alpha.getbbox() else 0
        return logo.crop(alpha.getbbox()), DARK_GROUND if grey > _PALE else LIGHT_GROUND, _MARGIN
    inside = Image.new("L", (max(logo.width - 2, 0), max(logo.height - 2, 0)))
    rim = Image.new("L", logo.size, 255)
    rim.paste(inside, (1, 1))
    ground = tuple(ImageStat.Stat(logo, rim).median[:3])
    difference = ImageChops.difference(logo.convert("RGB"), Image.new("RGB", logo.size, ground))
    drawn = difference.point(lambda level: 255 * (level > 16)).getbbox()
    if drawn in (None, (0, 0, *logo.size)):
        return logo, ground, 0
    return logo.crop(drawn), ground, _MARGIN


def _fit(logo: Image.Image, width: float, height: float) -> Image.Image:
    scale = min(width / logo.width, height / logo.height)
    size = (max(round(logo.width * scale), 1), max(round(logo.height * scale), 1))
    return logo.resize(size, Image.Resampling.LANCZOS)


def _on_ground(logo: Image.Image, size: tuple[int, int], ground: Colour) -> Image.Image:
    canvas = Image.new("RGB", size, ground)
    canvas.paste(logo, ((size[0] - logo.width) // 2, (size[1] - logo.height) // 2), logo)
    return canvas


def _encode(picture: Image.Image, file_format: str) -> bytes:
    encoded = io.BytesIO()
    picture.save(encoded, file_format)
    return encoded.getvalue()
