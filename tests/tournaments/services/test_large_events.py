"""What a result or a round costs does not grow with the field. bench.tournaments has the times."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fmsf_site.accounts.models import User
from games.models import Match, Seat
from tests.support import tournament_play
from tournaments import tasks
from tournaments.models.entrants import Entrant
from tournaments.services import advance


@pytest.fixture
def make_swiss(make_cup):
    def make(size):
        cup = make_cup(0, started=False, system="swiss")
        names = [f"fan{size}-{number}" for number in range(size)]
        users = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
        Entrant.objects.bulk_create(Entrant(tournament=cup, user=user) for user in users)
        advance.start_now(tournament_id=cup.pk)
        return cup

    return make


def end_matches(cup, clock):
    matches = Match.objects.filter(tournament_table__tournament=cup, status="playing")
    Seat.objects.filter(match__in=matches).update(arrived=True)
    matches.update(status="over", ending="points", ended_at=clock.now, winners=[1], scores=[2, 5])


def test_a_whole_round_ends_and_the_next_opens_in_as_many_queries_at_any_size(make_swiss, clock):
    counts = []
    for size in (4, 6, 24):  # The first also creates the leaderboard.
        cup = make_swiss(size)
        end_matches(cup, clock)
        with CaptureQueriesContext(connection) as queries:
            advance.advance(tournament_id=cup.pk)
        counts.append(len(queries))
        tournament_play.check_rows_agree_with_record(cup)
        assert {table.title for table in tournament_play.open_tables(cup)} == {"Round 2"}
    assert counts[1] == counts[2]


def test_a_large_rounds_endings_wait_for_the_sweep(make_swiss, clock, monkeypatch):
    cup, advances = make_swiss(4), []
    monkeypatch.setattr(tasks.advance_tournament, "delay", advances.append)
    monkeypatch.setattr(tasks.refresh_leaderboard, "delay", lambda game: None)
    monkeypatch.setattr(tasks, "QUEUED_SECONDS", 600)
    monkeypatch.setattr(tasks, "MANY_TABLES", 1)
    tasks.advance_soon(cup.pk)
    tasks.advance_tournament(cup.pk)
    end_matches(cup, clock)
    tasks.advance_soon(cup.pk)
    assert len(advances) == 1
    tasks.sweep()
    assert len(advances) == 2


def test_many_endings_queue_one_task_and_one_refresh(make_swiss, clock, monkeypatch):
    cup, advances, refreshes = make_swiss(4), [], []
    monkeypatch.setattr(tasks.advance_tournament, "delay", advances.append)
    monkeypatch.setattr(tasks.refresh_leaderboard, "delay", refreshes.append)
    monkeypatch.setattr(tasks, "QUEUED_SECONDS", 600)
    for round_number in (1, 2):
        end_matches(cup, clock)
        for _ in range(3):
            tasks.advance_soon(cup.pk)
        assert advances == [cup.pk] * round_number
        tasks.advance_tournament(cup.pk)
    assert (cup.tables.filter(ending="played").count(), refreshes) == (4, ["fmsf"])
