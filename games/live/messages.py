"""Parsing the messages that a client sends."""

import json
from typing import NamedTuple

from django.conf import settings

from games.matches.phrases import PHRASES
from games.rules.json_fields import int_field
from games.rules.protocol import Json, Malformed


class MoveMessage(NamedTuple):
    seq: int
    move: Json


class Say(NamedTuple):
    phrase: str


class Ping:
    """A test of the connection, for browsers, which cannot see the protocol's own pings."""


def read_message(text: str | None) -> MoveMessage | Say | Ping:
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
            return MoveMessage(int_field(message, "seq", range(1_000_000)), move)
        case {"type": "move"}:
            raise Malformed('"move" has to be a JSON object.')
        case {"type": "say", "phrase": str(phrase)} if phrase in PHRASES:
            return Say(phrase)
        case {"type": "say"}:
            raise Malformed(f'"phrase" has to be one of: {", ".join(PHRASES)}.')
    raise Malformed('A message has to be a JSON object whose "type" is "move", "say" or "ping".')
