"""What a phone needs to install the site, and to keep codes while it has no signal."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from csp.utils import build_policy
from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from binder.models.site_settings import SiteSettings, current_site, fresh_site
from binder.presenters.identity import logo_url, theme_url

SHELL = [
    "art/crest.svg",
    "art/emblems.svg",
    "css/binder.css",
    "css/booth.css",
    "css/character.css",
    "css/controls.css",
    "css/frame.css",
    "css/reveal.css",
    "css/tokens.css",
    "fonts/broadsword.woff2",
    "js/bidi.js",
    "js/booth.js",
    "js/code-field.js",
    "js/dom.js",
    "js/form-errors.js",
    "js/forms.js",
    "js/no-signal.js",
    "js/offline/courier.js",
    "js/offline/page.js",
    "js/offline/pouch.js",
    "js/offline/registration.js",
    "js/wake-lock.js",
]
"""Kept on the phone: all that the offline page, a code's link and the booth's page need."""

WORKER = ["js/offline/pouch.js", "js/offline/worker.js"]
"""Sent as one classic script, since Firefox before 147 cannot run a module as a service worker."""


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    site = current_site()
    icons = [
        {
            "src": logo_url(site, f"{purpose}-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": site.title,
        "short_name": site.title if site.name else "Sword Fight",
        "description": site.about,
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": site.palette.brand,
        "background_color": "#f9efd6",
        "icons": icons,
        "shortcuts": [{"name": "Redeem a code", "url": reverse("binder:redeem")}],
    }
    return JsonResponse(description, content_type="application/manifest+json")


class _Worker(NamedTuple):
    script: bytes
    etag: str
    site_fingerprint: tuple[object, ...]


_latest_worker: _Worker | None = None


@require_safe
@cache_control(no_cache=True)
@etag(lambda request: _worker().etag)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, so that it covers the whole site.

    It changes when its files or the owner's settings do, and a phone then stores them afresh.
    """
    return HttpResponse(_worker().script, "text/javascript")


def known_worker_etag() -> str:
    """Return the worker's ETag, or "" if finding it would take a query or any other work."""
    site = fresh_site()
    worker = _built_for(site) if site else None
    return worker.etag if worker else ""


def _worker() -> _Worker:
    """Build the script once, since a browser asks for it again with every page that it opens."""
    global _latest_worker
    site = current_site()
    worker = _latest_worker = _built_for(site) or _build_worker(site)
    return worker


def _built_for(site: SiteSettings) -> _Worker | None:
    worker = None if settings.DEBUG else _latest_worker
    return worker if worker and worker.site_fingerprint == site.fingerprint else None


def _build_worker(site: SiteSettings) -> _Worker:
    version = hashlib.sha256(_offline_page().encode())
    for name in SHELL:
        version.update(_read(name))
    own_files = filter(None, [logo_url(site, "mark.webp"), theme_url(site.palette)])
    options = {
        "version": version.hexdigest()[:16],
        "offlinePage": reverse("binder:offline"),
        "boothPage": render_to_string("binder/booth.html"),
        "policy": build_policy(),
        "shell": list(dict.fromkeys([*map(static, SHELL), *own_files])),
    }
    script = b"".join(map(_read, WORKER)) + f"serve({json.dumps(options)});\n".encode()
    return _Worker(script, f'"{hashlib.sha256(script).hexdigest()[:16]}"', site.fingerprint)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _read(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


def _offline_page() -> str:
    # Without the request: it stays on the phone, whoever signs in or out.
    current_site()  # A template with no request takes the settings as they were last read.
    return render_to_string("binder/offline.html")
