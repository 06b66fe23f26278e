"""Helpers for views: who is asking and from where, links, uploads and downloads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network
from typing import IO, Any, TypeVar
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils.cache import patch_cache_control

from fmsf_site.core import lan
from fmsf_site.core.errors import Refusal

T = TypeVar("T")


def signed_in_id(request: HttpRequest) -> int:
    """Return the user's id, in a view that requires a login."""
    assert request.user.pk is not None
    return int(request.user.pk)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Catch a service's refusal, and show it as an error message on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.detail)


def act_on_post(request: HttpRequest, service: Callable[..., T], **kwargs: object) -> T | None:
    """On POST, call a service as the signed-in user, and return its result.

    A refusal returns None, and is shown as a message on the next page. A GET is somebody coming
    back from signing in, so it does nothing.
    """
    if request.method == "POST":
        with refusals_as_messages(request):
            return service(user_id=signed_in_id(request), **kwargs)
    return None


def client_address(request: HttpRequest | None) -> str:
    """Return the address that rate limits count this request against."""
    # uvicorn has already put a trusted proxy's X-Forwarded-For here.
    return client_network(request.META.get("REMOTE_ADDR", "")) if request else ""


def client_network(address: str) -> str:
    """Return an IPv4 address, or the /64 of an IPv6 one, since a client can choose any in it."""
    try:
        ip = IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or IPv6Network((ip.packed, 64), strict=False))


def public_link(request: HttpRequest, path: str) -> str:
    """Return an absolute URL that works for other people, who cannot use 127.0.0.1."""
    here = request.build_absolute_uri("/")
    if urlsplit(here).hostname in (*lan.LOOPBACK_NAMES, *lan.ALL_INTERFACES):
        here = lan.url() or here
    return urljoin(settings.FMSF_PUBLIC_URL or here, path)


def download_response(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type=content_type, headers=headers)


def read_upload(upload: IO[bytes]) -> bytes:
    """Read an uploaded spreadsheet, stopping one byte past the size limit."""
    return upload.read(settings.FMSF_MAX_SHEET_BYTES + 1)


def immutable_response(content: str | bytes, content_type: str) -> HttpResponse:
    """Return a response that browsers keep for good, at an address that names its content."""
    response = HttpResponse(content, content_type)
    patch_cache_control(response, public=True, max_age=365 * 24 * 60 * 60, immutable=True)
    return response


def session_key_in(scope: Any) -> str:
    """Return the unchecked session cookie of an ASGI request, or "" if it has none."""
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    return parse_cookie(cookies.decode("latin1")).get(settings.SESSION_COOKIE_NAME, "")
