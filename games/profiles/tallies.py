"""Sums over a history."""

from collections import Counter, defaultdict
from typing import NamedTuple

from games.profiles.history import Played, Result
from games.profiles.players import Opponent
from games.rules.registry import ENGINES


class Tally(NamedTuple):
    played: int
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, results: list[Result]) -> "Tally":
        counts = Counter(results)
        return cls(len(results), counts["won"], counts["drawn"], counts["lost"])


def by_game(history: list[Played]) -> dict[str, Tally]:
    return {
        game: Tally.of([played.result for played in narrowed(history, game=game)])
        for game in ENGINES
    }


def by_opponent(history: list[Played]) -> list[tuple[Opponent, Tally]]:
    """The most often met first, and among equals the most lately met."""
    results = defaultdict(list)
    for played in history:
        for opponent, result in played.results_by_opponent().items():
            results[opponent].append(result)
    tallies = [(opponent, Tally.of(each)) for opponent, each in results.items()]
    return sorted(tallies, key=lambda pair: -pair[1].played)


def narrowed(history: list[Played], *, game: str = "", opponent: str = "") -> list[Played]:
    """`opponent` is an Opponent's key."""
    return [
        played
        for played in history
        if game in ("", played.game)
        and (not opponent or any(rival.opponent.key == opponent for rival in played.rivals))
    ]
