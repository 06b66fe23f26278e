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
    """Otherwise `place` only says where the row is listed."""


def shared_places(merits: Mapping[Id, float]) -> dict[Id, int]:
    """The highest merit is first. Equals share a place, and the places after it are skipped."""
    places: dict[float, int] = {}
    for place, merit in enumerate(sorted(merits.values(), reverse=True), start=1):
        places.setdefault(merit, place)
    return {entrant: places[merit] for entrant, merit in merits.items()}
