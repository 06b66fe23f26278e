"""What one client may ask of this process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings

from binder.base.refusals import Refusal


class Allowance:
    """A token bucket: up to `burst` at once, and then `per_second`."""

    def __init__(self, *, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted_at = burst, time.monotonic()

    def take(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._per_second, self._burst)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def give_back(self) -> None:
        self._left += 1


def _messages() -> Allowance:
    return Allowance(
        burst=settings.FMSF_MESSAGES_AT_ONCE, per_second=settings.FMSF_MESSAGES_A_SECOND
    )


@dataclass
class _Client:
    sockets: int = 0
    messages: Allowance = field(default_factory=_messages)


_clients: dict[int | str, _Client] = {}


@contextmanager
def admitted(*, user_id: int | None, address: str) -> Iterator[Allowance]:
    """Count one more socket, and give its allowance of messages. Raises Refusal.

    A user's sockets share an allowance. Visitors' do not, since a whole faire may share an address.
    """
    key = user_id or address
    limit = settings.FMSF_SOCKETS_EACH if user_id else settings.FMSF_SOCKETS_PER_ADDRESS
    client = _clients.setdefault(key, _Client())
    if client.sockets >= limit:
        raise Refusal(
            "too-many-sockets",
            f"You have {limit} tables open at once, which is the limit. Close some tabs."
            if user_id
            else "Too many visitors are watching from your network. Sign in to watch.",
        )
    client.sockets += 1
    try:
        yield client.messages if user_id else _messages()
    finally:
        client.sockets -= 1
        if not client.sockets:
            del _clients[key]
