"""What a phone needs to install the site, and to keep codes while it has no signal."""

import hashlib
import json
from functools import cache
from pathlib import Path

from csp.utils import build_policy
from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

SHELL = [
    "art/crest.svg",
    "art/emblems.svg",
    "css/binder.css",
    "css/booth.css",
    "css/character.css",
    "css/controls.css",
    "css/frame.css",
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
    icons = [
        {"src": static(f"art/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": "Five Minute Sword Fight",
        "short_name": "Sword Fight",
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": "#a3161c",
        "background_color": "#f9efd6",
        "icons": icons,
        "shortcuts": [{"name": "Redeem a code", "url": reverse("binder:redeem")}],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, so that it covers the whole site. It changes when its files do."""
    if settings.DEBUG:
        _worker_script.cache_clear()
    return HttpResponse(_worker_script(), "text/javascript")


@cache
def _worker_script() -> str:
    """Build the script once, since a browser asks for it again with every page that it opens."""
    version = hashlib.sha256(_offline_page().encode())
    for name in SHELL:
        version.update(_read(name))
    options = {
        "version": version.hexdigest()[:16],
        "offlinePage": reverse("binder:offline"),
        "boothPage": render_to_string("binder/booth.html"),
        "policy": build_policy(),
        "shell": [static(name) for name in SHELL],
    }
    script = "".join(_read(name).decode() for name in WORKER)
    return f"{script}serve({json.dumps(options)});\n"


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _read(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


def _offline_page() -> str:
    # Without the request: it stays on the phone, whoever signs in or out.
    return render_to_string("binder/offline.html")
