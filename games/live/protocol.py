"""The socket's close codes, chat phrases and client messages, and how a room reaches a socket."""

import json
from datetime import datetime
from typing import NamedTuple, Protocol

from django.conf import settings

from games.rules.json_fields import int_field
from games.rules.protocol import Json, Malformed

INTERNAL_ERROR = 1011
RESTARTING = 1012
SIGNED_OUT = 4401
TOO_MANY_SOCKETS = 4429

PHRASES = {
    "hello": "Hello!",
    "good-luck": "Good luck!",
    "en-garde": "En garde!",
    "well-played": "Well played!",
    "touche": "Touché!",
    "oops": "Oops!",
    "one-moment": "One moment, please.",
    "thanks": "Thank you!",
    "good-game": "Good game!",
    "goodbye": "I have to go. Farewell!",
}
"""All that players can say to each other. Children play here, so none of it can hurt."""


class Socket(Protocol):
    """One client's socket. None of its methods waits for the client."""

    user_id: int | None
    signed_in_at: datetime
    pinged_at: float
    """By `time.monotonic`. A client need not ping, and until it does this is infinite."""

    def notify(self) -> None:
        """Send whatever is new: a view, or a change in who is connected."""

    def enqueue(self, message: Json) -> None: ...

    def dismiss(self, code: int) -> None: ...


class MoveMessage(NamedTuple):
    seq: int
    move: Json


class ArmMessage(NamedTuple):
    seq: int | None
    move: Json | None


class Say(NamedTuple):
    phrase: str


class Ping:
    """A test of the connection, for browsers, which cannot see the protocol's own pings."""


def read_message(text: str | None) -> MoveMessage | ArmMessage | Say | Ping:
    if text is None:
        raise Malformed("Send text frames of JSON.")
    limit = settings.FMSF_MAX_MESSAGE_BYTES
    if len(text) > limit or len(text.encode(errors="replace")) > limit:
        raise Malformed(f"That message is too large: the limit is {limit} bytes.")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed("That message is not JSON.") from None

    match message:
        case {"type": "ping"}:
            return Ping()
        case {"type": "move", "move": dict(move)}:
            return MoveMessage(_seq(message), move)
        case {"type": "move"}:
            raise Malformed('"move" has to be a JSON object.')
        case {"type": "arm", "move": dict() | None as press}:
            return ArmMessage(_seq(message) if "seq" in message else None, press)
        case {"type": "arm"}:
            raise Malformed('"move" has to be a JSON object, or null to take the Press back.')
        case {"type": "say", "phrase": str(phrase)} if phrase in PHRASES:
            return Say(phrase)
        case {"type": "say"}:
            raise Malformed(f'"phrase" has to be one of: {", ".join(PHRASES)}.')
    raise Malformed(
        'A message has to be a JSON object whose "type" is "move", "arm", "say" or "ping".'
    )


def _seq(message: Json) -> int:
    return int_field(message, "seq", range(1_000_000))
