"""Tournament records, and ways to play them out."""

import json
import os
from pathlib import Path

import pytest

from tournaments.systems import changes
from tournaments.systems.record import Record, System
from tournaments.systems.results import Ending, Table
from tournaments.systems.tournament import current_stage, is_over, pair, standings

RESULTS = Path(__file__).resolve().parents[3] / "shared" / "results"


def real_results(name):
    """They are other people's, so they are kept beside the checkout and not in it."""
    if not (RESULTS / name).exists():
        reason = f"../shared/results/{name} is not beside this checkout"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return json.loads((RESULTS / name).read_text())


def event(system, entrants, *rounds, **settings):
    """`entrants` is a count, for seeds from 1, or the ids themselves."""
    ids = range(1, entrants + 1) if isinstance(entrants, int) else entrants
    return Record(System(system), tuple(ids), tuple(map(tuple, rounds)), **settings)


def beat(winner, loser, *scores):
    return Table((winner, loser), (winner,), scores)


def drew(*seats):
    return Table(seats, seats)


def bye(entrant):
    return Table((entrant,), ending=Ending.BYE)


def both_absent(*seats):
    return Table(seats, ending=Ending.DOUBLE_FORFEIT)


def play_round(record, pick=min):
    record = changes.start(record, pair(record).tables)
    for seats in current_stage(record).playing:
        record = changes.report(record, Table(seats, (pick(seats),)))
    return record


def play_out(record, pick=min):
    for _ in range(500):
        if is_over(record):
            return record
        record = play_round(record, pick)
    pytest.fail("The tournament does not end.")


def meetings(record):
    return [frozenset(table.seats) for _, table in record.tables() if len(table.seats) > 1]


def places(record):
    return {row.id: row.place for row in standings(record)}


def rows(record):
    return {row.id: row for row in standings(record)}
