"""Servers that share PostgreSQL and Redis."""

import sys
import time
from contextlib import ExitStack

import psycopg
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from games.live.presence import SETTLE_SECONDS
from tests.support.own_services import Redis
from tests.support.site import PATIENCE, ROOT, Site, eventually
from tests.support.sockets import (
    Player,
    open_match,
    play,
    play_until_all_have_moved,
    seated,
    two_servers,
    with_presses,
)


@pytest.fixture
def pair(shared_services):
    with two_servers(shared_services) as servers:
        yield servers


@pytest.fixture
def racing_pair(tmp_path, services):
    """Two servers, started at the same moment on an empty database."""
    with Site.fresh(tmp_path, *services, migrated=False) as site, two_servers(site) as servers:
        yield servers


def test_players_on_different_servers_play_one_match(racing_pair):
    pair = racing_pair
    tokens = pair[0].make_users("Robin", "Marian")
    with seated(pair, open_match(pair[0], tokens), tokens) as players:
        assert play(players)["result"]
    assert players[0].view["scores"] == players[1].view["scores"]
    assert "WARNING" not in pair[0].output + pair[1].output


def test_two_presses_at_two_servers_are_settled_by_throws(pair):
    with with_presses(pair, pair[0].make_users("Robin", "Marian")) as players:
        for player in players:
            player.send(player.option("press"))
            player.receive("held")
        first, second = [player.reach(1) for player in players]
        assert (first["seq"], first["throws"]) == (second["seq"], second["throws"])
        assert [throw["seat"] for throw in first["throws"]["rounds"][0]] == [0, 1]
        loser = players[1 - first["live"]["owner"]]
        assert "A Press came first" in loser.receive("refused")["reason"]


def test_wrong_codes_count_across_servers(pair):
    [token] = pair[0].make_users("Robin")
    statuses = [
        pair[n % 2].post("redemptions/", token, code="wrong").status_code for n in range(11)
    ]
    assert statuses == [404] * 10 + [429]


def test_a_change_that_redis_never_carried_is_still_shown(shared_services):
    site = shared_services.start()
    tokens = site.make_users("Robin", "Marian")
    match = open_match(site, tokens)
    with Player(site, match, tokens[0]) as player:
        code = (
            f"from games.matches.services.endings import award; award(match_id={match!r}, seat=0)"
        )
        assert site.run("shell", "-c", code, REDIS_URL="").returncode == 0
        assert player.receive("view")["result"]["ending"] == "organizer"


def test_a_separate_worker_and_beat_run_a_bracket(shared_services):
    site = shared_services.start("--no-celery")
    tokens = site.make_users("Robin", "Marian")
    env, celery = site.env | {"PYTHONPATH": str(ROOT)}, [sys.executable, "-m", "celery"]
    with Site(site.folder, env) as worker, Site(site.folder, env) as beat:
        worker.launch(*celery, "-A", "fmsf_site", "worker", "--pool=solo")
        beat.launch(*celery, "-A", "fmsf_site", "beat")
        match = site.schedule_cup("Robin", "Marian")
        with seated(site, match, tokens) as players:
            play_until_all_have_moved(players)
        site.post(f"matches/{match}/leave/", tokens[0]).raise_for_status()
        assert eventually(lambda: "Marian" in site.get("/leaderboard/").text)


def test_presence_and_phrases_cross_servers_and_a_dead_server_takes_its_players_along(pair):
    tokens = pair[0].make_users("Robin", "Marian")
    match = open_match(pair[0], tokens)
    with seated([*pair, pair[1]], match, [*tokens, None]) as (robin, marian, spectator):
        for player in (robin, marian, spectator):
            player.until_present([0, 1], watching=1)
        marian.say("hello")
        assert robin.receive("said")["seat"] == 1
        pair[1].kill()
        robin.until_present([0])


def is_answered(player):
    player.socket.send('{"type":"ping"}')
    return player.receive("pong", "refused")["type"] == "pong"


def test_each_server_counts_a_users_sockets_for_itself(pair):
    tokens = pair[0].make_users("Robin", "Marian")
    match = open_match(pair[0], tokens)
    with seated(pair[0], match, [tokens[0]] * 50) as tabs:
        with Player(pair[0], match, tokens[0], first=("view", "refused")) as extra:
            with pytest.raises(ConnectionClosed, match="4429"):
                extra.receive("nothing")
            assert "Close some tabs" in extra.frames[-1]["reason"]
        with seated(pair[1], match, tokens) as players:
            play(players, moves=5)
            for tab in (*tabs, players[0]):
                tab.ping()


def test_phrases_count_across_servers_and_messages_across_a_users_sockets_on_one(pair):
    tokens = pair[0].make_users("Robin", "Marian")
    match = open_match(pair[0], tokens)
    with seated([*pair, pair[0], pair[0]], match, [*[tokens[0]] * 3, tokens[1]]) as players:
        here, there, also_here, _ = players
        there.until_present([0, 1])
        for _ in range(settings.FMSF_PHRASES_AT_ONCE):
            here.say("hello")
            there.receive("said")
        there.say("hello")
        assert there.receive("said", "hushed")["type"] == "hushed"

        began, answered = time.monotonic(), 0
        for player in (here, also_here):
            while is_answered(player):
                answered += 1
        earned = (time.monotonic() - began) * settings.FMSF_MESSAGES_A_SECOND
        assert answered <= settings.FMSF_MESSAGES_AT_ONCE + earned


def test_a_server_that_is_stopped_hands_every_match_over_whole(pair):
    leaving, staying = pair
    tokens = leaving.make_users("Robin", "Marian", "Tuck", "John", "Will", "Much")
    pairs = [tokens[n : n + 2] for n in (0, 2, 4)]
    matches = [open_match(leaving, players) for players in pairs]
    with ExitStack() as stack:
        tables = [
            stack.enter_context(seated(leaving, match, [*players, *[None] * 50]))
            for match, players in zip(matches, pairs, strict=True)
        ]
        for table in tables:
            play(table[:2], moves=2)
        leaving.process.terminate()
        for table, match, players in zip(tables, matches, pairs, strict=True):
            for player in table:
                with pytest.raises(ConnectionClosed, match="1012"):
                    player.receive("nothing")
            with seated(staying, match, players) as again:
                assert again[0].view["seq"] == table[0].view["seq"]
                assert play(again)["result"]
    leaving.process.wait(PATIENCE)
    assert "WARNING" not in leaving.output + staying.output


def test_a_stalled_database_does_not_keep_a_server_from_stopping(shared_services):
    site = shared_services.start()
    match = open_match(site, site.make_users("Robin", "Marian"))
    with (
        seated(site, match, [None] * 60) as crowd,
        psycopg.connect(site.env["DATABASE_URL"]) as stall,
    ):
        stall.execute("LOCK TABLE games_uptime")
        site.process.terminate()
        with pytest.raises(ConnectionClosed, match="1012"):
            crowd[0].receive("nothing")
        site.process.wait(PATIENCE)


def test_a_reload_is_never_shown_as_an_absence_on_another_server(pair):
    tokens = pair[0].make_users("Robin", "Marian")
    match = open_match(pair[0], tokens)
    with Player(pair[0], match, tokens[0]) as robin:
        with Player(pair[1], match, tokens[1]):
            robin.until_present([0, 1])
            robin.frames.clear()
            left_at = time.monotonic()
        with Player(pair[1], match, tokens[1]) as marian:
            was_quick = time.monotonic() - left_at < SETTLE_SECONDS  # Or she really was away.
            marian.until_present([0, 1])
            play([robin, marian], moves=2)
            time.sleep(2 * SETTLE_SECONDS)
            robin.ping()
            assert robin.presence["connected"] == [0, 1]
            assert not (was_quick and any(f["type"] == "presence" for f in robin.frames))


def test_servers_find_each_other_again_after_redis_has_been_away(tmp_path, services):
    with (
        Redis(tmp_path).start().wait_until_ready() as redis,
        Site.fresh(tmp_path, services[0], redis.url) as first,
        Site(first.folder, first.env) as second,
    ):
        pair = [first.start(), second.start()]
        tokens = first.make_users("Robin", "Marian")
        match = open_match(first, tokens)
        with seated(pair * 2, match, [tokens[0], tokens[0], tokens[1], tokens[1]]) as tabs:
            with Player(second, match):
                tabs[0].until_present([0, 1], watching=1)
                redis.kill()
                tabs[0].until_present([0, 1], watching=0)
                redis.start().wait_until_ready()
                tabs[0].until_present([0, 1], watching=1)
            assert play([tabs[0], tabs[3]])["result"]
