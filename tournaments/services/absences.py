"""`Side.absent` is no part of the record, so it has to be kept in step with a table's result."""

from collections.abc import Collection

from tournaments.models.tables import Table
from tournaments.systems import results
from tournaments.systems.results import Ending


def absentees(result: results.Table[int], so_far: Collection[int] = ()) -> set[int]:
    """Those who lost by forfeit. A larger table can be played without those absent `so_far`."""
    losers = set(result.seats) - set(result.winners)
    if result.ending is not Ending.PLAYED:
        return losers if len(result.seats) > 1 else set()
    return losers.intersection(so_far) if len(result.seats) - len(so_far) > 1 else set()


def absent_at(table: Table) -> set[int]:
    return {side.entrant_id for side in table.sides.all() if side.absent}


def mark_absent(table: Table, absent: Collection[int]) -> None:
    table.sides.update(absent=False)
    table.sides.filter(entrant__in=absent, won=False).update(absent=True)
