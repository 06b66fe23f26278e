"""What the docs promise to other programs, tried on the real server."""

import json
import re
import subprocess
import sys

import pytest

from tests.support.schema_checks import assert_is, socket_message_types
from tests.support.site import PATIENCE, ROOT, Site
from tests.support.sockets import Player, open_match, play, seated

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site.fresh(tmp_path_factory.mktemp("site")) as site:
        yield site.start()


@pytest.fixture(scope="module")
def tokens(site):
    return site.make_users("Robin", "Marian")


@pytest.mark.parametrize("game", ["fmsf", "fencing"])
def test_the_example_plays_a_whole_match(site, tokens, game):
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples/play_a_match.py", site.url, tokens[0], game],
        env=site.env | {"no_proxy": "*"},
        text=True,
        timeout=3 * PATIENCE,
    )
    match_id = re.search(r"/matches/(\w+)/", printed)[1]
    view = site.get(f"/api/v1/matches/{match_id}/").json()
    assert (view["game"], view["phase"]) == (game, "over")
    assert view["result"]["ending"] in ("points", "deck", "time", "forfeit")
    assert re.search(rf"Robin (wins|loses) with {view['scores'][0]}\n", printed)


def any_move(view, dice):
    return dice.choice(view["moves"])


def test_the_sockets_messages_are_as_described(site, tokens):
    frames = []

    def tell(player, message, *, answer):
        assert_is("SocketFromClient", message)
        player.socket.send(json.dumps(message))
        player.receive(answer)

    for table in [{"characters": "starter", "clock": 600}, {"game": "fencing"}]:
        with seated(site, open_match(site, tokens, **table), tokens) as players:
            play(players, bot=any_move, moves=40)
            frames += players[0].frames

    with Player(site, open_match(site, tokens[:1], seats=3)) as spectator:
        tell(spectator, {"type": "say", "phrase": "hello"}, answer="hushed")
        tell(spectator, {"type": "ping"}, answer="pong")
        frames += spectator.frames

    lesson = site.post("lessons/", tokens[0]).json()["id"]
    with Player(site, lesson, tokens[0]) as learner:
        tell(learner, {"type": "say", "phrase": "hello"}, answer="said")
        tell(learner, {"type": "move", "seq": 99, "move": {"do": "deal"}}, answer="refused")
        frames += learner.frames

    with seated(site, open_match(site, tokens, press_window=10), tokens) as players:
        leader = next(p for p in players if p.view["seat"] in p.view["awaited"])
        tell(leader, {"type": "move", "seq": 0, "move": leader.view["moves"][0]}, answer="held")
        frames += leader.frames

    with seated(site, open_match(site, tokens), tokens) as players:
        [leader] = players[0].view["awaited"]
        players[1 - leader].socket.close()
        frames.append(players[leader].receive("time"))

    for frame in frames:
        assert_is("SocketFromServer", frame)
    assert {frame["type"] for frame in frames} == socket_message_types("SocketFromServer")


UNDER_ANOTHER_SERVER = """
import asyncio, json
from asgiref.testing import ApplicationCommunicator
from fmsf_site.asgi import application
from games.live.hub import hub

async def main():
    headers = [(b"authorization", b"Token " + token.encode())]
    scope = dict(type="websocket", path=f"/ws/matches/{match}/", headers=headers)
    socket = ApplicationCommunicator(application, scope)

    async def next_view():
        while (message := json.loads((await socket.receive_output(30))["text"]))["type"] != "view":
            pass
        return message

    await socket.send_input(dict(type="websocket.connect"))
    await socket.receive_output(30)
    view = await next_view()
    move = dict(type="move", seq=view["seq"], move=view["moves"][0])
    await socket.send_input(dict(type="websocket.receive", text=json.dumps(move)))
    while not view["seq"]:
        view = await next_view()
    await socket.send_input(dict(type="websocket.disconnect", code=1000))
    await socket.wait(30)
    print(view["seq"], hub.load().rooms)

asyncio.run(main())
"""


def test_a_match_is_played_under_any_asgi_server(new_site):
    site = new_site.start()
    tokens = site.make_users("Robin", "Marian")
    match = open_match(site, tokens)
    with Player(site, match) as spectator:
        token = tokens[spectator.view["awaited"][0]]
    said = site.shell(f"match, token = {match!r}, {token!r}" + UNDER_ANOTHER_SERVER)
    assert said.split() == ["1", "0"]
