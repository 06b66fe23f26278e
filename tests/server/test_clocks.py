"""Clocks and idle limits, kept by the real server."""

import time

import pytest

from games.matches.clocks import LAG_ALLOWANCE
from tests.support.site import eventually
from tests.support.sockets import Player, open_match, play, play_until_all_have_moved, seated

pytestmark = pytest.mark.slow

CLOCK = 5


def awaited(players):
    return players[players[0].view["awaited"][0]]


@pytest.mark.both_databases
def test_nobody_loses_on_time_for_an_outage_longer_than_their_clock(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    match = open_match(site, tokens, clock=CLOCK, increment=2)
    with seated(site, match, tokens) as players:
        play(players, moves=1)
        site.kill()
    time.sleep(CLOCK + 1)
    with seated(site.start(), match, tokens) as players:
        assert players[0].view["result"] is None
        play(players, moves=1)
        with site.frozen():  # As when a laptop's lid is closed.
            time.sleep(CLOCK + 4)
        assert play(players)["result"]["ending"] in ("points", "deck")


@pytest.mark.both_databases
def test_a_move_and_the_clocks_end_that_arrive_together_end_a_match_at_most_once(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    tables = []
    for early in (0.1, 0.03, 0.01, 0.003, 0, -0.01, -0.1):
        match = open_match(site, tokens, clock=CLOCK)
        players = [Player(site, match, token) for token in tokens]
        play(players, moves=1)
        mover = awaited(players)
        left = mover.view["clock"]["left"][mover.view["seat"]] + LAG_ALLOWANCE.total_seconds()
        tables.append((time.monotonic() + left - early, mover, players))
    for at, mover, _ in sorted(tables, key=lambda table: table[0]):
        time.sleep(max(at - time.monotonic(), 0))
        mover.send(mover.option("yield"))

    for _, mover, players in tables:
        last = mover.until(lambda view: view["result"])
        mover.ping()
        was_refused = any(frame["type"] == "refused" for frame in mover.frames)
        assert (last["seq"], was_refused) in [(1, True), (2, False)]
        # Having yielded, the same seat has to discard, with next to no time.
        assert (last["result"]["ending"], last["result"]["winners"]) == (
            ("aborted", []) if was_refused else ("clock", [1 - last["seat"]])
        )
        assert sum(bool(frame.get("result")) for frame in mover.frames) == 1
        for player in players:
            player.socket.close()


def test_a_table_with_no_clock_goes_on_or_ends_when_somebody_walks_away(new_site):
    new_site.env["FMSF_IDLE_LIMIT"] = "6"
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian", "Tuck")

    duel = open_match(site, tokens[:2])
    with seated(site, duel, tokens[:2]) as players:
        play_until_all_have_moved(players)
        absent = awaited(players).view["seat"]

    match = open_match(site, tokens)
    with seated(site, match, tokens) as players:
        play(players, moves=1)
        awaited(players).send(awaited(players).option("yield"))
        [seat] = [move["seat"] for move in players[0].reach(2)["recent"] if move["do"] == "yield"]
        idler = players[seat]
        [other] = [players[each] for each in players[0].view["awaited"] if each != seat]
        other.reach(2)
        other.send(other.option("discard"))
        assert idler.reach(4)["players"][seat]["departure"] == "idle"
        site.post(f"matches/{match}/come-back/", tokens[seat]).raise_for_status()
        assert len(idler.until(lambda view: view["seat"] == seat)["hand"]) == 5

    # Nobody has a socket on the duel, so this is the sweep's work.
    result = eventually(lambda: site.get(f"/api/v1/matches/{duel}/").json()["result"])
    assert (result["ending"], result["winners"]) == ("idle", [1 - absent])


def test_a_phone_that_sleeps_has_not_left_and_wakes_to_the_present_position(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    match = open_match(site, tokens)
    with seated(site, match, tokens) as players:
        leader = awaited(players)
        seat = 1 - leader.view["seat"]
        players[seat].socket.close()
        leader.until_present([1 - seat])
        leader.send(leader.view["moves"][0])
        live = leader.reach(1)["live"]
        with Player(site, match, tokens[seat]) as woken:
            assert (woken.view["seat"], woken.view["live"]) == (seat, live)
            assert woken.option("yield")
