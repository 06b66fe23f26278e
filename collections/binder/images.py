"""Re-encode uploaded pictures. This runs in the sandbox, so it must not import Django."""

import io
import struct
from enum import Enum, auto
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF"]
MAX_SIDE_PIXELS = 1200
MAX_STORED_BYTES = 88 * 2**10
"""With this, the page that reveals a new card stays under 150 KB."""
_SMALL_BYTES = 36 * 2**10
_QUALITIES = (75, 62, 50, 35)
"""Tried in turn. Most art fits at the first, which matters since each try is an encoding."""
_SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))


# A HEIC file may name its primaries by their number in ITU-T H.273, and carry no ICC profile.
# These are red, green and blue in XYZ under D50, as an ICC profile holds them.
_WIDE_PRIMARIES = {
    9: [(0.67348, 0.27904, -0.00193), (0.16567, 0.67534, 0.02998), (0.12505, 0.04561, 0.79684)],
    12: [(0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)],
}


class Encoded(NamedTuple):
    webp: bytes
    size: tuple[int, int]
    small_webp: bytes
    """Empty if the picture is small already."""


class Fault(Enum):
    DAMAGED = auto()
    TOO_MANY_PIXELS = auto()
    TOO_LARGE_TO_UNPACK = auto()


def encode_all(files: list[bytes], max_pixels: int, small_side: int) -> list[Encoded | Fault]:
    """Re-encode each file as WebP, at two sizes. A damaged one does not stop the others."""
    from pillow_heif import register_heif_opener  # Only the sandbox needs it.

    register_heif_opener(decode_threads=1)  # Each thread counts against the memory limit.
    return [_encode(data, max_pixels, small_side) for data in files]


def as_jpeg(webp: bytes) -> bytes:
    """Convert a stored picture, with white behind whatever is transparent."""
    picture = Image.open(io.BytesIO(webp), formats=["WEBP"]).convert("RGBA")
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    encoded = io.BytesIO()
    flat.save(encoded, "JPEG", quality=80)
    return encoded.getvalue()


def _encode(data: bytes, max_pixels: int, small_side: int) -> Encoded | Fault:
    try:
        opened = Image.open(io.BytesIO(data), formats=FORMATS)
        if opened.width * opened.height > max_pixels:
            return Fault.TOO_MANY_PIXELS
        picture = _normalise(opened)
    except Image.DecompressionBombError:
        return Fault.TOO_MANY_PIXELS
    except MemoryError:
        return Fault.TOO_LARGE_TO_UNPACK
    except Exception:  # A damaged file can make Pillow raise nearly anything.
        return Fault.DAMAGED
    while len(webp := _as_webp(picture, MAX_STORED_BYTES, _QUALITIES)) > MAX_STORED_BYTES:
        _shrink(picture, max(picture.size) * 5 // 6)
    size = picture.size
    if max(size) <= small_side:
        return Encoded(webp, size, b"")
    _shrink(picture, small_side)
    return Encoded(webp, size, _as_webp(picture, _SMALL_BYTES, _QUALITIES[1:]))


def _normalise(picture: Image.Image) -> Image.Image:
    """Return the first frame upright, shrunk, in sRGB and with nothing but its pixels."""
    scale = min(1, MAX_SIDE_PIXELS / max(picture.size))
    picture.draft(None, (round(picture.width * scale) or 1, round(picture.height * scale) or 1))
    # Shrink roughly first, since each step below makes a copy.
    if max(picture.size) > 3 * MAX_SIDE_PIXELS:
        picture.thumbnail((3 * MAX_SIDE_PIXELS,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip.
        picture = picture.point(lambda grey: grey / 256)
    picture = _as_srgb(picture)
    _shrink(picture, MAX_SIDE_PIXELS)
    picture.info.clear()
    return picture


def _shrink(picture: Image.Image, side: int) -> None:
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)


def _as_webp(picture: Image.Image, budget: int, qualities: tuple[int, ...]) -> bytes:
    """Encode at the best quality that fits `budget` bytes, or else at the lowest."""
    for quality in qualities:
        encoded = io.BytesIO()
        # The default method takes twice as long, to save a twentieth of the bytes.
        picture.save(encoded, "WEBP", quality=quality, method=2)
        if encoded.tell() <= budget:
            break
    return encoded.getvalue()


def _as_srgb(picture: Image.Image) -> Image.Image:
    """Convert to sRGB, keeping any alpha. A damaged colour profile is ignored, as in browsers."""
    plain = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    if not (profile := picture.info.get("icc_profile") or _named_profile(picture)):
        return plain
    is_grey = Image.getmodebase(picture.mode) == "L" and picture.mode != "P"
    source = picture if picture.mode == "CMYK" else plain.convert("L" if is_grey else "RGB")
    try:
        converted = ImageCms.profileToProfile(source, io.BytesIO(profile), _SRGB, outputMode="RGB")
    except ImageCms.PyCMSError:
        return plain
    assert converted is not None
    if plain.mode == "RGBA":
        converted.putalpha(plain.getchannel("A"))
    return converted


def _named_profile(picture: Image.Image) -> bytes | None:
    """Build an ICC profile for the wide primaries that a HEIC file names, if it names any."""
    primaries = _WIDE_PRIMARIES.get(picture.info.get("nclx_profile", {}).get("color_primaries"))
    if primaries is None:
        return None
    profile = bytearray(_SRGB.tobytes())
    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 2**16) for part in xyz))
    return bytes(profile)
