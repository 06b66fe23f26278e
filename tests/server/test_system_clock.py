"""The system clock steps while the real server runs, as when a laptop finds a time server."""

import sys

import pytest

from tests.support.site import ROOT, eventually
from tests.support.sockets import Player, open_match, play, play_until_all_have_moved, seated

pytestmark = pytest.mark.slow

HOUR = 60 * 60


@pytest.fixture
def site(new_site):
    new_site.env |= {"PYTHONPATH": str(ROOT), "FMSF_BOT_PACE": "1"}
    command = [sys.executable, "-m", "tests.support.stepped_clock", "serve", "--port", "0"]
    return new_site.launch(*command).wait_until_ready()


def step(site, seconds):
    (draft := site.folder / "step.new").write_text(str(seconds))
    file = draft.rename(site.folder / "step")
    eventually(lambda: not file.exists())


def test_windows_bots_clocks_and_sweeps_go_on_after_a_step_back(site):
    tokens = site.make_users("Robin", "Marian")
    timed = open_match(site, tokens, clock=5)
    windowed = open_match(site, tokens, press_window=2)
    with_bots = open_match(site, tokens[:1], bots=2)
    with seated(site, windowed, tokens) as players, Player(site, with_bots, tokens[0]) as alone:
        with seated(site, timed, tokens) as others:
            play_until_all_have_moved(others)
        step(site, -HOUR)
        assert play(players, moves=1)["seq"] == 1
        assert play([alone], moves=3)["seq"] >= 3
        # Nobody has a socket on this one, so it takes Celery's beat and the sweep.
        result = eventually(lambda: site.get(f"/api/v1/matches/{timed}/").json()["result"])
        assert result["ending"] == "clock"


def test_a_step_forward_costs_nobody_their_time_or_their_match(site):
    tokens = site.make_users("Robin", "Marian")
    match = open_match(site, tokens, clock=60)
    with seated(site, match, tokens) as players:
        play_until_all_have_moved(players)
        version = players[0].view["version"]
        step(site, 48 * HOUR)
        view = players[0].until(lambda view: view["version"] > version)
        assert view["result"] is None
        assert play(players)["result"]["ending"] in ("points", "deck")
