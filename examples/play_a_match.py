"""Plays a whole match against a bot, by picking any legal move.

pip install websockets
python play_a_match.py http://localhost:8000 TOKEN [fmsf|fencing]
"""

import json
import random
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def open_table(site: str, login: dict[str, str], game: str) -> str:
    table = json.dumps({"game": game, "bots": 1, "press_window": 0}).encode()
    headers = login | {"Content-Type": "application/json"}
    with urlopen(Request(f"{site}/api/v1/matches/", table, headers)) as answer:
        return str(json.load(answer)["id"])


def play(site: str, login: dict[str, str], match_id: str) -> Any:
    """Returns the last view."""
    address = f"{site.replace('http', 'ws', 1)}/ws/matches/{match_id}/"
    with connect(address, additional_headers=login) as socket:
        while True:
            message = json.loads(socket.recv())
            # A move is refused when another came first. A newer view is then on its way.
            if message["type"] != "view":
                continue
            if message["phase"] == "over":
                return message
            if message["moves"]:
                move = random.choice(message["moves"])
                socket.send(json.dumps({"type": "move", "seq": message["seq"], "move": move}))


def main(site: str, token: str, game: str = "fmsf") -> None:
    site, login = site.rstrip("/"), {"Authorization": f"Token {token}"}
    match_id = open_table(site, login, game)
    print(f"Watch at {site}/matches/{match_id}/")
    view = play(site, login, match_id)
    for seat, player in enumerate(view["players"]):
        outcome = "wins" if seat in view["result"]["winners"] else "loses"
        print(f"{player['name']} {outcome} with {view['scores'][seat]}")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
