"""Limits on the sockets and messages of one user, or of the visitors at one address.

Each process counts for itself.
"""

import time
from dataclasses import dataclass, field

from django.conf import settings

from fmsf_site.core.errors import Refusal
from games.live.protocol import Socket


class TokenBucket:
    """Allows up to `burst` at once, and then `per_second`."""

    __slots__ = ("_burst", "_counted_at", "_left", "_per_second")

    def __init__(self, *, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted_at = burst, time.monotonic()

    def take(self, amount: float = 1) -> bool:
        self._refill()
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def refund(self) -> None:
        self._left += 1

    def deduct(self, amount: float) -> None:
        """Count what another process has allowed. Tokens that both gave leave a debt."""
        self._refill()
        self._left = max(self._left - amount, -self._burst)

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._per_second, self._burst)
        self._counted_at = now


def _message_limit() -> TokenBucket:
    return TokenBucket(
        burst=settings.FMSF_MESSAGES_AT_ONCE, per_second=settings.FMSF_MESSAGES_A_SECOND
    )


@dataclass(slots=True)
class Client:
    key: int | str
    """A user's id, or an address."""
    sockets: list[Socket] = field(default_factory=list)
    _messages: TokenBucket = field(default_factory=_message_limit)

    @property
    def is_user(self) -> bool:
        return isinstance(self.key, int)

    def message_limit(self) -> TokenBucket:
        """Return a socket's limit: one for all of a user's, but not for a faire's one address."""
        return self._messages if self.is_user else _message_limit()


class Clients:
    def __init__(self) -> None:
        self._clients: dict[int | str, Client] = {}

    def admit(self, socket: Socket, address: str) -> Client:
        """Count a new socket, or raise Refusal if its client has too many."""
        key = socket.user_id or address
        client = self._clients.get(key) or Client(key)
        if client.is_user:
            limit = settings.FMSF_SOCKETS_PER_USER
            detail = f"You have {limit} tables open at once, which is the limit. Close some tabs."
        else:
            limit = settings.FMSF_SOCKETS_PER_ADDRESS
            detail = "Too many visitors are watching from your network. Sign in to watch."
        if len(client.sockets) >= limit:
            raise Refusal("too-many-sockets", detail)
        self._clients[key] = client
        client.sockets.append(socket)
        return client

    def release(self, socket: Socket, client: Client) -> None:
        client.sockets.remove(socket)
        if not client.sockets:
            del self._clients[client.key]

    def sockets_of(self, user_id: int) -> list[Socket]:
        return client.sockets if (client := self._clients.get(user_id)) else []


clients = Clients()
