"""The rating formula: Weng and Lin's Plackett-Luce model, with OpenSkill's constants.

Ratings are a replay of the results in order, so a corrected result leaves no trace. The formula is
written out for tables with only winners and losers, because OpenSkill's general form is too slow
for a rebuild. A test holds the two to the same answers.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import exp, sqrt

from tournaments.systems.results import Id, Result

PROVISIONAL_BELOW = 5
"""A rating that rests on fewer different opponents than this is provisional."""

_BETA = 25 / 6
"""The standard deviation of one match's performance around a player's skill."""
_TAU = 25 / 300
"""The standard deviation of a skill's drift between two matches."""
_KAPPA = 0.0001
"""The least share of its variance that a skill keeps after a match."""


@dataclass
class Skill:
    mu: float = 25
    sigma: float = 25 / 3
    played: int = 0
    won: int = 0
    opponents: set[object] = field(default_factory=set)
    """The first few only: enough to tell whether the rating is provisional."""

    @property
    def rating(self) -> int:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def rate(results: Iterable[Result[Id]]) -> dict[Id, Skill]:
    skills: dict[Id, Skill] = {}
    for result in results:
        update_skills(skills, result)
    return skills


def update_skills(skills: dict[Id, Skill], result: Result[Id]) -> None:
    """Update the skills of a table's players. The winners rank above the rest, who tie."""
    seats, winners = result
    table = {seat: skills.get(seat) or Skill() for seat in seats}
    variances = {seat: skill.sigma**2 + _TAU**2 for seat, skill in table.items()}
    spread = sqrt(sum(variances.values()) + len(seats) * _BETA**2)
    strengths = {seat: exp(skill.mu / spread) for seat, skill in table.items()}
    losers = [seat for seat in seats if seat not in winners]
    total, losers_total = sum(strengths.values()), sum(map(strengths.__getitem__, losers))
    for seat, skill in table.items():
        # Everyone contests first place, and the losers contest second place too.
        surprise = information = 0.0
        if winners:
            chance = strengths[seat] / total
            surprise, information = (seat in winners) / len(winners) - chance, chance * (1 - chance)
        if seat in losers:
            chance = strengths[seat] / losers_total
            surprise += 1 / len(losers) - chance
            information += chance * (1 - chance)
        variance = variances[seat]
        skill.mu += surprise * variance / spread
        skill.sigma = sqrt(variance * max(1 - information * (sqrt(variance) / spread) ** 3, _KAPPA))
        skill.played += 1
        skill.won += winners == (seat,)
        for other in seats:
            if other != seat and len(skill.opponents) < PROVISIONAL_BELOW:
                skill.opponents.add(other)
    skills.update(table)
