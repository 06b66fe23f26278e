"""What one user, or the visitors at one address, may ask of all the processes together.

A process tells the others when a client opens or closes a socket. Those that have the same client
answer, and from then on hear what it spends. So nothing waits for Redis, and without it each
process counts for itself.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings

from fmsf_site.core.errors import Refusal
from games.live.rate_limits import Allowance
from games.live.relay import FORGET_SECONDS, relay
from games.live.sockets import TOO_MANY_SOCKETS, Socket
from games.rules.protocol import Json

TOPIC = "all clients"
"""No match's id has a space."""


class _Count(NamedTuple):
    sockets: int
    heard_at: float


def _messages() -> Allowance:
    return Allowance(
        burst=settings.FMSF_MESSAGES_AT_ONCE, per_second=settings.FMSF_MESSAGES_A_SECOND
    )


@dataclass(slots=True)
class Client:
    key: int | str
    """A user's id, or an address."""
    sockets: list[Socket] = field(default_factory=list)
    elsewhere: dict[str, _Count] = field(default_factory=dict)
    _messages: Allowance = field(default_factory=_messages)

    @property
    def is_user(self) -> bool:
        return isinstance(self.key, int)

    @property
    def limit(self) -> int:
        return settings.FMSF_SOCKETS_EACH if self.is_user else settings.FMSF_SOCKETS_PER_ADDRESS

    def too_many(self) -> str:
        if self.is_user:
            return (
                f"You have {self.limit} tables open at once, which is the limit. Close some tabs."
            )
        return "Too many visitors are watching from your network. Sign in to watch."

    def allowance(self) -> Allowance:
        """A user's sockets share one. Visitors' do not: a whole faire may share an address."""
        return self._messages if self.is_user else _messages()

    def has_spent(self, messages: int) -> None:
        if messages and self.elsewhere and self.is_user:
            relay.pass_to(self.elsewhere, TOPIC, self.word(spent=messages))

    def word(self, **more: object) -> Json:
        return {"client": self.key, "sockets": len(self.sockets), **more}

    def hear(self, process: str, word: Json) -> None:
        if word["sockets"]:
            self.elsewhere[process] = _Count(word["sockets"], time.monotonic())
        else:
            self.elsewhere.pop(process, None)
        self._messages.deduct(word.get("spent", 0))
        if "asks_for" in word:
            relay.pass_to([process], TOPIC, self.word(answers_for=word["asks_for"]))
        if newcomer := word.get("answers_for"):
            room = max(self.limit - sum(count.sockets for count in self.elsewhere.values()), 0)
            for socket in self.sockets[room:]:
                if id(socket) == newcomer:
                    socket.send_away(TOO_MANY_SOCKETS, self.too_many())

    def ask_around(self, newcomer: Socket | None = None) -> None:
        """Only the processes that answer count, so a dead one's sockets keep nobody out."""
        self.elsewhere = {p: count._replace(sockets=0) for p, count in self.elsewhere.items()}
        relay.pass_on(TOPIC, self.word(asks_for=newcomer and id(newcomer)))


class Clients:
    def __init__(self) -> None:
        self._clients: dict[int | str, Client] = {}

    def admit(self, socket: Socket, address: str) -> Client:
        """Raises Refusal. If the others have too many, it is sent away when they answer."""
        key = socket.user_id or address
        client = self._clients.get(key) or Client(key)
        if len(client.sockets) >= client.limit:
            raise Refusal("too-many-sockets", client.too_many())
        self._clients[key] = client
        client.sockets.append(socket)
        client.ask_around(socket)
        return client

    def release(self, socket: Socket, client: Client) -> None:
        client.sockets.remove(socket)
        if client.elsewhere:
            relay.pass_to(client.elsewhere, TOPIC, client.word())
        if not client.sockets:
            del self._clients[client.key]

    def sockets_of(self, user_id: int) -> Iterator[Socket]:
        if client := self._clients.get(user_id):
            yield from client.sockets

    def hear(self, process: str, word: Json) -> None:
        if client := self._clients.get(word["client"]):
            client.hear(process, word)

    def introduce(self) -> None:
        """After a time in which no word got through."""
        for client in self._clients.values():
            client.ask_around()

    def keep_in_touch(self) -> None:
        """Called every few seconds."""
        oldest = time.monotonic() - FORGET_SECONDS
        for client in self._clients.values():
            if client.elsewhere:
                relay.pass_to(client.elsewhere, TOPIC, client.word())
                client.elsewhere = {
                    p: count for p, count in client.elsewhere.items() if count.heard_at > oldest
                }


clients = Clients()
