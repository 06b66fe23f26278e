"""Time counts against a player only while the site is hearing from somebody else."""

from importlib import import_module

import pytest
from django.apps import apps

from games import tasks
from games.live import revocation
from games.matches import reachability
from games.matches.services import departures
from games.matches.services.cleanup import mark_attended
from games.matches.services.ticks import advance
from games.models import Contact, Match, Uptime
from tests.games.matches.services.test_clock_timeouts import (
    BLOCK,
    HANDS,
    LAG,
    STRIKE,
    YIELD,
    ending,
    keep,
    left,
)
from tests.support import stacked_decks
from tests.support.tables import Table
from tests.support.web_process import WebProcess

HOUR = 60 * 60


@pytest.fixture(autouse=True)
def server(db, clock, monkeypatch):
    """`run` lets time pass, in which the server hears these callers on every round."""
    process = WebProcess().beat()
    monkeypatch.setattr(reachability, "contact_log", process.listener)

    def run(seconds, *callers):
        for _ in range(seconds // 2):
            clock.tick(2)
            process.beat(callers)
            for match in Match.objects.filter(status="playing"):
                advance(match_id=match.pk)

    process.run = run
    return process


@pytest.fixture
def duel(players, settings):
    """Seat 1 has moved, and is awaited again."""
    settings.FMSF_IDLE_LIMIT = 30

    def open_duel(**options):
        return Table.seating(players[:2], stacked_decks.setup(*HANDS[:2]), **options).play(
            STRIKE, YIELD
        )

    return open_duel


@pytest.mark.parametrize("limit", ["clock", "idle"])
def test_time_stands_still_while_nobody_is_heard_and_then_runs_on(server, duel, players, limit):
    table = duel(clock=30 * (limit == "clock"))
    server.run(10, players[0].pk)
    server.run(60)
    view = table.view()
    assert (view["result"], view["paused"], view["idle_left"]) == (None, [1], None)
    server.run(2 + 10 + 20, players[0].pk)  # Ten of those are for reconnecting.
    assert (table.match.status, table.view()["paused"]) == ("playing", [])
    server.run(2, players[0].pk)
    assert ending(table) == (limit, [0])


def test_a_deadline_just_after_the_network_fails_is_not_called(server, duel, players):
    table = duel(clock=11)
    server.run(10, players[0].pk)
    server.run(20)
    assert (table.match.status, table.view()["clock"]["running"]) == ("playing", [])


def test_hearing_only_the_player_is_not_enough(server, duel, players):
    table = duel(clock=30)
    server.run(60, players[1].pk)
    assert (table.match.status, left(table)) == ("playing", [30, 30])


def test_unless_they_are_alone_with_bots(server, user):
    table = Table.seating([user], stacked_decks.setup(*HANDS[:2]), bots=1, clock=10).play(STRIKE)
    server.run(30, user.pk)
    assert table.match.ending == "clock"


@pytest.mark.parametrize("limit", ["clock", "idle"])
def test_time_that_stood_still_stays_uncounted_when_the_last_opponent_leaves(
    server, players, settings, limit
):
    settings.FMSF_IDLE_LIMIT = settings.FMSF_IDLE_LIMIT_ALONE = 30
    table = Table.seating(
        players[:2], stacked_decks.setup(*HANDS), bots=1, clock=30 * (limit == "clock")
    )
    table.play(STRIKE, BLOCK)
    server.run(10, players[1].pk)
    server.run(60, players[0].pk)
    assert table.view()["paused"] == [0]
    departures.leave(match_id=table.id, user_id=players[1].pk)
    server.run(10, players[0].pk)
    view = table.view(0)
    assert (left(table)[0] if limit == "clock" else view["idle_left"]) >= 10
    table.send(view["moves"][-1])
    assert len(table.log) == 3


def test_each_of_those_who_discard_together_goes_by_the_others(server, players):
    table = Table.seating(players, stacked_decks.setup(*HANDS), clock=60).play(STRIKE, YIELD)
    server.run(20, players[1].pk)
    assert (left(table), table.view()["paused"]) == ([60, 60, 40 + LAG], [1])
    assert left(table.play(keep(2), keep(1))) == [60, 60, 40 + LAG]


def test_a_visit_now_and_then_neither_costs_time_nor_earns_it(server, duel):
    table = duel(clock=60)
    server.run(30, reachability.VISITOR)
    for _ in range(5):
        server.run(10)
        server.run(2, reachability.VISITOR)
    server.run(10, reachability.VISITOR)
    assert left(table) == [60, 30 + LAG]


def test_a_process_knows_without_a_query_whom_the_others_hear(
    server, players, clock, django_assert_num_queries
):
    mover, opponent, began_at = players[0].pk, players[1].pk, clock.now
    other = WebProcess()
    for _ in range(10):
        other.beat([opponent])
        server.run(2, mover)
    with django_assert_num_queries(0):
        assert not server.listener.silence_since(began_at, besides=mover).length
    server.run(8, mover)
    assert server.listener.silence_since(began_at, besides=mover).goes_on


def test_what_was_heard_while_the_database_was_gone_counts_for_nothing(server, duel, clock):
    table = duel(clock=30)
    for _ in range(30):
        server.listener.hear(reachability.VISITOR)
        clock.tick(2)
    server.run(2, reachability.VISITOR)
    assert (table.match.status, left(table)) == ("playing", [30, 30])


def test_a_wait_that_spans_the_upgrade_keeps_the_time_that_had_counted(server, duel):
    table = duel(clock=60)
    server.run(20)
    Contact.objects.all().delete()
    import_module("games.migrations.0013_contacts").count_uptime_as_contact(apps, None)
    assert left(table) == [60, 40 + LAG]


class TestWhoIsHeard:
    @pytest.fixture
    def heard(self, server):
        def callers():
            server.beat(())
            return list(Contact.objects.values_list("user_id", flat=True))

        server.run(10)
        Contact.objects.all().delete()
        return callers

    def test_a_user_by_login_or_token_is_one_person(self, heard, client, api, user):
        client.force_login(user)
        client.get("/")
        api.get("/api/v1/matches/")
        assert heard() == [user.pk]

    def test_a_visitor_is_somebody(self, heard, client):
        client.get("/")
        assert heard() == [None]

    def test_monitors_are_nobody(self, heard, client, settings):
        settings.FMSF_METRICS_TOKEN = "secret"
        assert client.get("/healthz").status_code == 200
        assert client.get("/metrics", headers={"Authorization": "Bearer secret"}).status_code == 200
        client.head("/")
        client.get("/health")
        assert heard() == []

    def test_on_a_local_network_the_host_is_nobody(self, heard, client, settings):
        settings.FMSF_LISTENS_ON = ("0.0.0.0", 8000)
        client.get("/")
        assert heard() == []
        client.get("/", REMOTE_ADDR="192.0.2.7")
        assert heard() == [None]


class TestDesertedMatches:
    def test_one_closes_with_no_result_a_day_after_its_last_player(self, server, duel, clock):
        gone, visited = duel(rated=True), duel()
        clock.tick(23 * HOUR)
        mark_attended(match_ids=[visited.id])
        server.run(40)
        tasks.tidy()
        assert gone.match.status == "playing"
        clock.tick(HOUR)
        server.run(40)
        tasks.tidy()
        assert (ending(gone), visited.match.status) == (("aborted", []), "playing")
        assert not gone.match.seats.exclude(departure="").exists()

    def test_none_closes_at_once_when_the_system_clock_steps_forward(self, server, duel, clock):
        table = duel(clock=30)
        clock.tick(48 * HOUR)
        server.run(2, reachability.VISITOR)
        tasks.tidy()
        assert (table.match.status, left(table)) == ("playing", [30, 30])


class TestTheSystemClockStepsBack:
    def test_a_press_window_closes_after_its_usual_time(self, server, players, clock):
        table = Table.seating(players[:2], stacked_decks.setup(*HANDS[:2]), press_window=2)
        table.send(STRIKE)
        clock.tick(-HOUR)
        assert table.view()["window_left"] == 2
        server.run(4)
        assert table.log == [STRIKE]

    def test_the_sweep_finds_a_bots_turn(self, user, clock, monkeypatch):
        monkeypatch.setattr(tasks.advance_match, "delay", tasks.advance_match)
        table = Table.seating([user], stacked_decks.setup(*HANDS[:2]), bots=1).play(STRIKE)
        clock.tick(-HOUR)
        for _ in range(2):
            tasks.sweep()
            clock.tick(2)
        assert len(table.log) == 2

    def test_an_old_dismissal_does_not_keep_closing_sockets(self, players, clock):
        revocation.close_sockets(user_id=players[0].pk)
        clock.tick(-HOUR)
        revocation.close_sockets(user_id=players[1].pk)
        assert revocation.recent_dismissals() == [(players[1].pk, clock.now)]

    def test_a_clock_runs_on(self, server, duel, players, clock):
        table = duel(clock=30)
        clock.tick(-HOUR)
        server.run(34, players[0].pk)
        assert ending(table) == ("clock", [0])

    def test_time_that_was_heard_before_does_not_vouch_for_an_outage(self, server, duel, clock):
        server.run(120, reachability.VISITOR)
        table = duel(clock=30)
        clock.tick(-100)
        server.run(60)
        assert table.match.status == "playing"
        assert not Uptime.objects.filter(seen_at__gt=clock.now).exists()
