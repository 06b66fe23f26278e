"""Presence, phrases and the limits on a client, on one server that these tests share."""

import json
import socket
from contextlib import ExitStack, suppress
from threading import Event, Thread

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.site import PATIENCE, Site, eventually
from tests.support.sockets import Player, open_match, play, seated


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site.fresh(tmp_path_factory.mktemp("site")) as site:
        yield site.start()


@pytest.fixture(scope="module")
def spare_tokens(site):
    return site.make_users(*[f"player{number}" for number in range(40)])


@pytest.fixture
def tokens(spare_tokens):
    """Three users whose allowances no other test has touched."""
    return [spare_tokens.pop() for _ in range(3)]


@pytest.fixture
def match(site, tokens):
    return open_match(site, tokens[:2])


def said(player):
    player.ping()
    return [frame["phrase"] for frame in player.frames if frame["type"] == "said"]


def test_everybody_sees_who_is_connected_and_how_many_watch(site, match, tokens):
    with Player(site, match, tokens[0]) as first:
        first.until_present([0])
        with seated(site, match, [tokens[1], tokens[1], tokens[2], None]) as others:
            for player in [first, *others]:
                player.until_present([0, 1], watching=2)
            others[0].socket.close()
            others[3].socket.close()
            first.until_present([0, 1], watching=1)
        first.until_present([0])
        assert first.view["result"] is None


@pytest.mark.slow
def test_a_line_that_goes_dead_without_closing_is_shown_as_away_until_it_speaks(
    site, match, tokens
):
    with seated(site, match, tokens[:2]) as (first, silent):
        silent.ping()
        first.until_present([0, 1])
        first.until_present([0])
        silent.ping()
        first.until_present([0, 1])


def test_a_phrase_reaches_the_table_and_a_spectator_has_none(site, match, tokens):
    with seated(site, match, tokens) as (first, second, spectator):
        first.say("good-luck")
        expected = {"type": "said", "seat": 0, "phrase": "good-luck", "text": "Good luck!"}
        assert [player.receive("said") for player in (first, second, spectator)] == [expected] * 3
        spectator.say("hello")
        assert "Only the players" in spectator.receive("hushed")["reason"]


def test_pestering_is_hushed(site, match, tokens):
    with seated(site, match, tokens[:2]) as (first, second):
        for _ in range(5):
            first.say("hello")
        assert "Wait a little" in first.receive("hushed")["reason"]
        assert said(second) == ["hello"] * 4


def test_somebody_who_has_blocked_a_player_does_not_hear_them(site, match, tokens):
    with seated(site, match, tokens) as (first, second, spectator):
        speaker, listener = [player["id"] for player in first.view["players"]]
        site.shell(f"Block.objects.create(blocker_id={listener}, blocked_id={speaker})")
        first.say("oops")
        assert first.receive("said") == spectator.receive("said")
        assert said(second) == []


def test_a_socket_too_many_is_told_why_and_the_others_go_on(site, match, tokens):
    url = f"ws://127.0.0.1:{site.port}/ws/matches/{match}/"
    headers = {"Authorization": f"Token {tokens[0]}"}
    with ExitStack() as stack:
        tabs = [stack.enter_context(Player(site, match, tokens[0])) for _ in range(50)]
        with connect(url, additional_headers=headers, proxy=None) as extra:
            assert "Close some tabs" in json.loads(extra.recv(PATIENCE))["reason"]
            with pytest.raises(ConnectionClosed, match="4429"):
                extra.recv(PATIENCE)
        with Player(site, match, tokens[1]) as opponent:
            opponent.until_present([0, 1])
        tabs[0].ping()
    with Player(site, match, tokens[0]) as again:
        again.until_present([0])


@pytest.mark.slow
def test_a_flood_is_refused_and_holds_up_no_other_table(site, match, tokens):
    flooded, stop = open_match(site, tokens[2:], bots=1), Event()

    def flood(flooder):
        with suppress(ConnectionClosed):
            for _ in range(20_000):
                if not stop.is_set():
                    flooder.send({"do": "nothing"})

    flooder = Player(site, flooded, tokens[2], close_timeout=0, max_queue=16)
    thread = Thread(target=flood, args=[flooder])
    thread.start()
    while "too many messages" not in flooder.receive("refused")["reason"]:
        pass
    with seated(site, match, tokens[:2]) as players:
        assert play(players)["result"]
    stop.set()
    flooder.socket.socket.shutdown(socket.SHUT_RDWR)
    thread.join()


def test_a_client_that_stops_reading_holds_up_nobody_and_wakes_to_the_present(site, tokens):
    match = open_match(site, tokens)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", site.port))
    with Player(site, match, sock=narrow, max_queue=1) as asleep:
        with seated(site, match, tokens) as players:
            last = play(players)
        assert asleep.reach(last["seq"])["result"] == last["result"]


@pytest.mark.slow
def test_a_table_counts_as_attended_only_while_a_player_waits_at_it(site, tokens):
    attended, watched = [site.post("matches/", token).json()["id"] for token in tokens[:2]]
    code = "print(*(m.pk for m in Match.objects.all() if m.attended_at > m.turn_began_at))"
    with Player(site, attended, tokens[0]), Player(site, watched, tokens[0]):
        eventually(lambda: attended in site.shell(code))
        assert watched not in site.shell(code)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["kill", "terminate"])
def test_a_hard_bot_thinks_in_a_process_that_ends_with_the_server(new_site, way):
    site = new_site.start()
    tokens = site.make_users("Robin")
    with Player(site, open_match(site, tokens, bots=1, level="hard"), tokens[0]) as player:
        assert play([player])["result"]
    thinkers = psutil.Process(site.process.pid).children()
    assert thinkers
    getattr(site.process, way)()
    eventually(lambda: all(map(has_ended, thinkers)))
    assert way == "kill" or "leaked" not in site.output


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
