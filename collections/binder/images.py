"""Re-encode an uploaded picture. This runs in the sandbox, so it must not import Django."""

import io
import struct

from PIL import Image, ImageCms, ImageOps

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "HEIF"]
MAX_SIDE_PIXELS = 720
_SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))


# A HEIC file may name its primaries by their number in ITU-T H.273, and carry no ICC profile.
# These are red, green and blue in XYZ under D50, as an ICC profile holds them.
_WIDE_PRIMARIES = {
    9: [(0.67348, 0.27904, -0.00193), (0.16567, 0.67534, 0.02998), (0.12505, 0.04561, 0.79684)],
    12: [(0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)],
}


def as_webp(data: bytes, max_pixels: int) -> bytes | None:
    """Return the first frame upright, shrunk and in sRGB, or None if it has too many pixels."""
    from pillow_heif import register_heif_opener  # Only the sandbox needs it.

    register_heif_opener(decode_threads=1)  # Each thread counts against the memory limit.
    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        return None
    if picture.width * picture.height > max_pixels:
        return None
    picture.draft(None, (MAX_SIDE_PIXELS, MAX_SIDE_PIXELS))
    # Shrink roughly first, since each step below makes a copy.
    if max(picture.size) > 4 * MAX_SIDE_PIXELS:
        picture.thumbnail((4 * MAX_SIDE_PIXELS,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip.
        picture = picture.point(lambda grey: grey / 256)
    picture = _as_srgb(picture)
    picture.thumbnail((MAX_SIDE_PIXELS, MAX_SIDE_PIXELS))
    picture.info.clear()
    encoded = io.BytesIO()
    picture.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


def _as_srgb(picture: Image.Image) -> Image.Image:
    """Convert to sRGB with alpha. A damaged colour profile is ignored, as in browsers."""
    plain = picture.convert("RGBA")
    if not (profile := picture.info.get("icc_profile") or _named_profile(picture)):
        return plain
    is_grey = Image.getmodebase(picture.mode) == "L" and picture.mode != "P"
    source = picture if picture.mode == "CMYK" else plain.convert("L" if is_grey else "RGB")
    try:
        converted = ImageCms.profileToProfile(source, io.BytesIO(profile), _SRGB, outputMode="RGB")
    except ImageCms.PyCMSError:
        return plain
    assert converted is not None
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
