"""Serve stored pictures. An address names its content, so browsers may keep it for good."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from binder.models.pictures import Picture
from fmsf_site.core.http import immutable_response


@require_safe
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    return immutable_response(_read(digest, "webp"), "image/webp")


@require_safe
def small_picture(request: HttpRequest, digest: str) -> HttpResponse:
    return immutable_response(_read(digest, "small_webp") or _read(digest, "webp"), "image/webp")


@require_safe
def jpeg_picture(request: HttpRequest, digest: str) -> HttpResponse:
    return immutable_response(_cached_jpeg(_read(digest, "webp")), "image/jpeg")


@lru_cache(maxsize=32)  # Everybody in a chat may fetch the same preview at once.
def _cached_jpeg(webp: bytes) -> bytes:
    from binder.images import as_jpeg  # Pillow is slow to load, and seldom needed.

    return as_jpeg(webp)


def _read(digest: str, column: str) -> bytes:
    return bytes(getattr(get_object_or_404(Picture.objects.only(column), digest=digest), column))
