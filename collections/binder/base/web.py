"""What services need to know about a request."""

from urllib.parse import urljoin

from django.conf import settings
from django.http import HttpRequest


def signed_in_id(request: HttpRequest) -> int:
    """For views that require a login."""
    assert request.user.pk is not None
    return int(request.user.pk)


def client_address(request: HttpRequest | None) -> str:
    # uvicorn has already put a trusted proxy's X-Forwarded-For here.
    return str(request.META.get("REMOTE_ADDR", "")) if request else ""


def public_link(request: HttpRequest, path: str) -> str:
    """A link to hand to somebody else, who cannot reach this machine as 127.0.0.1."""
    return urljoin(settings.FMSF_PUBLIC_URL or request.build_absolute_uri("/"), path)
