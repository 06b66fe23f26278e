"""The phrases said at one table. They are passed on, and never stored."""

from collections import defaultdict
from collections.abc import Callable, Collection

from django.conf import settings

from games.live.allowances import Allowance
from games.live.relay import relay
from games.phrases import PHRASES
from games.rules.protocol import Json

PHRASES_KEPT = 16
"""For a socket that is slow to take them."""


class Talk:
    def __init__(self, match_id: str, on_change: Callable[[], None]) -> None:
        self._match_id = match_id
        self._on_change = on_change
        self.count = 0
        self._latest: tuple[tuple[int, Json], ...] = ()
        self._breath: defaultdict[int, Allowance] = defaultdict(
            lambda: Allowance(
                burst=settings.FMSF_PHRASES_AT_ONCE, per_second=settings.FMSF_PHRASES_A_MINUTE / 60
            )
        )

    def has_breath(self, seat: int) -> bool:
        return self._breath[seat].take()

    def say(self, seat: int, phrase: str, *, unheard_by: Collection[int]) -> None:
        word = {"about": "phrase", "seat": seat, "phrase": phrase, "unheard_by": list(unheard_by)}
        relay.pass_on(self._match_id, word)
        self.hear(word)

    def hear(self, word: Json) -> None:
        self._latest = (*self._latest, (self.count, word))[-PHRASES_KEPT:]
        self.count += 1
        self._on_change()

    def since(self, count: int, *, user_id: int | None) -> list[Json]:
        return [
            {"type": "said", "seat": w["seat"], "phrase": w["phrase"], "text": PHRASES[w["phrase"]]}
            for number, w in self._latest
            if number >= count and user_id not in w["unheard_by"]
        ]
