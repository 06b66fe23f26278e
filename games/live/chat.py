"""The set phrases said at one table. They are relayed, and never stored."""

from collections.abc import Collection

from django.conf import settings

from games.live.protocol import PHRASES, Socket
from games.live.rate_limits import TokenBucket
from games.live.relay import relay
from games.rules.protocol import Json


class Chat:
    __slots__ = ("_limits", "_match_id", "_sockets")

    def __init__(self, match_id: str, sockets: Collection[Socket]) -> None:
        self._match_id, self._sockets = match_id, sockets
        self._limits: dict[int, TokenBucket] = {}

    def try_to_speak(self, seat: int) -> bool:
        """Count one phrase against the seat's limit, and return whether it is allowed."""
        return self._limit_of(seat).take()

    def say(self, seat: int, phrase: str, *, unheard_by: Collection[int]) -> None:
        message = {
            "about": "phrase",
            "seat": seat,
            "phrase": phrase,
            "unheard_by": list(unheard_by),
        }
        relay.broadcast(self._match_id, message)
        self._deliver(message)

    def receive(self, message: Json) -> None:
        """Deliver a phrase that was said in another process."""
        self._limit_of(message["seat"]).deduct(1)
        self._deliver(message)

    def _deliver(self, message: Json) -> None:
        seat, phrase = message["seat"], message["phrase"]
        for socket in self._sockets:
            if socket.user_id not in message["unheard_by"]:
                socket.enqueue(
                    {"type": "said", "seat": seat, "phrase": phrase, "text": PHRASES[phrase]}
                )

    def _limit_of(self, seat: int) -> TokenBucket:
        burst, per_minute = settings.FMSF_PHRASES_AT_ONCE, settings.FMSF_PHRASES_A_MINUTE
        return self._limits.setdefault(seat, TokenBucket(burst=burst, per_second=per_minute / 60))
