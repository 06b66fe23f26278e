"""Who sees entrants' names, and in what form."""

import json

import pytest
from django.test import Client

from binder.models.cards import Character
from tests.security.route_table import REQUESTS
from tests.support import tournament_play
from tests.support.organizer_forms import as_shown
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, permissions, reports

CHILDREN = [
    "Ada Quillfeather",
    "Ada Quarrington",
    "Bo Thistlewood",
    "Marchbanks, Cy",
    "Di Oakeshott",
]
SURNAMES = ["quillfeather", "quarrington", "thistlewood", "marchbanks", "oakeshott"]


@pytest.fixture
def browser_of():
    def sign_in(user):
        (client := Client()).force_login(user)
        return client

    return sign_in


@pytest.fixture
def organizer_of(make_user, browser_of):
    def appoint(cup):
        user = make_user()
        permissions.appoint(user_id=user.pk, player_id=user.pk)
        cup.organizers.add(user)
        return browser_of(user)

    return appoint


def ways_out(cup):
    """Each address in the list of routes that a fan may read, for this cup, with its variants."""
    page, entrant = cup.get_absolute_url(), cup.entrants.filter(user=None).first()
    listed = [row.address for row in REQUESTS if row.verb == "GET" and "fan" in row.allowed]
    addresses = {
        address.replace("/cup/", f"/{cup.slug}/").replace("/soon/", f"/{cup.slug}/")
        for address in listed
        if "tournament" in address or "table" in address or "leaderboard" in address
    }
    tables = cup.tables.filter(ending="", sides__entrant__user__isnull=False)
    addresses = {
        address.replace("$table", str(table))
        for address in addresses
        for table in tables.values_list("pk", flat=True) or [0]
    }
    tabs = ["bracket", "pools", "tables", "standings", "players"]
    sheets = ["pairings", "slips", "pools", "bracket", "standings"]
    return [
        "/",
        "/play/",
        *sorted(address for address in addresses if "$" not in address),
        *(f"{page}?tab={tab}" for tab in tabs),
        *(f"{page}print/{sheet}/" for sheet in sheets),
        *(f"{page}{more}" for more in ["export/tables/", "?showing=x", "screen/?showing=x"]),
        f"{page}?player={entrant.pk}",
        f"{page}?tab=players&q=ada",
    ]


def leaks(client, cup, words):
    texts = {address: client.get(address).content.decode().lower() for address in ways_out(cup)}
    return [(address, word) for address, text in texts.items() for word in words if word in text]


def names_in_api(client, cup):
    answer = client.get(f"/api/v1/tournaments/{cup.slug}/entrants/").json()
    return [entrant["name"] for entrant in answer["results"]]


@pytest.mark.slow
@pytest.mark.parametrize("set_up", tournament_play.SET_UPS)
def test_no_public_route_gives_a_surname(make_paper_cup, client, user, browser_of, set_up):
    cup = make_paper_cup(CHILDREN, users=[user], started=False, **tournament_play.SET_UPS[set_up])
    cup.prizes.create(card=Character.objects.create(name="Crown", slug="crown"), to_place=None)
    entrant = browser_of(user)
    assert leaks(entrant, cup, SURNAMES) == []

    advance.start_now(tournament_id=cup.pk)
    while not (table := cup.tables.filter(ending="", sides__entrant__user=user).first()):
        tournament_play.favourite_wins(tournament_play.open_tables(cup)[0])
    rival = table.sides.filter(entrant__user=None).first().entrant_id
    assert f"{cup.get_absolute_url()}tables/{table.pk}/report/" in ways_out(cup)
    reports.report(tournament_id=cup.pk, table_id=table.pk, user_id=user.pk, winners=[rival])
    assert leaks(entrant, cup, SURNAMES) == []

    tournament_play.play_out(
        cup, lambda table: tournament_play.enter_win(table, tournament_play.players_at(table)[-1])
    )
    assert cup.entrants.filter(place=1, user=None).exists()
    assert leaks(client, cup, SURNAMES) == []
    assert len(leaks(client, cup, ["bo t."])) > 10
    stored = str([*cup.tables.values("title", "reason"), Tournament.objects.get().record])
    assert not [name for name in SURNAMES if name in stored.lower()]


def test_a_match_beside_paper_tables_gives_no_surname(make_cup, make_user, client):
    cup = make_cup([make_user(), make_user()], started=False)
    cup.entrants.create(name="Bo Thistlewood")
    cup.entrants.create(name="Di Oakeshott")
    advance.start_now(tournament_id=cup.pk)
    for table in tournament_play.open_tables(cup):
        tournament_play.favourite_wins(table)
    [final] = tournament_play.open_tables(cup)
    assert "Bo T." in client.get(f"/api/v1/tournaments/{cup.slug}/tables/").text
    match, player = final.match_id, tournament_play.players_at(final)[0].user_id
    addresses = [f"/matches/{match}/", f"/api/v1/matches/{match}/", f"/players/{player}/"]
    tournament_play.favourite_wins(final)
    for address in [*addresses, f"/matches/{match}/replay/", f"/api/v1/matches/{match}/record/"]:
        answer = client.get(address)
        assert answer.status_code == 200, address
        assert not [name for name in SURNAMES if name in answer.text.lower()], address


def test_a_search_does_not_confirm_a_surname(make_paper_cup, client):
    page = make_paper_cup(CHILDREN).get_absolute_url()
    assert "Nobody here has that name" in client.get(f"{page}?tab=players&q=thistle").text
    assert "<h2>Bo T.</h2>" in client.get(f"{page}?tab=players&q=bo+t").text


@pytest.mark.slow
@pytest.mark.parametrize("status", ["registering", "called-off"])
def test_before_the_start_only_organizers_and_entrants_see_who_has_entered(
    make_paper_cup, client, make_user, browser_of, organizer_of, status
):
    robin = make_user("Robinetta")
    cup = make_paper_cup(["Zenobia Quill", "Xerxes"], users=[robin], started=False)
    cup.entrants.filter(name="Xerxes").update(status="waiting", club="Yeomanry")
    type(cup).objects.update(status=status)
    other_organizer = organizer_of(make_paper_cup(0, started=False))
    for outsider in (client, browser_of(make_user()), other_organizer):
        assert leaks(outsider, cup, ["robinetta", "zenobia", "xerxes", "yeomanry"]) == []
    assert "2 players" in client.get(cup.get_absolute_url()).text

    for insider, name in [(browser_of(robin), "Zenobia Q."), (organizer_of(cup), "Zenobia Quill")]:
        assert names_in_api(insider, cup) == ["Robinetta", name, "Xerxes"]
        assert name in insider.get(cup.get_absolute_url()).text
        assert "Zenobia Q." in insider.get(f"{cup.get_absolute_url()}screen/").text


def test_organizers_see_full_names_but_for_what_they_put_on_show(
    make_paper_cup, client, organizer_of
):
    cup = make_paper_cup(CHILDREN, system="swiss")
    organizer_client, page = organizer_of(cup), cup.get_absolute_url()
    own = [f"/admin/control/{cup.slug}/players/", f"/admin/entrants/{cup.slug}/"]
    files = [f"{page}export/{form}/" for form in ("csv", "tables", "record")]
    for address in [*own, *files, page, f"/api/v1/tournaments/{cup.slug}/standings/"]:
        assert "Bo Thistlewood" in organizer_client.get(address).text, address
        assert "Thistlewood" not in client.get(address).text, address
    for address in [f"{page}screen/", f"{page}print/pairings/"]:
        assert "Thistlewood" not in organizer_client.get(address).text


def test_the_organizer_can_choose_full_names_at_any_time(make_paper_cup, client, organizer_of):
    cup = tournament_play.play_out(make_paper_cup(CHILDREN))
    organizer_client, settings = (
        organizer_of(cup),
        f"/admin/tournaments/tournament/{cup.pk}/change/",
    )
    showing = client.get(cup.get_absolute_url()).context["fingerprint"]
    organizer_client.post(
        settings, as_shown(organizer_client.get(settings)) | {"full_names": "True"}
    )
    assert names_in_api(client, cup) == CHILDREN
    assert "Ada Quillfeather" in client.get(cup.get_absolute_url(), {"showing": showing}).text
    assert "Won by Ada Quillfeather" in client.get("/tournaments/").text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["Ada Quill", "Bo", "Mary Ann de la Cruz"], ["Ada Q.", "Bo", "Mary C."]),
        (["Quill, Ada", "THORN Bo", "CY LARK"], ["Ada Q.", "Bo T.", "CY L."]),
        (["Al Reed Jr.", "Bo Reed, III", "Dr. Cy Reed"], ["Al R.", "Bo R.", "Dr. Cy R."]),
        (["Al Reed (age 9)", "Bo Reed, 9", "Cy Reed 2"], ["Al R.", "Bo R.", "Cy R. 2"]),
        (["J.R. Quill", "Reed, J.R.", '"Red" Thorn'], ["J.R. Q.", "J.R. R.", "Red T."]),
        (["garcia lopez, ada", "Bo Reed, age 9"], ["ada L.", "Bo R."]),
        (["ada.quill@example.org", "Bo_Reed", "Cy R."], ["ada Q.", "Bo R.", "Cy R."]),
        (["Zoe\u0308 E\u0301tang", "आशा शर्मा", "王小明"], ["Zoë É.", "आशा श.", "王."]),
        (["Ada Smith", "Ada Stone", "Ada Reed"], ["Ada Sm.", "Ada St.", "Ada R."]),
        (["Ada Li", "ada lo"], ["Ada L. (1)", "ada L. (2)"]),
        (["Ada Quill", "Ada Quill", "Ada Quinn"], ["Ada Q. (1)", "Ada Q. (2)", "Ada Q. (3)"]),
        (["...", "(Ada Quill)", "🗡️"], ["...", "Ada Q.", "🗡️"]),
    ],
)
def test_a_typed_name_is_shortened_and_told_apart(make_paper_cup, client, typed, shown):
    cup = make_paper_cup(typed)
    assert names_in_api(client, cup) == shown
    assert (
        json.loads(client.get(f"{cup.get_absolute_url()}export/record/").text)["entrants"] == shown
    )


class TestNamesakes:
    @pytest.mark.parametrize("name", ["Ada Quill", " ada  QUILL", "\u0410da Quill", "robin"])
    def test_nobody_can_be_renamed_to_anothers_name(
        self, make_paper_cup, make_user, organizer_of, name
    ):
        cup = make_paper_cup(["Ada Quill", "Bo Reed"], users=[make_user("Robin")], started=False)
        bo = cup.entrants.get(name="Bo Reed")
        fields = {"do": "save", "name": name, "club": "Salle"}
        page = organizer_of(cup).post(f"/admin/entrants/{cup.slug}/{bo.pk}/", fields)
        assert "is on the list already" in page.text
        assert (as_shown(page)["club"], cup.entrants.get(pk=bo.pk).name) == ("Salle", "Bo Reed")

    def test_a_name_can_be_respelt_and_a_namesake_edited(self, make_paper_cup, organizer_of):
        cup = make_paper_cup(["ada quill", "Sam", "Sam"], started=False)
        organizer_client, (ada, sam, _) = organizer_of(cup), cup.entrants.all()
        for entrant, name in [(ada, "Ada Quill"), (sam, "Sam")]:
            fields = {"do": "save", "name": name, "club": "Salle"}
            organizer_client.post(f"/admin/entrants/{cup.slug}/{entrant.pk}/", fields)
        assert [one.name for one in cup.entrants.filter(club="Salle")] == ["Ada Quill", "Sam"]

    def test_an_account_that_takes_a_walk_ups_name_is_told_apart(
        self, make_paper_cup, user, client
    ):
        cup = make_paper_cup(["Wat"], users=[user])
        user.username = "wat"
        user.save()
        assert names_in_api(client, cup) == ["wat", "Wat (1)"]

    def test_the_organizer_can_tell_two_of_one_name_apart(self, make_paper_cup, organizer_of):
        cup = make_paper_cup(["Sam Reed", "Sam Reed"])
        organizer_client, control = organizer_of(cup), f"/admin/control/{cup.slug}/"
        for address in [control, f"{control}tables/{cup.tables.get().pk}/"]:
            assert all(f"Sam Reed ({n})" in organizer_client.get(address).text for n in (1, 2))
        assert "In public: Sam R. (2)" in organizer_client.get(f"/admin/entrants/{cup.slug}/").text
