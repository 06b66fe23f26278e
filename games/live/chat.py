"""The phrases said at one table. They are passed on, and never stored."""

from collections.abc import Collection

from django.conf import settings

from games.live.rate_limits import TokenBucket
from games.live.relay import relay
from games.live.sockets import Socket
from games.matches.phrases import PHRASES
from games.rules.protocol import Json


class Chat:
    __slots__ = ("_breath", "_match_id", "_sockets")

    def __init__(self, match_id: str, sockets: Collection[Socket]) -> None:
        self._match_id, self._sockets = match_id, sockets
        self._breath: dict[int, TokenBucket] = {}

    def has_breath(self, seat: int) -> bool:
        return self._breath_of(seat).take()

    def say(self, seat: int, phrase: str, *, unheard_by: Collection[int]) -> None:
        word = {"about": "phrase", "seat": seat, "phrase": phrase, "unheard_by": list(unheard_by)}
        relay.pass_on(self._match_id, word)
        self._repeat(word)

    def hear(self, word: Json) -> None:
        """From another process."""
        self._breath_of(word["seat"]).deduct(1)
        self._repeat(word)

    def _repeat(self, word: Json) -> None:
        seat, phrase = word["seat"], word["phrase"]
        for socket in self._sockets:
            if socket.user_id not in word["unheard_by"]:
                socket.tell(
                    {"type": "said", "seat": seat, "phrase": phrase, "text": PHRASES[phrase]}
                )

    def _breath_of(self, seat: int) -> TokenBucket:
        burst, per_minute = settings.FMSF_PHRASES_AT_ONCE, settings.FMSF_PHRASES_A_MINUTE
        return self._breath.setdefault(seat, TokenBucket(burst=burst, per_second=per_minute / 60))
