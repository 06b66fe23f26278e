"""The half of bench.tournaments that runs inside a site: large Swiss events, and their results."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any
from unittest.mock import patch

from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from bench.tournaments import ENTRANTS, FEW_ENTRANTS, ONLINE_ENTRANTS
from fmsf_site.accounts.models import User
from fmsf_site.server.uvicorn_server import tune_garbage_collector
from games.models import Match, Seat
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, reports, results
from tournaments.services.transaction import edit_tournament
from tournaments.systems.results import Table as Result

SAMPLES = 21

_rng = Random(14)


def main() -> None:
    call_command("migrate", verbosity=0)
    tune_garbage_collector()
    users = User.objects.bulk_create(
        User(username=f"fan{number}", name_key=f"fan{number}") for number in range(ENTRANTS)
    )
    print(json.dumps({"costs": _result_costs(users), "holds": _lock_holds(users)}))


def _result_costs(users: list[User]) -> dict[str, list[list[float]]]:
    """Return the CPU seconds of results in the last round, in a small field and in a large one."""
    sizes = (FEW_ENTRANTS, ENTRANTS)
    paper = [_in_last_round(_swiss(users[:size], online=False)) for size in sizes]
    online = [_in_last_round(_swiss(users[:size], online=True)) for size in sizes]
    ways = {"entered": (_enter, paper), "reported": (_report, paper), "online": (_end, online)}
    return {
        name: [[_cpu_seconds(prepare(_an_open_table(cup))) for cup in cups] for _ in range(SAMPLES)]
        for name, (prepare, cups) in ways.items()
    }


def _lock_holds(users: list[User]) -> dict[str, list[float]]:
    """Play an online Swiss, and return the longest hold of the write lock in each of its steps."""
    cup = _swiss(users[:ONLINE_ENTRANTS], online=True)
    holds: dict[str, list[float]] = defaultdict(list)
    with _longest_hold(holds["start"]):
        advance.start_now(tournament_id=cup.pk)
    while tables := list(cup.tables.filter(ending="")):
        _end_matches(tables[1:])
        with _longest_hold(holds["endings"]):
            advance.advance(tournament_id=cup.pk)
        _end_matches(tables[:1])
        with _longest_hold(holds["round"]):
            advance.advance(tournament_id=cup.pk)
    holds["finish"].append(holds["round"].pop())
    assert cup.entrants.filter(place__isnull=False).count() == ONLINE_ENTRANTS
    return holds


def _swiss(users: list[User], *, online: bool) -> Tournament:
    slug = f"cup-{Tournament.objects.count()}"
    cup = Tournament.objects.create(
        name="Cup", slug=slug, starts_at=timezone.now(), system="swiss", online=online
    )
    Entrant.objects.bulk_create(Entrant(tournament=cup, user=user) for user in users)
    return cup


def _in_last_round(cup: Tournament) -> Tournament:
    advance.start_now(tournament_id=cup.pk)
    cup.refresh_from_db()
    for _ in range(cup.record["planned_rounds"] - 1):
        if cup.online:
            _end_matches(list(cup.tables.filter(ending="")))
        with edit_tournament(cup.pk) as editor:
            if not cup.online:
                *earlier, last = (record := editor.record).rounds
                won = (Result(seats, seats[:1], (5, _rng.randrange(5))) for seats in record.playing)
                editor.record = replace(record, rounds=(*earlier, (*last, *won)), playing=())
    return cup


def _an_open_table(cup: Tournament) -> Table:
    return _rng.choice(list(cup.tables.filter(ending="")))


def _enter(table: Table) -> Callable[[], None]:
    winners = table.seats[:1]
    return partial(
        results.enter, tournament_id=table.tournament_id, table_id=table.pk, winners=winners
    )


def _report(table: Table) -> Callable[[], None]:
    """Both players report, and the second report counts as the confirmation."""
    cup_id, winners = table.tournament_id, table.seats[:1]
    user_ids = list(table.sides.values_list("entrant__user", flat=True))

    def report() -> None:
        for user_id in user_ids:
            reports.report(
                tournament_id=cup_id, table_id=table.pk, user_id=user_id, winners=winners
            )

    return report


def _end(table: Table) -> Callable[[], None]:
    _end_matches([table])
    return partial(advance.advance, tournament_id=table.tournament_id)


def _end_matches(tables: list[Table]) -> None:
    """Store an ending for each table's match. Playing them is the live benchmarks' subject."""
    outcomes = defaultdict(list)
    for table in tables:
        outcomes[_rng.randrange(2), _rng.randrange(5)].append(table.match_id)
    for (winner, points), ids in outcomes.items():
        Seat.objects.filter(match__in=ids).update(arrived=True)
        Match.objects.filter(pk__in=ids).update(
            status=Match.Status.OVER,
            ending="points",
            ended_at=timezone.now(),
            due_at=None,
            winners=[winner],
            scores=[points, 5] if winner else [5, points],
        )


def _cpu_seconds(work: Callable[[], None]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


@contextmanager
def _longest_hold(longest: list[float]) -> Iterator[None]:
    """Append the seconds of the block's longest transaction, from BEGIN until it has ended."""
    began, held = [], []

    def note_begin(execute: Callable[..., object], sql: str, *rest: Any) -> object:
        if sql.startswith("BEGIN"):
            began.append(time.perf_counter())
        return execute(sql, *rest)

    def timed(end: Callable[[], None]) -> None:
        end()
        held.append(time.perf_counter() - began.pop())

    with (
        connection.execute_wrapper(note_begin),
        patch.object(connection, "commit", partial(timed, connection.commit)),
        patch.object(connection, "rollback", partial(timed, connection.rollback)),
    ):
        yield
    longest.append(max(held))
