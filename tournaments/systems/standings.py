from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from tournaments.systems.record import Number
from tournaments.systems.results import Id


@dataclass(frozen=True)
class Standing(Generic[Id]):
    id: Id
    place: int
    points: Number
    tiebreaks: Mapping[str, Number]
    why: str
    is_placed: bool = True
    """If false, the entrant has no place, and `place` only orders the row."""


def shared_places(merits: Mapping[Id, float]) -> dict[Id, int]:
    """Rank by merit, highest first. Equals share a place, and the next places are skipped."""
    places: dict[float, int] = {}
    for place, merit in enumerate(sorted(merits.values(), reverse=True), start=1):
        places.setdefault(merit, place)
    return {entrant: places[merit] for entrant, merit in merits.items()}
