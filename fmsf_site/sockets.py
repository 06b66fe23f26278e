"""Who may open a socket, and as whom."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import re_path
from django.utils import timezone

from fmsf_site.accounts.tokens import user_for_token
from games.live.consumer import MatchConsumer

deny: Any = WebsocketDenier.as_asgi()


class Gate:
    """Turns away other sites' pages, and signs programs in by their token."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.with_login: Any = AuthMiddlewareStack(inner)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        # Before the login is read, so that a dismissal cannot fall between the two.
        scope = {**scope, "signed_in_at": timezone.now()}
        headers = {
            name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]
        }
        if "origin" in headers and not _is_own(headers["origin"], headers.get("host", "")):
            return await deny(scope, receive, send)

        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "token":
            user = await database_sync_to_async(user_for_token)(token.strip())
            if user is None:
                return await deny(scope, receive, send)
            return await self.inner({**scope, "user": user}, receive, send)

        has_login = settings.SESSION_COOKIE_NAME in parse_cookie(headers.get("cookie", ""))
        if has_login and "origin" not in headers:
            return await deny(scope, receive, send)
        return await self.with_login(scope, receive, send)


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
