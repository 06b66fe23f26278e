"""Fencing on real sockets, and under real Celery."""

import json
import re

import pytest

from games.bots import BOTS
from games.rules.records import replay
from games.rules.registry import ENGINES
from tests.support.fencing_bouts import STARTERS
from tests.support.site import eventually
from tests.support.sockets import Player, play, seated

pytestmark = pytest.mark.slow

ENGINE = ENGINES["fencing"]
BOT = BOTS["fencing"]["easy"]


def cards_named_in(frame, cards):
    """Leaves out the data behind a text, since Riposte's names Parry whoever holds one."""
    faces = {card: face["name"] for card, face in frame["faces"].items()}
    return set(re.findall(r'"([\w-]+)"', json.dumps({**frame, "faces": faces}))) & cards


def seen_by(seat, record):
    """After each number of moves, the cards that this seat has had any way of seeing."""
    state = ENGINE.start(record)
    seen = {card for cards in [*record["weapons"], *state.shown] for card in cards}
    for move in [*record["moves"], None]:
        position = ENGINE.reveal(state)
        seen |= {*position["director"], *([] if seat is None else position["hands"][seat])}
        yield set(seen)
        if move:
            state = ENGINE.apply(state, ENGINE.read_move(move))
            seen |= {move["card"]} if move["do"] == "play" else set()


def test_a_whole_bout_replays_and_no_frame_shows_a_hidden_card(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    match = site.post("matches/", tokens[0], game="fencing", deck=STARTERS[1]).json()["id"]
    site.post(f"matches/{match}/join/", tokens[1], deck=STARTERS[2]).raise_for_status()
    with seated(site, match, [*tokens, None]) as players:
        opener = players[players[0].view["awaited"][0]]
        opener.send({"do": "play", "card": "foil"})
        assert opener.receive("refused")["reason"]
        last = play(players, bot=BOT)

    record = site.get(f"/api/v1/matches/{match}/record/").json()
    outcome = replay(record)
    assert (outcome["scores"], outcome["winners"]) == (last["scores"], last["result"]["winners"])
    cards = {card for deck in [*record["decks"], record["directors"]] for card in deck}
    for player, seat in zip(players, [0, 1, None], strict=True):
        seen = list(seen_by(seat, record))
        views = [frame for frame in player.frames if frame["type"] == "view"]
        assert len(views) > len(record["moves"])
        for view in views:
            assert cards_named_in(view, cards) <= seen[view["seq"]]
            assert set(view["hand"]) <= cards_named_in(view, cards)


def test_a_bot_fences_a_whole_bout(new_site):
    site = new_site.start()
    [token] = site.make_users("Robin")
    match = site.post("matches/", token, game="fencing", bots=1).json()["id"]
    with Player(site, match, token) as robin:
        assert play([robin], bot=BOT)["result"]["ending"] in ("points", "time", "forfeit")


def test_celery_runs_a_fencing_bracket_to_its_end(new_site):
    site = new_site.start()
    names = ("Robin", "Marian", "Tuck")
    tokens = dict(zip(names, site.make_users(*names), strict=True))
    site.schedule_cup(*names, game="fencing")
    fenced = {}

    def fence_what_is_ready():
        page = site.get("/tournaments/cup/").text
        for first in set(re.findall(r"/matches/(\w+)/", page)) - set(fenced):
            match = first
            while match:
                view = site.get(f"/api/v1/matches/{match}/").json()
                fencers = [player["name"] for player in view["players"]]
                with seated(site, match, [tokens[name] for name in fencers]) as players:
                    result = play(players, bot=BOT)["result"]
                match = result["sudden_death"]
            fenced[first] = fencers[result["winners"][0]]
        return re.search(r"Champion</small> (\w+)", page)

    champion = eventually(fence_what_is_ready, seconds=180)[1]
    assert (len(fenced), list(fenced.values())[-1]) == (2, champion)
    eventually(lambda: all(name in site.get("/leaderboard/?game=fencing").text for name in names))
    assert champion not in site.get("/leaderboard/").text
