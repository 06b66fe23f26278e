"""Who may open a socket, and as whom."""

from importlib import import_module
from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import re_path
from django.utils import timezone

from fmsf_site.accounts.tokens import user_for_token
from games.live.consumer import MatchConsumer
from games.live.threads import in_thread

deny: Any = WebsocketDenier.as_asgi()


class Gate:
    """Turns away other sites' pages, and signs a socket in by its token or its cookie."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        # Before the login is read, so that a dismissal cannot fall between the two.
        signed_in_at = timezone.now()
        # Channels' own middleware would keep some 6 KB for as long as the socket is open.
        if (user := await in_thread(_admit, scope["headers"])) is None:
            return await deny(scope, receive, send)
        return await self.inner(scope | {"user": user, "signed_in_at": signed_in_at}, receive, send)


def _admit(raw_headers: list[tuple[bytes, bytes]]) -> AbstractBaseUser | AnonymousUser | None:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in raw_headers}
    if "origin" in headers and not _is_own(headers["origin"], headers.get("host", "")):
        return None

    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "token":
        return user_for_token(token.strip())

    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if key is not None and "origin" not in headers:
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return get_user(request)


def _is_own(origin: str, host: str) -> bool:
    """The port has to match too: a page on another port of this machine gets our cookies."""
    if origin.lower() in settings.CSRF_TRUSTED_ORIGINS:
        return True
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


match_socket: Any = MatchConsumer.as_asgi()
routes: Any = [re_path(r"^ws/matches/(?P<match_id>[a-z0-9]+)/$", match_socket), re_path(r"", deny)]
sockets = Gate(URLRouter(routes))
