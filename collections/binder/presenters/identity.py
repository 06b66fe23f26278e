"""The site's logo and colour as files: their addresses, and what is in them."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse

from binder import colours
from binder.models.pictures import Picture
from binder.models.site_settings import SiteSettings


class LogoFile(NamedTuple):
    height: int
    default: str
    """The static file that stands in for it until the owner sets a logo."""
    widest: float = 1
    is_maskable: bool = False


LOGO_FILES = {
    "mark.webp": LogoFile(72, "art/crest.svg", widest=2),
    "favicon.png": LogoFile(48, "art/crest.svg"),
    "apple-touch.png": LogoFile(180, "art/icon-180.png"),
    "any-192.png": LogoFile(192, "art/icon-192.png"),
    "any-512.png": LogoFile(512, "art/icon-512.png"),
    "maskable-192.png": LogoFile(192, "art/icon-192.png", is_maskable=True),
    "maskable-512.png": LogoFile(512, "art/icon-512.png", is_maskable=True),
    "print.png": LogoFile(240, "art/crest.svg", widest=3),
}


_CREST_KEY = "crest-"


def logo_key(site: SiteSettings, name: str) -> str:
    """Name what a file is drawn from: the logo, the crest on the owner's colour, or nothing."""
    has_ground = LOGO_FILES[name].default.endswith(".png")
    if not site.logo_id and has_ground and site.palette != colours.DEFAULT_PALETTE:
        return _CREST_KEY + site.palette.brand.removeprefix("#")
    return site.logo_id or ""


def logo_url(site: SiteSettings, name: str) -> str:
    """Return the address of one of `LOGO_FILES`. It changes when the logo does."""
    key = logo_key(site, name)
    return _logo_url(key, name) if key else static(LOGO_FILES[name].default)


@lru_cache(maxsize=2 * len(LOGO_FILES))
def _logo_url(key: str, name: str) -> str:
    return reverse("binder:logo", args=[key, name])


def logo_for_print(site: SiteSettings) -> bytes | None:
    """Return the logo as an opaque PNG, 1 to 3 times as wide as it is high, if there is one."""
    return logo_file(site.logo_id, "print.png") if site.logo_id else None


@lru_cache(maxsize=2 * len(LOGO_FILES))
def logo_file(key: str, name: str) -> bytes:
    from binder import logo_images  # Pillow is slow to load, and seldom needed.

    file = LOGO_FILES[name]
    if key.startswith(_CREST_KEY):
        crest = Path(str(finders.find(file.default))).read_bytes()
        return logo_images.on_new_ground(crest, f"#{key.removeprefix(_CREST_KEY)}")
    stored = bytes(Picture.objects.values_list("webp", flat=True).get(pk=key))
    if file.widest > 1:
        return logo_images.banner(stored, file.height, file.widest, name.rpartition(".")[2])
    return logo_images.icon(stored, file.height, is_maskable=file.is_maskable)


@lru_cache(maxsize=2)
def theme_url(palette: colours.Palette) -> str:
    """Return the address of the colour's stylesheet, or "" for the default, which needs none."""
    if palette == colours.DEFAULT_PALETTE:
        return ""
    # A later release may derive other shades from the same colour.
    version = hashlib.sha256(colours.stylesheet(palette).encode()).hexdigest()[:8]
    return reverse("binder:theme", args=[palette.chosen.removeprefix("#"), version])
