"""Uploaded pictures. Only their pixels are kept, so no location or camera data gets out."""

import hashlib
import io
from datetime import timedelta
from typing import IO

from django.conf import settings
from django.utils import timezone

from binder.base.refusals import invalid
from binder.models import Picture

FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
LONGEST_SIDE = 720


def store(upload: IO[bytes]) -> Picture:
    data = upload.read(settings.FMSF_MAX_PICTURE_BYTES + 1)
    if len(data) > settings.FMSF_MAX_PICTURE_BYTES:
        raise invalid(f"That picture is larger than {settings.FMSF_MAX_PICTURE_BYTES // 2**20} MB.")
    webp = _re_encode(data)
    picture = Picture(digest=hashlib.sha256(webp).hexdigest()[:32], webp=webp)
    picture.save()
    return picture


def forget_unused() -> None:
    """A preview stores its picture at once. This drops those that no card has taken up."""
    yesterday = timezone.now() - timedelta(days=1)
    Picture.objects.filter(characters=None, uploaded_at__lt=yesterday).defer("webp").delete()


def _re_encode(data: bytes) -> bytes:
    from PIL import Image, ImageOps  # Seldom needed, and slow to load.

    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as original:
            if original.width * original.height > settings.FMSF_MAX_PICTURE_PIXELS:
                raise Image.DecompressionBombError
            original.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(original)
            if upright.mode.startswith("I"):  # 16 bits of grey, which converting would clip.
                upright = upright.point(lambda grey: grey / 256)
            picture = upright.convert("RGBA")
    except Image.DecompressionBombError:
        most = settings.FMSF_MAX_PICTURE_PIXELS // 10**6
        raise invalid(f"That picture has more than {most} megapixels.") from None
    except Exception as error:  # A damaged file can raise nearly anything.
        raise invalid("That is not a whole JPEG, PNG, WebP or GIF picture.") from error
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()
    encoded = io.BytesIO()
    picture.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()
