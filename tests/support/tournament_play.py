"""Tournaments played through the services."""

from tournaments.models.tournaments import Tournament
from tournaments.services import results, stored_record

SET_UPS = {
    "single": {"third_place": True, "best_of": 3},
    "double": {"system": "double"},
    "swiss": {"system": "swiss", "planned_rounds": 2, "cut": "double", "cut_size": 3},
    "melee": {"system": "swiss", "planned_rounds": 2, "table_size": 3},
    "round-robin": {"system": "round-robin"},
    "pools": {"system": "pool", "pool_size": 3, "cut": "single"},
}
"""Settings that take in every system between them."""


def record_of(cup):
    return stored_record.record_of(Tournament.objects.get(pk=cup.pk), cup.entrants.all())


def open_tables(cup):
    return list(cup.tables.filter(ending=""))


def players_at(table):
    return [side.entrant for side in table.sides.all()]


def seeds_at(table):
    return [entrant.seed for entrant in players_at(table)]


def enter_win(table, winner, **more):
    results.enter(tournament_id=table.tournament_id, table_id=table.pk, winners=[winner.pk], **more)


def favourite_wins(table):
    enter_win(table, min(players_at(table), key=lambda entrant: entrant.seed))


def play_out(cup, decide=favourite_wins):
    while tables := open_tables(cup):
        decide(tables[0])
    cup.refresh_from_db()
    return cup


def check_rows_agree_with_record(cup):
    def as_shown(table):
        sides = table.sides.all()
        scores = {side.entrant_id: side.score for side in sides if side.score is not None}
        return table.ending, {side.entrant_id for side in sides if side.won}, scores

    def as_recorded(result):
        if result is None:
            return "", set(), {}
        scores = dict(zip(result.seats, result.scores, strict=False))
        return result.ending, set(result.winners), scores

    tables = list(cup.tables.filter(struck=False).prefetch_related("sides"))
    facts = stored_record.recorded_tables(record_of(cup))
    assert len(tables) == len(facts)
    assert {stored_record.key_of(table): as_shown(table) for table in tables} == {
        key: as_recorded(fact.result) for key, fact in facts.items()
    }
    stations = [table.station for table in tables if not table.ending]
    assert len(set(stations)) == len(stations)
