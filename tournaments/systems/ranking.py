from collections.abc import Mapping

from tournaments.systems.results import Id


def shared_places(merits: Mapping[Id, int]) -> dict[Id, int]:
    """The highest merit is first. Equals share a place, and the places after it are skipped."""
    places: dict[int, int] = {}
    for place, merit in enumerate(sorted(merits.values(), reverse=True), start=1):
        places.setdefault(merit, place)
    return {entrant: places[merit] for entrant, merit in merits.items()}
