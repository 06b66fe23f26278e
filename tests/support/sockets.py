"""A scripted player on a real socket."""

import json
from contextlib import ExitStack, contextmanager
from random import Random

from websockets.sync.client import connect

from games.bots.fmsf.easy import choose_move
from tests.support.site import COMMAND, PATIENCE, Site


class Player:
    def __init__(self, site, match_id, token=None, first=("view",), **options):
        headers = {"Authorization": f"Token {token}"} if token else {}
        self.socket = connect(
            options.pop("url", f"ws://127.0.0.1:{site.port}/ws/matches/{match_id}/"),
            additional_headers=headers | options.pop("headers", {}),
            proxy=None,
            # With a full queue of unread frames, closing would wait ten seconds.
            max_queue=options.pop("max_queue", None),
            **options,
        ).__enter__()
        self.frames = []
        self.view = self.presence = None
        self.receive(*first)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def receive(self, *kinds):
        """The next message of one of these kinds."""
        while True:
            message = json.loads(self.socket.recv(PATIENCE))
            self.frames.append(message)
            if message["type"] == "view":
                self.view = message
            if message["type"] == "presence":
                self.presence = message
            if message["type"] in kinds:
                return message

    def until(self, condition):
        while not condition(self.view):
            self.receive("view")
        return self.view

    def until_present(self, connected, watching=0):
        wanted = {"type": "presence", "connected": connected, "watching": watching}
        while self.presence != wanted:
            self.receive("presence")

    def reach(self, seq):
        return self.until(lambda view: view["seq"] >= seq)

    def send(self, move, seq=None):
        seq = self.view["seq"] if seq is None else seq
        self.socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))

    def arm(self, move):
        self.socket.send(json.dumps({"type": "arm", "move": move}))

    def say(self, phrase):
        self.socket.send(json.dumps({"type": "say", "phrase": phrase}))

    def ping(self):
        """All that was on its way before this has arrived when it returns."""
        self.socket.send('{"type":"ping"}')
        self.receive("pong")

    def option(self, action):
        return next(move for move in self.view["moves"] if move["do"] == action)


def open_match(site, tokens, *, bots=0, press_window=0, **more):
    table = {"seats": len(tokens) + bots, "bots": bots, "press_window": press_window, **more}
    match = site.post("matches/", tokens[0], **table).json()["id"]
    for token in tokens[1:]:
        site.post(f"matches/{match}/join/", token).raise_for_status()
    return match


@contextmanager
def two_servers(first):
    with Site(first.folder, first.env) as second:
        servers = [site.launch(*COMMAND, "serve", "--port=0") for site in (first, second)]
        yield [server.wait_until_ready() for server in servers]


@contextmanager
def seated(site, match, tokens):
    """A socket for each token. `site` may be a list, with a server for each."""
    sites = site if isinstance(site, list) else [site] * len(tokens)
    with ExitStack() as stack:
        yield [stack.enter_context(Player(s, match, t)) for s, t in zip(sites, tokens, strict=True)]


@contextmanager
def with_presses(sites, tokens):
    """Two players who both hold a Press, at the start of a window. About one deal in three does."""
    for _ in range(100):
        with seated(sites, open_match(sites[0], tokens, press_window=6), tokens) as players:
            actions = [{move["do"] for move in player.view["moves"]} for player in players]
            if sorted(actions, key=len) == [{"press"}, {"press", "strike"}]:
                yield players
                return
    raise AssertionError("No deal gave both seats a Press.")


def play(players, *, moves=10_000, seed=0, bot=choose_move):
    """Play every seat as the bot would, to the end or for so many moves."""
    rng = Random(seed)
    for _ in range(moves):
        seq = max(player.view["seq"] for player in players)
        views = [player.reach(seq) for player in players]
        if any(view["phase"] == "over" for view in views):
            break
        mover = next((p for p in players if p.view["seat"] in p.view["awaited"]), None)
        if mover:
            mover.send(bot(mover.view, rng))
        (mover or players[0]).reach(seq + 1)
    seq = max(player.view["seq"] for player in players)
    for player in players:
        player.reach(seq)
    return players[0].view


def play_until_all_have_moved(players):
    """From then on, giving up or running out of time no longer calls the match off."""
    unmoved = {player.view["seat"] for player in players}
    while unmoved:
        unmoved -= {move.get("seat") for move in play(players, moves=1)["recent"]}
    return players[0].view
