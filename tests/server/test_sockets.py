"""The live socket, on one server that these tests share."""

import json
import re
from functools import partial

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.rules.fmsf.cards import COPIES
from games.rules.records import replay
from games.rules.registry import ENGINES
from tests.support.races import at_once
from tests.support.site import PASSWORD, Site
from tests.support.sockets import Player, open_match, play, seated, with_presses

pytestmark = pytest.mark.both_databases


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site.fresh(tmp_path_factory.mktemp("site")) as site:
        site.env["FMSF_PUBLIC_URL"] = "https://cards.example.org"
        yield site.start_on_free_port()


@pytest.fixture(scope="module")
def tokens(site):
    return site.make_users(*[f"player{number}" for number in range(8)])


@pytest.fixture
def leader(site, tokens):
    with seated(site, open_match(site, tokens[:2]), tokens[:2]) as players:
        yield players[players[0].view["awaited"][0]]


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_a_whole_match_shows_each_socket_only_what_its_seat_may_see(site, tokens, seats):
    match = open_match(site, tokens[:seats])
    with seated(site, match, [*tokens[:seats], None]) as everybody:
        last = play(everybody)
    record = site.get(f"/api/v1/matches/{match}/record/").json()
    assert replay(record)["winners"] == last["result"]["winners"]

    engine = ENGINES["fmsf"]
    states = [engine.start(record)]
    for move in record["moves"]:
        states.append(engine.apply(states[-1], engine.read_move(move)))
    for seat, player in zip([*range(seats), None], everybody, strict=True):
        for frame in player.frames:
            if frame["type"] != "view":
                assert cards_in(frame) == set()
                continue
            hand = [] if seat is None else list(states[frame["seq"]].hands[seat])
            assert (frame["seat"], frame["hand"]) == (seat, hand)
            face_up = [m for m in record["moves"][: frame["seq"]] if "target" in m]
            allowed = cards_in([hand, face_up]) | {"grapple"}  # It is also a move's name.
            assert cards_in(frame) <= allowed


def cards_in(data):
    return set(re.findall(r'"([^"]*)"', json.dumps(data))) & set(COPIES)


def test_one_player_alone_finishes_against_bots(site, tokens):
    match = open_match(site, tokens[:1], bots=3)
    with Player(site, match, tokens[0]) as player:
        assert play([player])["result"]["ending"] in ("points", "deck")


def test_a_waiting_player_sees_the_match_start(site, tokens):
    match = site.post("matches/", tokens[0]).json()["id"]
    with Player(site, match, tokens[0]) as host, Player(site, match, tokens[1]) as guest:
        assert (host.view["phase"], host.view["seat"], guest.view["seat"]) == ("waiting", 0, None)
        host.send({"do": "yield"})
        assert "every seat is taken" in host.receive("refused")["reason"]
        site.post(f"matches/{match}/join/", tokens[1])
        assert len(host.receive("view")["hand"]) == len(guest.receive("view")["hand"]) == 5


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        ("", "not JSON"),
        ("{oops", "not JSON"),
        ("[" * 3000, "not JSON"),
        (b"\x00\x01", "text frames"),
        ("[]", '"type"'),
        ('{"type":"chat"}', '"type"'),
        ('{"type":"say","phrase":"You fight like a cow"}', '"phrase"'),
        ('{"type":"say","phrase":["hello"]}', '"phrase"'),
        ('{"type":"move","seq":0}', '"move"'),
        ('{"type":"move","seq":"0","move":{}}', '"seq"'),
        ('{"type":"move","seq":false,"move":{}}', '"seq"'),
        ('{"type":"move","seq":NaN,"move":{}}', '"seq"'),
        ('{"type":"move","seq":7,"move":{"do":"yield"}}', "has not reached"),
        ('{"type":"move","seq":0,"move":{"do":"\\ud800"}}', '"do"'),
        ('{"type":"move","seq":0,"move":{"do":"yield"}}', "no strike to answer"),
        ('{"type":"move","seq":0,"move":{"do":"deal","cards":[]}}', "Only the server"),
        ("x" * 5000, "too large"),
        ("x" * 2_000_000, "too large"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_frame_is_refused_and_the_socket_goes_on_working(leader, frame, reason):
    leader.socket.send(frame)
    assert reason in leader.receive("refused")["reason"]
    leader.send(leader.view["moves"][0])
    assert leader.receive("view")["seq"] == 1


def test_a_frame_beyond_all_reason_closes_only_its_own_socket(site, leader):
    with Player(site, leader.view["id"]) as flooder, pytest.raises(ConnectionClosed):
        flooder.send({"padding": "x" * 5_000_000}) or flooder.receive("refused")
    leader.send(leader.view["moves"][0])
    assert leader.receive("view")["seq"] == 1


def test_a_double_click_is_played_once(leader):
    move = leader.view["moves"][0]
    leader.send(move, seq=0)
    leader.send(move, seq=0)
    assert "moved on" in leader.receive("refused")["reason"]
    assert leader.reach(1)["seq"] == 1


def test_a_ping_is_answered(leader):
    leader.socket.send('{"type":"ping"}')
    assert leader.receive("pong") == {"type": "pong"}


@pytest.mark.slow
def test_a_press_in_the_window_beats_a_faster_strike(site, tokens):
    with with_presses([site, site], tokens[:2]) as players:
        leader = players[players[0].view["awaited"][0]]
        other = players[1 - leader.view["seat"]]
        leader.send(strike := leader.option("strike"))
        leader.receive("held")
        other.send(other.option("press"))
        assert "A Press came first" in leader.receive("refused")["reason"]
        assert leader.view["live"]["owner"] == other.view["seat"]
        assert strike["card"] in leader.view["hand"]


class TestWhoMayConnect:
    @pytest.fixture(scope="class")
    @classmethod
    def login(cls, site):
        """The headers of a signed-in browser, and a match in which it has seat 0."""
        csrf = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
        form = {"username": "browser", "password1": PASSWORD}
        answer = httpx.post(
            f"{site.url}/accounts/signup/", data=form, headers=csrf, trust_env=False
        )
        session = re.search(r"sessionid=\w+", answer.headers["set-cookie"])[0]
        token = site.manage("issue_token", "browser").strip()
        return {"Cookie": session}, site.post("matches/", token).json()["id"]

    @pytest.mark.parametrize("origin", ["{own}", "https://cards.example.org"])
    def test_a_login_counts_from_the_sites_own_origin(self, site, login, origin):
        headers, match = login
        with Player(site, match, headers=headers, origin=origin.format(own=site.url)) as player:
            assert player.view["seat"] == 0

    @pytest.mark.parametrize(
        "origin",
        [
            None,
            "null",
            "https://elsewhere.example",
            "http://127.0.0.1:1",
            "http://cards.example.org",
        ],
    )
    def test_and_from_no_other(self, site, login, origin):
        headers, match = login
        with pytest.raises(InvalidStatus, match="403"):
            Player(site, match, headers=headers, origin=origin)

    def test_a_wrong_token_or_match_is_turned_away(self, site, login, tokens):
        for match, token in [(login[1], "wrong"), ("nosuchid", tokens[0]), ("A-B", tokens[0])]:
            with pytest.raises(InvalidStatus, match="403"):
                Player(site, match, token)


def test_the_same_move_from_two_tabs_and_again_after_a_reconnect_is_played_once(
    site, tokens, leader
):
    match, token, move = leader.view["id"], tokens[leader.view["seat"]], leader.view["moves"][0]
    with Player(site, match, token) as other_tab:
        for tab in (leader, other_tab):
            tab.send(move, seq=0)
        for tab in (leader, other_tab):
            tab.ping()
    assert [f["type"] for f in leader.frames + other_tab.frames].count("refused") == 1
    with Player(site, match, token) as reconnected:
        reconnected.send(move, seq=0)
        assert "moved on" in reconnected.receive("refused")["reason"]
        assert reconnected.view["seq"] == 1


def test_of_two_who_take_the_last_seat_at_once_one_sits_and_the_other_is_told(site, tokens):
    for _ in range(5):
        match = site.post("matches/", tokens[0]).json()["id"]
        joins = [partial(site.post, f"matches/{match}/join/", token) for token in tokens[1:3]]
        sat, told = sorted(at_once(*joins), key=lambda answer: answer.status_code)
        assert (sat.json(), told.json()["error"]) == ({"seat": 1}, "full")


SWAP_HIDDEN_CARDS = """
match = Match.objects.get(pk="{match}")
if "deck" in match.setup:
    hidden = [(match.setup["deck"], [n for n in range(54) if n // 5 != match.setup["first"]])]
else:  # The bottom cards have been shown, to decide who begins.
    mine, theirs = match.setup["decks"]
    hidden = [(mine, range(8, len(mine) - 12)), (theirs, range(len(theirs) - 12))]
for deck, places in hidden:
    for place, card in zip(places, [deck[n] for n in reversed(places)]):
        deck[place] = card
match.save()
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", ["fmsf", "fencing"])
def test_no_page_or_answer_about_a_running_match_changes_with_its_hidden_cards(site, tokens, game):
    """Not even by way of a hash or a count: the secret set-up is swapped for another."""
    match = open_match(site, tokens[:2], game=game)
    pages = [f"/matches/{match}/{page}" for page in ("", "characters/", "replay/")]
    routes = [f"/api/v1/matches/{match}/{route}" for route in ("", "record/", "replay/")]

    def read_all():
        answers = [site.get(path) for path in [*pages, *routes]]
        seated = site.get(routes[0], headers={"Authorization": f"Token {tokens[0]}"})
        texts = [answer.text for answer in [*answers, seated]]
        timing = r'"idle_left":([\d.]+|null),|"paused":\[\d?\],'  # The restart stops the time.
        return [re.sub(timing + r'|value="\w{64}"', "", text) for text in texts]

    before = read_all()
    assert json.loads(before[-1])["hand"]
    site.shell(SWAP_HIDDEN_CARDS.format(match=match))
    site.kill()  # It has the old state in its cache.
    site.start()
    assert read_all() == before
