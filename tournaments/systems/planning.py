"""Suggestions and checks for an organizer who is setting a tournament up."""

from itertools import count

from tournaments.systems import pools, round_robin, single_elimination
from tournaments.systems.record import Impossible, Record, System
from tournaments.systems.results import Id
from tournaments.systems.text import format_count
from tournaments.systems.validation import check


def suggested_rounds(
    system: System, entrants: int, *, table_size: int = 2, pool_size: int | None = None
) -> int:
    """Count the rounds that a system takes. A Swiss gets enough to leave one entrant unbeaten."""
    if entrants < 2:
        return 0
    if system is System.SWISS:
        enough = next(rounds for rounds in count(1) if table_size**rounds >= entrants)
        # Most of a larger table loses, and one more round tells them apart.
        return enough + (table_size > 2)
    if system.is_bracket:
        return single_elimination.depth(entrants) * (2 if system is System.DOUBLE else 1)
    drawn = pools.draw(range(entrants), pool_size or entrants)
    return max(len(round_robin.schedule(pool)) for pool in drawn)


def check_start(record: Record[Id]) -> Record[Id]:
    """Check a set-up. This is stricter than `check`, which has to allow for later drops."""
    entrants = len(check(record).active)
    if entrants < 2:
        raise Impossible("A tournament needs two entrants or more.")
    if record.table_size > 2 and entrants < 3:
        raise Impossible("Larger tables need three entrants or more.")
    most = entrants - 1 + entrants % 2
    in_pairs = record.system is System.SWISS and record.table_size == 2
    if in_pairs and (record.planned_rounds or 0) > most:
        raise Impossible(
            f"{entrants} entrants can play {format_count(most, 'round')} with no rematch."
        )
    if record.cut and (size := record.cut.size or 0) > entrants:
        raise Impossible(f"A cut to {size} needs that many entrants, and there are {entrants}.")
    if any(len(pool) < 2 for pool in record.pools):
        raise Impossible("A pool needs two fencers or more.")
    return record
