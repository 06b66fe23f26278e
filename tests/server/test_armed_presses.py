"""Arming a Press, over real sockets."""

import json

import pytest

from tests.support import stacked_decks
from tests.support.site import Site, eventually
from tests.support.sockets import Player, open_match, seated, two_servers

SETUP = stacked_decks.setup(
    "high/side low/low side/side side/side wild",
    "press-high press-low low/high side/low diagonal/low",
)
STRIKE = {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1}
PRESS = {"seat": 1, "do": "press", "card": "press-high", "target": 0}
OTHER_PRESS = PRESS | {"card": "press-low"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site.fresh(tmp_path_factory.mktemp("site")) as site:
        yield site.start()


def stacked_match(site, *, press_window):
    """A match in which seat 0 leads and seat 1 holds two Presses, and its tokens."""
    printed = site.shell(
        "import json; from fmsf_site.accounts.services.tokens import issue_token\n"
        "from games.matches.services.start import start_match\n"
        "users = [User.objects.create_user(f'Fan{User.objects.count()}') for _ in range(2)]\n"
        f"table = dict(game='fmsf', press_window={press_window}, stacked={SETUP!r})\n"
        "match = start_match(players=[Seat(user=user) for user in users], **table)\n"
        "print(json.dumps([match.pk, [issue_token(user=user) for user in users]]))"
    )
    return json.loads(printed)


def test_a_run_of_arms_is_cut_short_so_that_it_cannot_crowd_out_a_rival(site):
    with seated(site, *stacked_match(site, press_window=1)) as (_, presser):
        for number in range(40):
            presser.arm(PRESS if number % 2 else OTHER_PRESS)
        assert "too many messages" in presser.receive("refused")["reason"]


def arm(player, move):
    player.arm(move)
    return player.receive("view", "refused")


def played(view):
    return [{key: move[key] for key in move if key != "seq"} for move in view["recent"]]


def check_that_only_its_seat_hears_of_a_press(sites):
    match, (robins, marians) = stacked_match(sites[0], press_window=0.05)
    with (
        seated(sites, match, [robins, marians]) as (robin, marian),
        Player(sites[0], match, marians) as other_tab,
        Player(sites[1], match) as spectator,
    ):
        before, others = marian.view, [robin, spectator]
        for other in others:
            other.until_present([0, 1], watching=1)
            other.frames.clear()

        for press in (OTHER_PRESS, None, PRESS):
            view = arm(marian, press)
            assert (view["armed"], view["seq"], view["version"]) == (press, 0, before["version"])
            other_tab.until(lambda view, press=press: view["armed"] == press)

        for other in others:
            other.ping()
            assert other.frames == [{"type": "pong"}]
        with Player(sites[0], match, robins) as reloaded:
            assert (reloaded.view["armed"], reloaded.view["version"]) == (None, before["version"])

        robin.send(STRIKE)
        assert played(marian.reach(2)) == [STRIKE, PRESS]
        assert marian.view["armed"] is None
        for other in others:
            other.reach(2)
            views = [frame for frame in other.frames if frame["type"] == "view"]
            assert all(view["armed"] is None for view in views)
            assert len({view["seq"] for view in views}) == len(views)


def test_only_its_seat_hears_of_an_armed_press(site):
    check_that_only_its_seat_hears_of_a_press([site, site])


def test_only_its_seat_hears_of_an_armed_press_on_two_servers(shared_services):
    with two_servers(shared_services) as sites:
        check_that_only_its_seat_hears_of_a_press(sites)


@pytest.mark.slow
def test_an_armed_press_outlasts_a_restart_and_goes_off_with_its_socket_closed(site):
    match, (robins, marians) = stacked_match(site, press_window=0)
    with Player(site, match, marians) as marian:
        arm(marian, PRESS)
    site.kill()
    site.start()
    with Player(site, match, marians) as marian:
        assert marian.view["armed"] == PRESS

    with Player(site, match, robins) as robin:
        robin.until_present([0])
        robin.send(STRIKE)
        assert played(robin.reach(2)) == [STRIKE, PRESS]


@pytest.mark.slow
def test_a_press_can_be_taken_back_inside_its_window(site):
    match, tokens = stacked_match(site, press_window=2)
    with seated(site, match, tokens) as (robin, marian):
        arm(marian, PRESS)
        robin.send(STRIKE)
        assert marian.reach(1)["armed"] == PRESS
        assert arm(marian, None)["window_left"] > 0

        eventually(lambda: site.get(f"/api/v1/matches/{match}/").json()["window_left"] == 0)
        marian.send(yielding := marian.option("yield"))
        assert robin.reach(2)["recent"][1].items() >= yielding.items()


def test_a_press_that_cannot_be_armed_is_refused_and_changes_nothing(site):
    match, tokens = stacked_match(site, press_window=0)
    with seated(site, match, tokens) as (robin, marian), Player(site, match) as spectator:
        arm(marian, PRESS)
        for player, move, reason in [
            (spectator, PRESS, "no seat"),
            (robin, PRESS, "your own seat"),
            (robin, STRIKE, "only a Press"),
            (marian, PRESS | {"card": "press-side"}, "from your hand"),
            (marian, PRESS | {"target": 1}, "another player"),
            (marian, "press-high", "move"),
        ]:
            assert reason in arm(player, move)["reason"]
        with Player(site, match, tokens[1]) as reloaded:
            assert reloaded.view["armed"] == PRESS

    with Player(site, open_match(site, tokens, game="fencing"), tokens[1]) as fencer:
        assert arm(fencer, PRESS)["reason"] == "This game has no Presses."
