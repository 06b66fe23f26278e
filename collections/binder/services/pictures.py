"""Store uploaded pictures. Only pixels are kept, so no location or camera data gets out."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from typing import IO

from django.conf import settings
from django.utils import timezone

from binder.models.pictures import SMALL_SIDE_PIXELS, Picture
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.sandbox import DamagedFile, LimitExceeded, run_sandboxed

FORMAT_NAMES = "JPEG, HEIC, PNG, WebP or GIF"

_SANDBOXES = 2
_FILES_PER_SANDBOX = 8
"""Starting a sandbox costs as much as re-encoding a picture."""
_BYTES_PER_SANDBOX = 8 * 2**20
_HASH_LENGTH = 22
"""Leaves room for the size in a picture's key."""

_Results = list[Picture | Refusal]


def store(upload: IO[bytes]) -> Picture:
    [picture] = prepare([read_file(upload)])
    if isinstance(picture, Refusal):
        raise picture
    save_all([picture])
    return picture


def read_file(file: IO[bytes]) -> bytes:
    """Read a picture's file, or just enough of a huge one for `prepare` to refuse it."""
    return file.read(settings.FMSF_MAX_PICTURE_BYTES + 1)


def prepare(files: Iterable[bytes]) -> Iterator[Picture | Refusal]:
    """Yield a picture or a refusal for each file, in order, and write nothing.

    A file that was uploaded before, or is the site's own copy of a picture, gives that stored
    picture and is not encoded again. `files` is read only a few ahead, so pass a generator.
    """
    waiting: deque[tuple[list[Picture | None], Future[_Results]]] = deque()
    with ThreadPoolExecutor(_SANDBOXES) as pool:
        for group in _groups(files):
            stored = [_find_stored(data) for data in group]
            new = [data for data, found in zip(group, stored, strict=True) if not found]
            waiting.append((stored, pool.submit(re_encode, new)))
            if len(waiting) > _SANDBOXES:
                yield from _in_order(*waiting.popleft())
        while waiting:
            yield from _in_order(*waiting.popleft())


def save_all(pictures: Iterable[Picture]) -> None:
    """Store what `prepare` gave. One that is stored already gets another day to be used in."""
    by_digest = {picture.digest: picture for picture in pictures}
    new = [picture for picture in by_digest.values() if picture._state.adding]
    Picture.objects.filter(digest__in=by_digest).update(uploaded_at=timezone.now())
    Picture.objects.bulk_create(new, batch_size=20, ignore_conflicts=True)


def delete_unused() -> None:
    """Delete day-old pictures that nothing uses. A preview stores its picture at once."""
    yesterday = timezone.now() - timedelta(days=1)
    unused = Picture.objects.filter(characters=None, performers=None, sites=None)
    unused.filter(uploaded_at__lt=yesterday).only("digest").delete()


def re_encode(files: list[bytes]) -> _Results:
    """Return an unsaved picture or a refusal for each file, from one sandbox if it can."""
    from binder.images import Encoded, Fault, encode_all  # Pillow is slow to load.

    if not files:
        return []
    max_bytes, max_pixels = settings.FMSF_MAX_PICTURE_BYTES, settings.FMSF_MAX_PICTURE_PIXELS
    if len(files[0]) > max_bytes:  # `_groups` leaves so large a file alone.
        return [invalid(f"That picture is larger than {max_bytes // 2**20} MB.")]
    try:
        results = run_sandboxed(
            encode_all, files, max_pixels, SMALL_SIDE_PIXELS, seconds=settings.FMSF_UNPACKING_TIME
        )
    except (LimitExceeded, DamagedFile) as error:
        if len(files) > 1:  # Find the one that is to blame.
            return [result for data in files for result in re_encode([data])]
        results = [Fault.DAMAGED if isinstance(error, DamagedFile) else Fault.TOO_LARGE_TO_UNPACK]
    reasons = {
        # A WebP that runs out of memory looks damaged too.
        Fault.DAMAGED: f"That is not a whole {FORMAT_NAMES} picture, or is too large to unpack.",
        Fault.TOO_MANY_PIXELS: f"That picture has more than {max_pixels // 10**6} megapixels.",
        Fault.TOO_LARGE_TO_UNPACK: "That picture is too large to unpack. "
        "Save a smaller copy of it.",
    }
    return [
        _new_picture(data, *result) if isinstance(result, Encoded) else invalid(reasons[result])
        for data, result in zip(files, results, strict=True)
    ]


def _groups(files: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Split the files into as many as one sandbox takes."""
    budget = min(_BYTES_PER_SANDBOX, settings.FMSF_MAX_PICTURE_BYTES)
    group: list[bytes] = []
    for data in files:
        is_full = len(group) == _FILES_PER_SANDBOX or sum(map(len, [*group, data])) > budget
        if group and is_full:
            yield group
            group = []
        group.append(data)
    if group:
        yield group


def _find_stored(data: bytes) -> Picture | None:
    digest, pictures = _sha256(data), Picture.objects.only("digest")
    is_webp = data.startswith(b"RIFF")
    own_copy = pictures.filter(digest__startswith=digest[:_HASH_LENGTH]) if is_webp else None
    return next(iter(own_copy or pictures.filter(source_digest=digest)), None)


def _in_order(stored: list[Picture | None], encoded: Future[_Results]) -> _Results:
    new = iter(encoded.result())
    return [picture or next(new) for picture in stored]


def _new_picture(source: bytes, webp: bytes, size: tuple[int, int], small_webp: bytes) -> Picture:
    digest = f"{_sha256(webp)[:_HASH_LENGTH]}-{size[0]}x{size[1]}"
    return Picture(digest=digest, webp=webp, small_webp=small_webp, source_digest=_sha256(source))


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
