"""A picture's pixels, and nothing else of it. This is run confined, so it uses no Django."""

import io

FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
LONGEST_SIDE = 720


def as_webp(data: bytes, most_pixels: int) -> bytes | None:
    """Its first frame, upright and shrunk. None if it has too many pixels."""
    from PIL import Image, ImageOps  # Slow to load, and the server itself seldom needs it.

    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        return None
    if picture.width * picture.height > most_pixels:
        return None
    picture.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    if max(picture.size) > 4 * LONGEST_SIDE:  # Each step below makes a copy, so make those small.
        picture.thumbnail((4 * LONGEST_SIDE,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip.
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()
    encoded = io.BytesIO()
    picture.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()
