"""Compute ratings by applying results in order, resuming from a cached replay where possible.

A replay is cached with a digest of the results in it, and resumed only if those are still the first
results. So no caller has to say what has changed.
"""

import hashlib
import json
import math
import time
from dataclasses import dataclass, field

from django.core.cache import cache

from tournaments.services.ratings.rated_results import DatedResult, Player
from tournaments.systems.rating_formula import Skill, update_skills

MAX_STEPS = 64
"""The points kept in a rating's history, not counting its first and last."""

_CACHE_SECONDS = 24 * 60 * 60
_CACHE_VERSION = 3
"""Increase it when the same results would replay differently, or `Replay` is moved or changed."""


class OutOfTime(Exception):
    """A replay reached its deadline. Its progress is cached, so the next call gets further."""


@dataclass
class Replay:
    """Every player's rating after the first `done` results."""

    skills: dict[Player, Skill] = field(default_factory=dict)
    histories: dict[int, list[tuple[int, str, int]]] = field(default_factory=dict)
    """HistoryPoints by user id, as plain tuples, which the cache stores many times faster."""
    done: int = 0
    digest: str = ""

    def apply(self, dated: DatedResult, *, with_histories: bool = False) -> None:
        update_skills(self.skills, dated.result)
        for player in dated.result.seats if with_histories else ():
            if isinstance(player, int):
                history = self.histories.setdefault(player, [])
                _add_to_history(history, dated.day, self.skills[player])
        self.done += 1


def replay(
    name: str,
    results: list[DatedResult],
    *,
    with_histories: bool = False,
    deadline: float = math.inf,
) -> Replay:
    """Apply the results, or raise OutOfTime at the `deadline`.

    The deadline is in this thread's CPU time, so that a busy machine gets as far as an idle one.
    """
    key = f"replay:{_CACHE_VERSION}:{name}"
    state: Replay | None = cache.get(key)
    if state is None or state.digest != _digest(results[: state.done]):
        state = Replay()
    if new_results := results[state.done :]:
        for dated in new_results:
            state.apply(dated, with_histories=with_histories)
            if time.thread_time() > deadline:
                break
        state.digest = _digest(results[: state.done])
        cache.set(key, state, _CACHE_SECONDS)
    if state.done < len(results):
        raise OutOfTime
    return state


def _digest(results: list[DatedResult]) -> str:
    return hashlib.sha256(json.dumps(results, check_circular=False).encode()).hexdigest()


def _add_to_history(history: list[tuple[int, str, int]], day: str, skill: Skill) -> None:
    """Append a point. Keep the first, the latest, and between them every second, or fourth…"""
    stride = _stride(skill.played)
    unchecked = 1 if stride > _stride(skill.played - 1) else max(len(history) - 1, 1)
    history[unchecked:] = [step for step in history[unchecked:] if step[0] % stride == 0]
    history.append((skill.played, day, skill.rating))


def _stride(played: int) -> int:
    return 1 << (max(played - 1, 0) // MAX_STEPS).bit_length()
