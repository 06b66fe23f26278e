"""The server is killed without warning, and goes on from what it had stored."""

import pytest

from tests.support.site import eventually
from tests.support.sockets import open_match, play, play_until_all_have_moved, seated, with_presses

pytestmark = pytest.mark.both_databases

STORED = ["seq", "phase", "hand", "scores", "moves", "fight_stack"]


def test_every_move_that_was_shown_is_still_there(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian", "Tuck")
    match = open_match(site, tokens)
    with seated(site, match, tokens) as players:
        play(players, moves=7)
        site.kill()
    shown = [{key: player.view[key] for key in STORED} for player in players]
    with seated(site.start(), match, tokens) as players:
        assert [{key: player.view[key] for key in STORED} for player in players] == shown
        assert play(players)["result"]


@pytest.mark.slow
def test_the_sweep_plays_a_held_move_though_nobody_has_come_back(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    with with_presses([site, site], tokens) as (player, _):
        player.send(player.option("press"))
        player.receive("held")
        site.kill()
    assert site.shell(f"print(len(Match.objects.get(pk={player.view['id']!r}).held))") == "1\n"
    site.start()
    live = eventually(lambda: site.get(f"/api/v1/matches/{player.view['id']}/").json()["live"])
    assert (live["owner"], live["blocks_needed"]) == (0, 2)


@pytest.mark.slow
def test_a_result_whose_task_was_lost_still_reaches_the_bracket_and_the_leaderboard(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    match = site.schedule_cup("Robin", "Marian")
    with seated(site, match, tokens) as players:
        play_until_all_have_moved(players)
    site.kill()
    site.shell(
        "from tournaments.tasks import advance_tournament; advance_tournament.delay = id\n"
        "from games.matches.services.departures import leave\n"
        f"leave(match_id={match!r}, user_id=User.objects.get(username='Robin').pk)"
    )
    site.start()
    eventually(lambda: "Marian" in site.get("/leaderboard/").text)
    assert "Champion</small> Marian" in site.get("/tournaments/cup/").text
