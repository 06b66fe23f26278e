"""Uploaded pictures, and their addresses."""

import re
from dataclasses import dataclass

from django.db import models
from django.urls import reverse
from django.utils import timezone

SMALL_SIDE_PIXELS = 700
"""The longer side of the variant for grids: half a phone's width, at three pixels to a point."""


class Picture(models.Model):
    """A re-encoded upload. It is in the database so that every machine and backup has it.

    Its key ends in its size, such as `-857x1200`, so a page can lay it out without reading
    this table. A picture of format 1 has no size there, and no small variant.
    """

    digest = models.CharField(primary_key=True, max_length=32)
    webp = models.BinaryField()
    small_webp = models.BinaryField(
        default=b"", db_default=b"", help_text="Empty if `webp` is small enough."
    )
    source_digest = models.CharField(
        max_length=64,
        default="",
        db_default="",
        db_index=True,
        help_text="The uploaded file's SHA-256.",
    )
    uploaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest


@dataclass(frozen=True)
class PictureLinks:
    """A picture's addresses and size, which follow from its key with no query."""

    digest: str

    @property
    def url(self) -> str:
        return reverse("binder:picture", args=[self.digest])

    @property
    def small_url(self) -> str:
        has_small = max(self.size) > SMALL_SIDE_PIXELS
        return reverse("binder:small-picture", args=[self.digest]) if has_small else self.url

    @property
    def jpeg_url(self) -> str:
        """For link previews, since some chat apps show no WebP."""
        return reverse("binder:jpeg-picture", args=[self.digest])

    @property
    def srcset(self) -> str:
        """Both variants, for an `img`, or "" if there is only one."""
        if max(self.size) <= SMALL_SIDE_PIXELS:
            return ""
        small_width = max(1, round(self.width * SMALL_SIDE_PIXELS / max(self.size)))
        return f"{self.small_url} {small_width}w, {self.url} {self.width}w"

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels, or zeros if they are not known."""
        found = re.search(r"-(\d+)x(\d+)$", self.digest)
        return (int(found[1]), int(found[2])) if found else (0, 0)

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]


def picture_links(digest: str | None) -> PictureLinks | None:
    return PictureLinks(digest) if digest else None
