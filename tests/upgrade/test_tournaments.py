"""Tournaments that were stored before the rules on attendance are corrected by an upgrade."""

import pytest

from tests.support.site import eventually

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

STORED = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

executor = MigrationExecutor(connection)
others = [node for node in executor.loader.graph.leaf_nodes() if node[0] != "tournaments"]
apps = executor.migrate([*others, ("tournaments", "0016_additions")]).apps
make = lambda model, **fields: apps.get_model(model).objects.create(**fields)

def event(slug, names, **fields):
    fields |= {"name": slug, "slug": slug, "starts_at": "2026-05-10T12:00Z"}
    cup = make("tournaments.Tournament", **fields)
    people = [make("tournaments.Entrant", tournament=cup, name=name) for name in names]
    return cup, people, [one.pk for one in people]

cup, people, ids = event("cup", ["Ada Quill", "Bo Reed", "Cy Lark"], status="finished")
nobody = {"seats": ids[1:], "ending": "double-forfeit"}
cup.record = {"system": "single", "entrants": ids, "rounds": [[nobody]]}
cup.save()
for one, place in zip(people, [1, 2, 2]):
    one.place = place
    one.save()
ada = people[0]
ada.user_id = make("accounts.User", username="Ada").pk
ada.save()
crown = make("binder.Character", name="Crown", slug="crown")
make("tournaments.Prize", tournament=cup, card_id=crown.pk, settled_version=cup.version)
copy = make("binder.Copy", owner_id=ada.user_id, character_id=crown.pk, occasion="cup")
given = {"card_id": crown.pk, "copy_id": copy.pk, "given_to_id": ada.user_id}
make("tournaments.Award", entrant_id=ada.pk, number=1, **given)

event("no-record", ["Fay", "Gus"], status="finished")

cup, people, ids = event("left", ["Di", "Ed"], status="finished")
forfeit = {"seats": ids, "winners": ids[:1], "ending": "forfeit"}
cup.record = {"system": "single", "entrants": ids, "rounds": [[forfeit]], "dropped": ids[1:]}
cup.save()
match = make("games.Match", id="m", game="fmsf", seat_count=2, status="over", seq=1, setup={})
make("games.Move", match=match, seq=0, record={"seat": 1, "do": "strike"})
table = make("tournaments.Table", tournament=cup, round=1, number=1, match=match, ending="forfeit")
for seat, one in enumerate(people):
    make("tournaments.Side", table=table, seat=seat, entrant=one, won=not seat)

cup, _, ids = event("late", "ABCDEF", status="running", system="swiss", cut="single", cut_size=8)
cup.record = {
    "system": "swiss", "planned_rounds": 2, "entrants": ids, "rounds": [], "cut": {"size": 4}
}
cup.save()
"""


def results(site, route):
    return site.get(f"/api/v1/tournaments/cup/{route}/").json()["results"]


def test_stored_events_lose_unearned_places_and_surnames_and_regain_their_cut(empty_site):
    empty_site.shell(STORED)
    site = empty_site.start()
    entrants = [(entrant["name"], entrant["place"]) for entrant in results(site, "entrants")]
    assert entrants == [("Ada", None), ("Bo R.", None), ("Cy L.", None)]
    eventually(lambda: site.shell("print(Award.objects.get().is_overturned)").strip() == "True")
    assert site.shell("print(Copy.objects.won().get().owner)").strip() == "Ada"
    had_moved = site.get("/api/v1/tournaments/left/entrants/").json()["results"]
    assert [entrant["place"] for entrant in had_moved] == [1, 2]
    assert site.get("/api/v1/tournaments/late/record/").json()["cut"]["size"] == 6
