"""Reading many matches at once gives what reading each alone does."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.matches import positions, state_cache
from games.matches.presenters import view_of
from games.matches.services.tables import open_table
from games.models import Match, Move, Uptime
from tests.support.tables import Table


def played(table, moves):
    for _ in range(moves):
        table.send(table.view(table.view()["awaited"][0])["moves"][0])
    return table


@pytest.fixture
def now(monkeypatch):
    moment = timezone.now() + timedelta(seconds=20)
    return lambda: monkeypatch.setattr(timezone, "now", lambda: moment)


@pytest.fixture
def tables(make_user):
    def two():
        return [make_user(), make_user()]

    return [
        Table(open_table(user_id=make_user().pk, seats=3, press_window=0).pk),
        Table.seating([make_user()], bots=2),
        Table.seating(two()),
        played(Table.seating(two()), 1),
        played(Table.seating(two(), clock=300), 3),
        Table.seating(two()).win_for(1),
    ]


@pytest.mark.parametrize("is_remembered", [False, True])
def test_every_view_is_the_same(tables, now, is_remembered):
    if is_remembered:
        positions.cache_state(positions.load(tables[3].id))
        played(tables[3], 2)  # So that what is remembered is behind.
    Uptime.objects.create(began_at=timezone.now(), seen_at=timezone.now())
    now()
    together = positions.load_many([table.id for table in tables])
    assert together[tables[2].id].silences
    for table in tables:
        state_cache._cache.pop(table.id, None)
        alone = positions.load(table.id)
        for user_id in (None, *(seat.user_id for seat in alone.seats.values())):
            assert view_of(together[table.id], user_id) == view_of(alone, user_id)


def test_many_take_as_many_queries_as_one_and_showing_them_takes_none(clock, tables):
    def queries_for(some):
        with CaptureQueriesContext(connection) as queries:
            for position in positions.load_many([table.id for table in some]).values():
                view_of(position, position.seats[0].user_id)
        return len(queries)

    assert queries_for(tables[:5]) == queries_for(tables[4:5])


def test_a_match_that_is_missing_or_damaged_is_left_out(tables):
    Move.objects.filter(match=tables[3].id).update(record={"do": "nonsense"})
    found = positions.load_many(["nosuchmatch", *Match.objects.values_list("pk", flat=True)])
    assert set(found) == {table.id for table in tables} - {tables[3].id}
