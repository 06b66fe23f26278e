"""Authentication and routing for WebSockets."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import re_path
from django.utils import timezone

from fmsf_site.accounts.services.sessions import users_for_sessions
from fmsf_site.accounts.services.tokens import users_for_tokens
from games.live.batches import Batcher
from games.live.consumer import MatchConsumer
from games.live.threads import threaded

BATCH_SIZE = 200

deny: Any = WebsocketDenier.as_asgi()
_tokens = Batcher(threaded(users_for_tokens), max_size=BATCH_SIZE)
_sessions = Batcher(threaded(users_for_sessions), max_size=BATCH_SIZE)


class SocketAuthMiddleware:
    """Turns away other sites' pages, and signs a socket in by its token or its cookie."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        # Before the login is read, so that a dismissal cannot fall between the two.
        scope["signed_in_at"] = timezone.now()
        scope["user"] = await _authenticate(scope["headers"])
        scope["headers"].clear()  # Or the server keeps them for as long as the socket is open.
        return await (deny if scope["user"] is None else self.inner)(scope, receive, send)


async def _authenticate(
    raw_headers: list[tuple[bytes, bytes]],
) -> AbstractBaseUser | AnonymousUser | None:
    """Return the socket's user, or None to refuse it."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in raw_headers}
    if "origin" in headers and not _is_same_origin(headers["origin"], headers.get("host", "")):
        return None

    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "token":
        return await _tokens.submit(token.strip())

    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if key is None:
        return AnonymousUser()
    return await _sessions.submit(key) if "origin" in headers else None


def _is_same_origin(origin: str, host: str) -> bool:
    """Compare the port too, since a page on another port of this machine gets our cookies."""
    if origin.lower() in settings.CSRF_TRUSTED_ORIGINS:
        return True
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


_match: Any = MatchConsumer.as_asgi()
routes: Any = [re_path(r"^ws/matches/(?P<match_id>[a-z0-9]+)/$", _match), re_path(r"", deny)]
socket_application = SocketAuthMiddleware(URLRouter(routes))
