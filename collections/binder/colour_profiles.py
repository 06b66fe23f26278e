"""Convert a picture's colours to sRGB, which is how a browser reads one with no profile."""

import io
import struct

from PIL import Image, ImageCms

_SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))

# A HEIC file may name its primaries by their number in ITU-T H.273, and carry no ICC profile.
# These are red, green and blue in XYZ under D50, as an ICC profile holds them.
_WIDE_PRIMARIES = {
    9: [(0.67348, 0.27904, -0.00193), (0.16567, 0.67534, 0.02998), (0.12505, 0.04561, 0.79684)],
    12: [(0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)],
}


def as_srgb(picture: Image.Image) -> Image.Image:
    """Return the picture as RGBA. A profile that is damaged is ignored, as browsers ignore it."""
    plain = picture.convert("RGBA")
    if not (profile := picture.info.get("icc_profile") or _named_profile(picture)):
        return plain
    is_grey = Image.getmodebase(picture.mode) == "L" and picture.mode != "P"
    inks = picture if picture.mode == "CMYK" else plain.convert("L" if is_grey else "RGB")
    try:
        converted = ImageCms.profileToProfile(inks, io.BytesIO(profile), _SRGB, outputMode="RGB")
    except ImageCms.PyCMSError:
        return plain
    assert converted is not None
    converted.putalpha(plain.getchannel("A"))
    return converted


def _named_profile(picture: Image.Image) -> bytes | None:
    """Return sRGB's profile with the wider primaries that the picture names, if it names any."""
    primaries = _WIDE_PRIMARIES.get(picture.info.get("nclx_profile", {}).get("color_primaries"))
    if primaries is None:
        return None
    profile = bytearray(_SRGB.tobytes())
    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 2**16) for part in xyz))
    return bytes(profile)
