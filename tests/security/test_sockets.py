"""Every socket, as everybody, on a real server. routes.txt says who gets through."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from fmsf_site.server import socket_auth
from tests.security.route_table import PEOPLE, SOCKETS
from tests.support.site import PATIENCE, ROOT

# The first lead falls by lot, and the fan has to have a move.
_BUILD = """
import json
from games.matches import positions
from tests.security import world
people = world.cast()
while True:
    duel = world.match_of(people["fan"], people["Marian"], private=True)
    if [seat.number for seat in positions.load(duel).awaited()] == [0]:
        break
sessions = {name: world.browser_of(user).session.session_key for name, user in people.items()}
print(json.dumps({"duel": duel, "sessions": sessions}))
"""


def test_every_socket_has_a_row():
    paths = [row.filled_in({"duel": "duel"}).address.lstrip("/") for row in SOCKETS]
    reached = {
        next(route for route in socket_auth.routes if route.pattern.match(path)) for path in paths
    }
    assert reached == set(socket_auth.routes), "Add the others to tests/security/routes.txt."


@pytest.mark.slow
def test_only_those_named_watch_and_move(new_site):
    # By this Python, since an installed server has none of the tests' packages.
    build = [sys.executable, ROOT / "manage.py", "shell", "--verbosity=0", "-c", _BUILD]
    things = json.loads(subprocess.check_output(build, env=new_site.env, timeout=PATIENCE))
    site = new_site.start()

    def open_as(person, row, origin=site.url):
        session = things["sessions"].get(person)
        cookie = {"Cookie": f"sessionid={session}"} if session else {}
        address = f"ws://127.0.0.1:{site.port}{row.address}"
        try:
            return opened.enter_context(
                connect(address, origin=origin, additional_headers=cookie, proxy=None)
            )
        except InvalidStatus as refusal:
            status = refusal.response.status_code
        assert status == 403
        return None

    for row in (row.filled_in(things) for row in SOCKETS):
        with ExitStack() as opened:
            assert not any(open_as(person, row, "http://elsewhere.test") for person in PEOPLE)
            lines = {person: line for person in PEOPLE if (line := open_as(person, row))}
            if row.verb == "WATCH":
                assert list(lines) == row.allowed, row
            else:
                _check_moves(lines, row)


def _check_moves(lines, row):
    views = {person: _next(line, "view") for person, line in lines.items()}
    assert [
        person for person, view in views.items() if view["hand"] or view["moves"]
    ] == row.allowed
    [player] = row.allowed
    move = json.dumps({"type": "move", "seq": 0, "move": views[player]["moves"][0]})
    for person in lines.keys() - {player}:
        lines[person].send(move)
        assert _next(lines[person], "view", "refused")["type"] == "refused", person
    lines[player].send(move)
    assert _next(lines[player], "view", "refused").get("seq") == 1


def _next(line, *kinds):
    while (message := json.loads(line.recv(PATIENCE)))["type"] not in kinds:
        pass
    return message
