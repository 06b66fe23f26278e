"""What the first release stored is whole after an upgrade."""

import pytest

from games.rules.fmsf.cards import cards_for
from tests.support.backups import lines_of, rows_of
from tests.support.site import Site, eventually
from tests.support.sockets import play, seated

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]

CODE = "JTWM-T524-3WYZ"

FIRST_RELEASE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

executor = MigrationExecutor(connection)
first = [(app, "0001_initial") for app in ["accounts", "binder", "games", "tournaments"]]
apps = executor.migrate(first).apps
make = lambda model, **fields: apps.get_model(model).objects.create(**fields)

card = make("binder.Character", name="Dame Dagger", slug="dagger", performer="The Troupe")
event = make("binder.Event", name="Party", slug="party", last_day="2999-01-01", time_zone="UTC")
batch = make("binder.Batch", event=event, uses=2)
batch.characters.add(card)
code = make("binder.Code", batch=batch, text="JTWMT5243WYZ")
fan = make("accounts.User", username="Robin", name_key="robin")
won = make("binder.Redemption", code=code, user=fan, redeemed_at="2026-05-10T12:00Z")
make("binder.Copy", owner=fan, character=card, redemption=won)
"""


MATCH_IN_PLAY = """
setup = {{"seats": 3, "first": 0, "deck": {deck}}}
long_ago = {{"created_at": "2026-05-10T12:00Z", "turn_began_at": "2026-05-10T12:00Z"}}
match = make(
    "games.Match", id="old", game="fmsf", seat_count=3, status="playing", setup=setup, seq=1,
    press_window=0, **long_ago,
)
make("games.Move", match=match, seq=0, record={move})
for number, (name, bot) in enumerate([("a", ""), ("b", ""), ("c", "easy")]):
    user = make("accounts.User", username=name, name_key=name)
    make("games.Seat", match=match, number=number, user=user, bot=bot)
"""


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    strike = {"seat": 0, "do": "strike", "card": "high/high", "line": "high", "target": 1}
    deck = sorted(cards_for(3), key=lambda card: card != strike["card"])
    with Site.fresh(tmp_path_factory.mktemp("site"), migrated=False) as site:
        site.shell(FIRST_RELEASE + MATCH_IN_PLAY.format(deck=deck, move=strike))
        site.run("migrate", FMSF_PUBLIC_URL="https://cards.example.org").check_returncode()
        yield site


def test_an_event_keeps_the_uid_that_its_calendars_subscribers_have(upgraded):
    show = "print(*Event.objects.values_list('calendar_uid', 'revision').get(slug='party'))"
    assert upgraded.shell(show) == "event-1@cards.example.org 1\n"


def test_an_older_account_is_found_by_its_look_alike(upgraded):
    copying = upgraded.run("shell", "-c", "User.objects.check_free('R0bin')")
    assert "looks too much like" in copying.stderr


def test_a_match_in_play_goes_on_and_its_idle_limit_starts_at_the_upgrade(upgraded):
    site = upgraded.start()
    with seated(
        site, "old", [site.manage("issue_token", name).strip() for name in "ab"]
    ) as players:
        # Time runs once the site hears from somebody else, as it does from this visitor.
        idle_left = eventually(lambda: site.get("/api/v1/matches/old/").json()["idle_left"])
        view = players[1].view
        assert (view["awaited"], view["may_abort"], idle_left > 100) == ([1], True, True)
        assert [player["departure"] for player in view["players"]] == [None, None, "resignation"]
        assert play(players)["result"]["ending"] in ("points", "deck")


BRACKET = """
cup = make(
    "tournaments.Tournament", name="Cup: old", slug="cup", starts_at="2026-05-10T12:00Z",
    status="running", press_window=0,
)
users = [make("accounts.User", username=name, name_key=name) for name in "abcde"]
seeds = [
    make("tournaments.Entrant", tournament=cup, user=u, seed=n + 1) for n, u in enumerate(users)
]
for round, number, title, pair, ending in [
    (1, 2, "Quarter-finals", seeds[3:], "played"), (2, 1, "Semi-finals", seeds[::4], "forfeit"),
    (2, 2, "Semi-finals", seeds[1:3], ""),
]:
    match = make(
        "games.Match", id=f"m{{round}}{{number}}", game="fmsf", seat_count=2, needs_winner=True,
        status="over" if ending else "playing", occasion=f"Cup: old: {{title}}", press_window=0,
        setup={{"seats": 2, "first": 0, "deck": {deck}}}, winners=[1] if ending else [],
    )
    table = make(
        "tournaments.Table", tournament=cup, round=round, number=number, match=match, ending=ending,
        finished_at="2026-05-10T13:00Z" if ending else None,
    )
    for seat, entrant in enumerate(pair):
        make("games.Seat", match=match, number=seat, user=entrant.user)
        fate = dict(score=5 * seat if ending == "played" else None, won=bool(ending and seat))
        make("tournaments.Side", table=table, seat=seat, entrant=entrant, **fate)
"""


def test_a_bracket_that_was_under_way_runs_to_its_end(empty_site):
    empty_site.shell(FIRST_RELEASE + BRACKET.format(deck=cards_for(2)))
    site = empty_site.start()
    b, e = [site.manage("issue_token", name).strip() for name in "be"]
    site.post("matches/m22/leave/", b).raise_for_status()
    final = eventually(
        lambda: site.shell(
            "print(*Match.objects.filter(status='playing').values_list('pk', flat=True))"
        ).strip()
    )
    site.post(f"matches/{final}/leave/", e).raise_for_status()
    places = "print(*Entrant.objects.order_by('seed').values_list('place', flat=True))"
    eventually(lambda: site.shell(places) == "None 3 1 4 2\n")
    titles = site.shell(
        "from tournaments.models.tables import Table; print([t.title for t in Table.objects.all()])"
    )
    assert titles == "['Quarter-finals', 'Semi-finals', 'Semi-finals', 'Final']\n"


def test_cards_codes_and_their_uses_are_carried_over(empty_site):
    empty_site.shell(FIRST_RELEASE)
    site = empty_site.start()
    robin = site.manage("issue_token", "Robin").strip()

    def results(path):
        answer = site.get(f"/api/v1/{path}", headers={"Authorization": f"Token {robin}"})
        return answer.json()["results"]

    [copy] = results("binder/copies/")
    assert (copy["card"], copy["source"], copy["won_on"]) == ("dagger", "code", "2026-05-10")
    assert copy["gained_at"].startswith("2026-05-10")
    assert results("events/") == []
    assert len(results("cards/?set=starter")) == 16
    assert site.shell("print(*Performer.objects.all())") == "The Troupe\n"

    answers = [
        site.post("redemptions/", fan, code=CODE) for fan in [robin, *site.make_users("a", "b")]
    ]
    assert [answer.status_code for answer in answers] == [200, 201, 409]
    assert answers[0].json()["performer"] == "The Troupe"

    backups = list((site.folder / "data" / "backups").glob("*"))
    if "DATABASE_URL" in site.env:
        assert backups == []
    else:
        [backup] = backups
        assert f"Backed up to {backup} before migrating." in site.output
        assert ["binder", "0002_collections"] not in lines_of(backup)[0]["migrations"]
        assert [row["text"] for row in rows_of(backup, "binder.code")] == ["JTWMT5243WYZ"]
