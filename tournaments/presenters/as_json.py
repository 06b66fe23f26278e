"""What the API says of each thing. Only what is listed here can be read by anybody."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from games.matches.queries import deciding_match
from games.rules.protocol import Json
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Side, Table, with_names
from tournaments.presenters.entrants import AnyEntrant, with_display_names
from tournaments.presenters.exports import as_number
from tournaments.presenters.snapshot import SharedState, Snapshot, cached_per_state
from tournaments.presenters.standings import Row, rows_of
from tournaments.presenters.table_calls import TableCall, players_at

_AS_STORED = [
    *["slug", "name", "description", "game", "status", "paused", "version"],
    *["starts_at", "time_zone", "online", "rated", "cap", "check_in_minutes"],
    *["system", "planned_rounds", "table_size", "best_of", "third_place", "cut_size"],
]


def tournament(cup: Any) -> Json:
    """`cup` is a Tournament, with a count of those who have `entered`."""
    stored = {name: getattr(cup, name) for name in _AS_STORED}
    return stored | {"cut": cup.cut or None, "entrants": cup.entered, "url": cup.get_absolute_url()}


def entrants(some: Sequence[Entrant], *, full_names: bool) -> list[Json]:
    shown = with_display_names(some, full_names=full_names)
    return [_entrant(one, shown[one.pk]) for one in some]


def _entrant(one: Entrant, shown: AnyEntrant) -> Json:
    return _named(shown) | {
        "user": one.user_id,
        "club": one.club,
        "status": one.status,
        "checked_in": one.checked_in_at is not None,
        "seed": one.seed,
        "place": one.place,
    }


def tables(scene: Snapshot, some: Sequence[Table]) -> list[Json]:
    seats = defaultdict(list)
    sides = Side.objects.filter(table__in=[one.pk for one in some])
    for table_id, entrant_id, score, won in sides.values_list("table", "entrant", "score", "won"):
        seats[table_id].append(_named(scene.entrants[entrant_id]) | {"score": score, "won": won})
    return [
        _place_of(one)
        | {
            "why": with_names(one.reason, scene.entrants),
            "match": one.match_id,
            "seats": seats[one.pk],
            "ending": one.ending or None,
            "opened_at": one.opened_at,
            "finished_at": one.finished_at,
        }
        for one in some
    ]


def table(scene: Snapshot, one: Table) -> Json:
    return tables(scene, [one])[0]


@cached_per_state
def standings(state: SharedState) -> list[Json]:
    return [*map(standing, rows_of(state))]


def standing(row: Row) -> Json:
    return _named(row.entrant) | {
        "place": row.place,
        **row.tally._asdict(),
        "points": as_number(row.points),
        "tiebreaks": {column.name: as_number(value) for column, value in row.tiebreaks.items()},
        "status": row.status or None,
        "why": row.why,
    }


def call(one: TableCall) -> Json:
    return {
        "tournament": one.entry.tournament.slug,
        "entrant": one.entry.pk,
        "kind": one.kind,
        "text": one.words,
        "url": one.url,
        "table": one.table and _own_table(one.entry, one.table),
    }


def _own_table(entry: Entrant, one: Table) -> Json:
    players = players_at(one)
    return _place_of(one) | {
        "why": with_names(one.reason, players),
        "match": one.match and deciding_match(one.match).pk,
        "opponents": [_named(player) for pk, player in players.items() if pk != entry.pk],
    }


def _named(one: AnyEntrant) -> Json:
    return {"id": one.pk, "name": str(one)}


def _place_of(one: Table) -> Json:
    return {
        "id": one.pk,
        "round": one.round,
        "number": one.number,
        "title": one.title,
        "in_cut": one.in_cut,
        "station": None if one.match_id else one.station or None,
    }
