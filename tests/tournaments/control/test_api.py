import pytest

from tests.support import tournament_play


@pytest.fixture
def cup(make_event):
    return make_event(4, system="swiss", planned_rounds=2)


@pytest.fixture
def post(api_as, cup, owner):
    def send(route, body=None, user=owner):
        return api_as(user).post(f"/api/v1/tournaments/{cup.slug}/{route}/", body or {})

    return send


@pytest.fixture
def control(api_as, cup, owner):
    return lambda: api_as(owner).get(f"/api/v1/tournaments/{cup.slug}/control/").json()


def test_an_organizer_enters_corrects_and_undoes_results(cup, post, control):
    for table in control()["tables"]:
        first, second = table["entrants"]
        result = {"winners": [first], "scores": {first: 5, second: 1}}
        assert post(f"tables/{table['id']}/result", result).status_code == 204
    assert post("go-ahead", {"step": control()["step"]}).status_code == 204
    assert post("go-ahead", {"step": "round-2"}).json()["error"] == "done"

    route, correction = f"tables/{table['id']}/correct", {"winners": [second]}
    preview = post(route, correction).json()
    assert (preview["done"], control()["corrections"]) == (False, [])
    assert post(route, {**correction, "seal": "old"}).json()["error"] == "changed"
    assert post(route, {**correction, "seal": preview["seal"]}).json()["done"]

    route = f"corrections/{control()['corrections'][0]['id']}/undo"
    post(route, {"seal": post(route).json()["seal"]})
    assert cup.tables.get(pk=table["id"]).sides.get(won=True).entrant_id == first


def test_an_organizer_changes_the_field_and_the_tables(cup, post, control):
    one, other = (entrant.pk for entrant in cup.entrants.all()[:2])
    for route, body in [
        (f"players/{one}/swap", {"other": other}),
        ("pair-again", {}),
        *((f"players/{one}/{deed}", {}) for deed in ["drop", "bring-back", "disqualify"]),
    ]:
        assert post(route, {**body, "seal": post(route, body).json()["seal"]}).json()["done"]
    post("pause", {"paused": True})
    post(f"tables/{control()['tables'][0]['id']}/move", {"online": True})
    assert control()["paused"]
    assert control()["tables"][0]["match"]


def test_players_report_confirm_dispute_and_leave(api_as, cup, post, control):
    agreed, disputed = tournament_play.open_tables(cup)
    for table in (agreed, disputed):
        winner, loser = tournament_play.players_at(table)
        post(f"tables/{table.pk}/report", {"winners": [winner.pk]}, winner.user)
    post(f"tables/{disputed.pk}/dispute", user=loser.user)
    loser = tournament_play.players_at(agreed)[1]
    read = api_as(loser.user).get(f"/api/v1/tournaments/{cup.slug}/tables/{agreed.pk}/report/")
    post(f"tables/{agreed.pk}/confirm", {"seal": read.json()["reports"][0]["seal"]}, loser.user)
    assert [(table["id"], table["disputed"]) for table in control()["tables"]] == [
        (disputed.pk, True)
    ]
    assert post("leave", user=loser.user).status_code == 204
    assert tournament_play.record_of(cup).dropped == (loser.pk,)


@pytest.mark.parametrize("route", ["start", "pause", "pair-again", "tables/1/result"])
def test_a_player_cannot_run_the_tournament(cup, post, route):
    assert post(route, user=cup.entrants.first().user).status_code == 403


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"winners": [0]},
        {"winners": "x"},
        {"scores": {"x": 1}},
        {"ending": "bye"},
        {"ending": 3},
    ],
)
def test_a_bad_result_is_refused(cup, post, body):
    table = tournament_play.open_tables(cup)[0]
    assert post(f"tables/{table.pk}/result", body).status_code == 400
    assert table in tournament_play.open_tables(cup)
