"""Replaying results into ratings, and going on from last time wherever that comes to the same.

A replay is kept in the cache with a digest of the results that went into it. It is taken up again
only if those are still the first results, so nobody has to say what kind of change there has been.
"""

import hashlib
import json
import math
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from django.core.cache import cache

from tournaments.services.ratings.rated_results import DatedResult, Player
from tournaments.systems.ratings import Skill, take_in

MAX_STEPS = 64
"""Of a history, not counting its first and last."""

_KEPT_SECONDS = 24 * 60 * 60
_RECIPE = 2
"""Count it up when a replay of the same results would come out differently."""


class OutOfTime(Exception):
    """What was done is kept, so the next try gets further."""


class HistoryPoint(NamedTuple):
    played: int
    day: str
    rating: int


@dataclass
class Replay:
    skills: dict[Player, Skill] = field(default_factory=dict)
    histories: dict[int, list[tuple[int, str, int]]] = field(default_factory=dict)
    """Steps by users' ids, as plain tuples, which the cache stores many times faster."""
    done: int = 0
    digest: str = ""

    def take(self, dated: DatedResult, *, with_histories: bool = False) -> None:
        take_in(self.skills, dated.result)
        for player in dated.result.seats if with_histories else ():
            if isinstance(player, int):
                _note(self.histories.setdefault(player, []), dated.day, self.skills[player])
        self.done += 1


def replay(
    name: str,
    results: list[DatedResult],
    *,
    with_histories: bool = False,
    deadline: float = math.inf,
) -> Replay:
    """`deadline` is in this thread's CPU time, so that a busy machine gets as far as any."""
    key = f"replay:{_RECIPE}:{name}"
    so_far: Replay | None = cache.get(key)
    if so_far is None or so_far.digest != _digest(results[: so_far.done]):
        so_far = Replay()
    if news := results[so_far.done :]:
        for dated in news:
            so_far.take(dated, with_histories=with_histories)
            if time.thread_time() > deadline:
                break
        so_far.digest = _digest(results[: so_far.done])
        cache.set(key, so_far, _KEPT_SECONDS)
    if so_far.done < len(results):
        raise OutOfTime
    return so_far


def _digest(results: list[DatedResult]) -> str:
    return hashlib.sha256(json.dumps(results, check_circular=False).encode()).hexdigest()


def _note(history: list[tuple[int, str, int]], day: str, skill: Skill) -> None:
    """Keeps the first step, the latest, and between them every second, or fourth, or eighth…"""
    stride = _stride(skill.played)
    unchecked = 1 if stride > _stride(skill.played - 1) else max(len(history) - 1, 1)
    history[unchecked:] = [step for step in history[unchecked:] if step[0] % stride == 0]
    history.append((skill.played, day, skill.rating))


def _stride(played: int) -> int:
    return 1 << (max(played - 1, 0) // MAX_STEPS).bit_length()
