"""Results stored before the rules of rated play give the boards and profiles that those give."""

import json

import httpx
import pytest

from tests.support.site import eventually

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

STORED = """
import json
from datetime import UTC, datetime, timedelta
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

before = [("games", "0010_room_to_move"), ("tournaments", "0016_additions")]
before.append(("accounts", "0004_token_names"))
executor = MigrationExecutor(connection)
executor.migrate(before)
apps = executor.loader.project_state(before).apps
make = lambda model, **fields: apps.get_model(model).objects.create(**fields)
users = {name: make("accounts.User", username=name, name_key=name) for name in "abcdefgh"}
board = make("tournaments.Leaderboard", game="fmsf", is_stale=False)
farmed = {"rank": 1, "rating": 2169, "played": 9, "won": 9}
make("tournaments.Standing", leaderboard=board, user=users["a"], **farmed)

def played(names, day=0, *, moved=(0, 1), ending="points", winners=(0,), **table):
    at = datetime(2026, 5, 1, tzinfo=UTC) + timedelta(days=day)
    match = make(
        "games.Match", seat_count=2, status="over", ended_at=at, ending=ending,
        winners=list(winners), scores=[0, 0], **{"game": "fmsf", "rated": True} | table,
    )
    for seq, seat in enumerate(moved):
        make("games.Move", match=match, seq=seq, record={"seat": seat, "do": "yield"})
    for number, name in enumerate(names):
        seat = {"user": users[name], "is_totalled": True, "listed_at": at}
        make("games.Seat", match=match, number=number, **seat)
        audience = users[name] if match.private else None
        total = {"player": users[name], "audience": audience, "is_overall": True, "last_at": at}
        make("games.RunningTotal", game="fmsf", won=1, **total)
    return match

for ending in ("resignation", "clock", "idle"):
    played("ab", ending=ending, moved=[])
    played("ab", ending=ending, moved=[0], rated=False)
    played("ba", ending=ending, moved=[1], winners=[1])
played("ab", ending="resignation", moved=[1])

for day in (0, 1, 2, 3, 6.9, 7, 7.5):
    played("cd", day)
played("cd", 5, game="fencing")
played("cd", 4.1, settles=played("cd", 4, winners=[0, 1]))

played("ef", private=True)
played("ef", private=True, rated=False)

played("gh", ending="resignation", moved=[], settles=played("gh", winners=[0, 1]))
played("gh", ending="resignation", moved=[], rated=False, occasion="A cup")
print(json.dumps({name: user.pk for name, user in users.items()}))
"""


def test_an_upgrade_takes_back_what_was_not_earned(empty_site):
    ids = json.loads(empty_site.shell(STORED))
    site = empty_site.start()

    def get(path):
        return httpx.get(f"{site.url}/api/v1/{path}").raise_for_status().json()

    def board():
        return {line["name"]: line for line in get("leaderboards/fmsf/")["results"]}

    eventually(lambda: len(board()) == len(ids))
    rated = {
        name: (line["won"], line["played"], line["provisional"]) for name, line in board().items()
    }
    assert [rated[name] for name in "aceg"] == [
        (1, 1, True),
        (4, 4, True),
        (1, 1, True),
        (1, 1, True),
    ]
    assert site.shell("print(Match.objects.get(game='fencing').is_repeat)").strip() == "True"
    listed = {name: get(f"players/{ids[name]}/")["totals"]["fmsf"]["played"] for name in "abefg"}
    assert listed == {"a": 1, "b": 1, "e": 1, "f": 1, "g": 3}
    assert len(get(f"players/{ids['a']}/matches/")["results"]) == 1
