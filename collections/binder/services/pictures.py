"""Store uploaded pictures. Only pixels are kept, so no location or camera data gets out."""

import hashlib
from datetime import timedelta
from typing import IO

from django.conf import settings
from django.utils import timezone

from binder.models.pictures import Picture
from fmsf_site.core.errors import invalid
from fmsf_site.core.sandbox import DamagedFile, LimitExceeded, run_sandboxed

FORMAT_NAMES = "JPEG, HEIC, PNG, WebP or GIF"


def store(upload: IO[bytes]) -> Picture:
    data = upload.read(settings.FMSF_MAX_PICTURE_BYTES + 1)
    if len(data) > settings.FMSF_MAX_PICTURE_BYTES:
        raise invalid(f"That picture is larger than {settings.FMSF_MAX_PICTURE_BYTES // 2**20} MB.")
    webp = _re_encode(data)
    picture = Picture(digest=hashlib.sha256(webp).hexdigest()[:32], webp=webp)
    picture.save()
    return picture


def delete_unused() -> None:
    """Delete day-old pictures that nothing uses. A preview stores its picture at once."""
    yesterday = timezone.now() - timedelta(days=1)
    unused = Picture.objects.filter(characters=None, performers=None, sites=None)
    unused.filter(uploaded_at__lt=yesterday).defer("webp").delete()


def _re_encode(data: bytes) -> bytes:
    from binder.images import as_webp  # Pillow is slow to load, and seldom needed.

    max_pixels = settings.FMSF_MAX_PICTURE_PIXELS
    try:
        webp = run_sandboxed(as_webp, data, max_pixels, seconds=settings.FMSF_UNPACKING_TIME)
    except LimitExceeded:
        raise invalid("That picture is too large to unpack. Save a smaller copy of it.") from None
    except DamagedFile as error:  # A WebP that runs out of memory looks damaged too.
        detail = f"That is not a whole {FORMAT_NAMES} picture, or is too large to unpack."
        raise invalid(detail) from error
    if webp is None:
        raise invalid(f"That picture has more than {max_pixels // 10**6} megapixels.")
    return webp
