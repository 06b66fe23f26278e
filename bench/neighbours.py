"""How long a move takes to show at one table, while others think or flood."""

import json
import logging
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from itertools import islice
from random import Random
from statistics import median, quantiles
from threading import Thread

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from bench.figures import Figure
from bench.site import manage, running_site
from games.bots.fmsf.easy import choose_move
from games.rules.protocol import Json

MOVES = 300
PAUSE = 0.05
BOT_TABLES = 20
FLOOD = 200_000
SIGN_IN = (
    "from fmsf_site.accounts.services.tokens import issue_token\n"
    "print(*(issue_token(user=User.objects.create_user(name)) for name in 'abc'))"
)


class Client:
    def __init__(self, port: int, token: str) -> None:
        self.address, self.headers = f"127.0.0.1:{port}", {"Authorization": f"Token {token}"}

    def post(self, path: str, **body: object) -> httpx.Response:
        url = f"http://{self.address}/api/v1/matches/{path}"
        return httpx.post(url, json=body, headers=self.headers, trust_env=False).raise_for_status()

    def watch(self, match: str) -> ClientConnection:
        url = f"ws://{self.address}/ws/matches/{match}/"
        return connect(url, additional_headers=self.headers, proxy=None, max_queue=None)


def measure() -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as folder, running_site(folder) as (_server, port):
        tokens = manage(folder, "shell", "--verbosity=0", "-c", SIGN_IN)
        *players, neighbour = [Client(port, token) for token in tokens]
        neighbours: dict[str, AbstractContextManager[None]] = {
            "alone": nullcontext(),
            "beside a flood": _flood(neighbour),
            f"beside {BOT_TABLES} of hard bots": _bot_tables(neighbour),
        }
        for name, load in neighbours.items():
            with load:
                waits = list(islice(move_waits(players), MOVES))
            figures.append(Figure(f"Move to view, {name}", "ms", [median(waits)]))
            figures.append(Figure("  95th percentile", "ms", [quantiles(waits, n=20)[-1]]))
    return figures


def move_waits(players: list[Client]) -> Iterator[float]:
    """Play match after match, and yield the milliseconds from each move to both views."""
    chance = Random(0)
    while True:
        match = players[0].post("", press_window=0).json()["id"]
        players[1].post(f"{match}/join/")
        with players[0].watch(match) as first, players[1].watch(match) as second:
            lines = [first, second]
            views = [_view(line, 0) for line in lines]
            while not views[0]["result"]:
                time.sleep(PAUSE)
                seat, seq = views[0]["awaited"][0], views[0]["seq"]
                move = {"type": "move", "seq": seq, "move": choose_move(views[seat], chance)}
                began = time.perf_counter()
                lines[seat].send(json.dumps(move))
                views = [_view(line, seq + 1) for line in lines]
                yield (time.perf_counter() - began) * 1000


def _view(line: ClientConnection, seq: int) -> Json:
    while True:
        message: Json = json.loads(line.recv(30))
        if message["type"] == "view" and message["seq"] >= seq:
            return message


@contextmanager
def _bot_tables(host: Client) -> Iterator[None]:
    with ExitStack() as tables:
        for _ in range(BOT_TABLES):
            match = host.post("", seats=8, bots=7, level="hard").json()["id"]
            Thread(target=_keep_playing, args=[tables.enter_context(host.watch(match))]).start()
        yield


def _keep_playing(line: ClientConnection) -> None:
    """Play the one person at a table of bots, until the socket is closed."""
    chance, answered = Random(0), -1
    with suppress(ConnectionClosed):
        for view in map(json.loads, line):
            if (
                view["type"] == "view"
                and view["seat"] in view["awaited"]
                and view["seq"] > answered
            ):
                answered = view["seq"]
                line.send(
                    json.dumps({"type": "move", "seq": answered, "move": choose_move(view, chance)})
                )


@contextmanager
def _flood(flooder: Client) -> Iterator[None]:
    """Send illegal moves, each of which needs the match's lock to be refused."""
    line = flooder.watch(flooder.post("", bots=1).json()["id"])
    frame = json.dumps({"type": "move", "seq": 0, "move": {"do": "nothing"}})

    def flood() -> None:
        with suppress(ConnectionClosed):
            for _ in range(FLOOD):
                line.send(frame)

    thread = Thread(target=flood)
    thread.start()
    try:
        yield
    finally:
        # A closing frame would queue behind the flood, and the client objects to being cut off.
        logging.getLogger("websockets.client").disabled = True
        line.socket.shutdown(socket.SHUT_RDWR)
        thread.join()
