"""Ratings are a replay of the results in order, so a corrected result leaves no trace."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from openskill.models import PlackettLuce

from tournaments.systems.results import Id, Result

PROVISIONAL_BELOW = 5
"""With fewer matches than this, a rating says little."""

_MODEL = PlackettLuce()


@dataclass
class Skill:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    played: int = 0
    won: int = 0

    @property
    def rating(self) -> int:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def rate(results: Iterable[Result[Id]]) -> dict[Id, Skill]:
    """At any table, the winners rank above the rest, who tie."""
    skills: defaultdict[Id, Skill] = defaultdict(Skill)
    for seats, winners in results:
        before = [[_MODEL.rating(skills[seat].mu, skills[seat].sigma)] for seat in seats]
        ranks: list[float] = [1 if seat in winners else 2 for seat in seats]
        for seat, [after] in zip(seats, _MODEL.rate(before, ranks=ranks), strict=True):
            skill = skills[seat]
            skill.mu, skill.sigma = after.mu, after.sigma
            skill.played += 1
            skill.won += winners == (seat,)
    return dict(skills)
