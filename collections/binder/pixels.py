"""A picture's pixels, and nothing else of it. This is run confined, so it uses no Django."""

import io

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF"]
LONGEST_SIDE = 720


def as_webp(data: bytes, most_pixels: int) -> bytes | None:
    """Its first frame, upright, shrunk and in sRGB. None if it has too many pixels."""
    # These are slow to load, and the server itself seldom needs them.
    from PIL import Image, ImageOps
    from pillow_heif import register_heif_opener

    from binder.colour_profiles import as_srgb

    register_heif_opener(decode_threads=1)  # Each thread's memory would count against the cap.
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
    picture = as_srgb(picture)
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()
    encoded = io.BytesIO()
    picture.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()
