"""Entrants whom an organizer adds, and how they claim their results."""

import io
import json
from pathlib import Path

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from binder.models.cards import Character
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal
from tests.support.leaderboard_checks import standings_of
from tests.support.organizer_forms import as_shown, entrants_of, logged, send, statuses
from tests.support.races import at_once
from tests.support.tournament_play import play_out, record_of
from tournaments.services import advance
from tournaments.services import claims as claim_services
from tournaments.services.ratings import rating_updates

pytestmark = pytest.mark.usefixtures("in_2030")

CASES = Path(__file__).parents[2] / "cases/entrants"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def preview(organizer_client, cup, pasted="", file=None):
    upload = {"file": SimpleUploadedFile("list", file)} if file else {}
    return organizer_client.post(entrants_of(cup, "import/"), {"pasted": pasted, **upload})


def confirm(organizer_client, cup, page, **ticks):
    sealed = {"sealed": as_shown(page)["sealed"]}
    return organizer_client.post(entrants_of(cup, "import/"), sealed | ticks, follow=True)


def act(organizer_client, entrant, deed, **fields):
    path = entrants_of(entrant.tournament, f"{entrant.pk}/")
    return organizer_client.post(path, {"do": deed, **fields}, follow=True)


def names(cup):
    return list(statuses(cup))


class TestLists:
    @pytest.mark.parametrize("file", EXPECTED)
    def test_a_file_is_previewed_and_then_added(self, organizer_client, own_cup, file):
        cup = own_cup()
        page = preview(organizer_client, cup, file=(CASES / file).read_bytes())
        assert names(cup) == []
        assert all(f"Row {skip.row}: " in page.text for skip in page.context["preview"].skipped)
        confirm(organizer_client, cup, page)
        added = [{"name": one.name, "email": one.email or None} for one in cup.entrants.all()]
        assert added == EXPECTED[file]

    def test_a_workbook_brings_clubs_and_links_no_account(
        self, organizer_client, own_cup, make_user
    ):
        make_user("Ann", email="family@example.org")
        book, file = openpyxl.Workbook(), io.BytesIO()
        book.active.append(["Name", "Email", "Club", "Status"])
        for name, status in [("Ann", ""), ("<b>Bo</b>", ""), ("Cy", "Cancelled"), ("Ann", "")]:
            book.active.append([name, "family@example.org", "Salle", status])
        book.save(file)
        page = preview(organizer_client, cup := own_cup(check_in_minutes=5), file=file.getvalue())
        assert all(words in page.text for words in ["Row 4: Cy", "Row 5: Ann", "&lt;b&gt;Bo"])
        confirm(organizer_client, cup, page, checked_in="on")
        assert list(
            cup.entrants.exclude(checked_in_at=None).values_list("name", "club", "user")
        ) == [
            ("Ann", "Salle", None),
            ("<b>Bo</b>", "Salle", None),
        ]
        assert "Olive: Cup: added Ann, <b>Bo</b>" in logged()

    def test_nobody_is_doubled_unless_their_row_is_ticked(self, organizer_client, own_cup):
        cup = own_cup(2, cap=2)
        page = preview(organizer_client, cup, "FAN1\nfan2\nAnn")
        assert ("2 on the list already" in page.text, "waiting list" in page.text) == (True, True)
        confirm(organizer_client, cup, page, double="2")
        assert "Nobody was added" in confirm(organizer_client, cup, page, double="2").text
        assert [(one.name, one.status) for one in cup.entrants.filter(user=None)] == [
            ("fan2", "waiting"),
            ("Ann", "waiting"),
        ]

    def test_it_is_all_or_nothing(self, organizer_client, own_cup):
        cup, other = own_cup(2), own_cup()
        page = preview(organizer_client, cup, "Ann\nBo")
        assert "not of this tournament" in confirm(organizer_client, other, page).text
        send(organizer_client, entrants_of(cup, "add/"), name="Bo")
        assert "Bo is on the list already" in confirm(organizer_client, cup, page).text
        page = preview(organizer_client, cup, "Cy")
        advance.start_now(tournament_id=cup.pk)
        assert "has closed" in confirm(organizer_client, cup, page).text
        assert names(cup) == ["fan1", "fan2", "Bo"]

    @pytest.mark.parametrize(
        ("pasted", "file", "reason"),
        [
            ("", None, "Paste a list or choose a file"),
            ("", b"%PDF-1.4", "cannot be read as a list"),
            ('Ann\n"Bo', None, "quote mark"),
            ("\n".join(f"N{n}" for n in range(201)), None, "can have 200 entrants"),
        ],
        ids=["nothing", "pdf", "quote", "too many"],
    )
    def test_a_bad_one_is_refused_and_kept(self, organizer_client, own_cup, pasted, file, reason):
        page = preview(organizer_client, own_cup(system="round-robin"), pasted, file)
        assert (reason in page.text, page.context["form"]["pasted"].value()) == (True, pasted)


class TestOneAtATime:
    def test_a_namesake_takes_a_second_tap(self, organizer_client, own_cup):
        path = entrants_of(cup := own_cup(check_in_minutes=5), "add/")
        send(organizer_client, path, name="Ann  Lee")
        warning = send(organizer_client, path, name="ann lee")
        assert ("tap Add again" in warning.text, names(cup)) == (True, ["Ann Lee"])
        organizer_client.post(path, as_shown(warning))
        assert cup.entrants.exclude(checked_in_at=None).count() == 2

    def test_after_the_start_they_enter_late_with_a_deck(self, organizer_client, own_cup):
        cup = own_cup(3, started=True, system="swiss", game="fencing", cap=2)
        send(organizer_client, entrants_of(cup, "add/"), name="Ann", with_byes="on")
        act(organizer_client, cup.entrants.get(status="waiting"), "enter-late")
        assert [one.pk for one in cup.entrants.exclude(kit={})] == list(record_of(cup).entrants)
        assert names(cup) == ["fan1", "fan2", "Ann", "fan3"]

    def test_too_late_leaves_no_trace(self, organizer_client, own_cup):
        cup = own_cup(4, started=True)
        page = send(organizer_client, entrants_of(cup, "add/"), name="Ann")
        assert ("too late" in page.text, as_shown(page)["name"]) == (True, "Ann")
        assert "drop fan1" in act(organizer_client, cup.entrants.first(), "remove").text
        assert (cup.entrants.count(), "Ann" in logged()) == (4, False)

    def test_seeds_paper_and_the_queue_are_the_organizers(self, organizer_client, own_cup):
        cup = own_cup(6, cap=3)
        first, second, third, *_, last = cup.entrants.all()
        act(organizer_client, first, "remove")
        act(organizer_client, last, "let-in")
        organizer_client.post(entrants_of(cup), {"do": "seeding", "seeding": "organizer"})
        act(organizer_client, last, "seed", rank=1)
        act(organizer_client, second, "seed", rank=99)
        act(organizer_client, third, "save", on_paper="on", club="Salle")
        advance.start_now(tournament_id=cup.pk)
        seeded = cup.entrants.exclude(seed=None)
        assert list(map(str, seeded)) == ["fan6", "fan3", "fan4", "fan2"]
        assert (seeded[1].club, seeded[1].sides.get().table.match) == ("Salle", None)


class TestClaims:
    @pytest.fixture
    def cup(self, own_cup):
        cup = own_cup(online=False)
        for name in ["Ann", "Bo"]:
            cup.entrants.create(name=name)
        advance.start_now(tournament_id=cup.pk)
        return cup

    @pytest.fixture
    def claims(self, cup):
        return claim_services.claims_for(list(cup.entrants.all()))

    def test_the_rating_and_the_prize_follow(self, organizer_client, cup, client, user):
        cup.prizes.create(card=Character.objects.create(name="Queen", slug="queen"))
        play_out(cup)
        rating_updates.refresh(game=cup.game)
        claim = organizer_client.get(entrants_of(cup, "claims/?links=none")).context["slips"][0][
            "claim"
        ]
        assert str(claim) in organizer_client.get(entrants_of(cup, f"{claim.entrant_id}/")).text
        assert "Ann" not in client.post(claim.get_absolute_url()).text
        client.force_login(user)
        assert "<b>Ann</b>" in client.get("/claim/", {"code": f" {claim} ".lower()}).text
        assert not user.entries.exists()
        for _ in range(2):
            client.post(claim.get_absolute_url())
        rating_updates.refresh(game=cup.game)
        assert (user.entries.get().place, user.copies.count()) == (1, 1)
        assert standings_of(cup.game).get().user == user

        act(organizer_client, claim.entrant, "take-back")
        assert "No entry has that code" in client.post(claim.get_absolute_url()).text
        assert (names(cup), user.copies.count()) == (["Ann", "Bo"], 0)

    def test_a_deleted_account_takes_its_name_and_code_along(
        self, cup, claims, client, user, make_user
    ):
        cup.entrants.update(email="private@example.org")
        entrant = claim_services.claim(user_id=user.pk, code=claims[0].code)
        user.delete()
        entrant.refresh_from_db()
        assert (str(entrant), entrant.email) == ("Former player", "")
        assert "Ann" not in client.get(f"/api/v1/tournaments/{cup.slug}/tables/").text
        with pytest.raises(Refusal, match="No entry has that code"):
            claim_services.claim(user_id=make_user().pk, code=claims[0].code)

    def test_one_entry_has_one_account_and_one_account_one_entry(
        self, claims, api, api_as, make_user
    ):
        def claim(client, claim):
            return client.post("/api/v1/claims/", {"code": claim.code}).json().get("error")

        assert claim(api_as(make_guest()), claims[0]) == "guest"
        assert [claim(api, each) for each in claims] == [None, "entered"]
        assert claim(api_as(make_user()), claims[0]) == "claimed"

    def test_somebody_who_began_on_paper_stays_there(self, claims, user):
        assert claim_services.claim(user_id=user.pk, code=claims[0].code).on_paper

    def test_guessing_is_limited(self, claims, client_of, api, user, settings):
        phone = client_of(user)
        for _ in range(settings.FMSF_MISSES_PER_ACCOUNT):
            assert "No entry has that code" in phone.get(f"/claim/{codes.new_code()}/").text
        assert api.post("/api/v1/claims/", {"code": claims[0].code}).status_code == 429
        assert not user.entries.exists()


@pytest.mark.django_db(transaction=True)
def test_of_many_who_claim_one_entry_at_once_one_gets_it(make_cup, make_user):
    (claim,) = claim_services.claims_for([make_cup(0, started=False).entrants.create(name="Ann")])
    users = [make_user() for _ in range(4)]
    outcomes = at_once(
        *(lambda u=u: claim_services.claim(user_id=u.pk, code=claim.code) for u in users)
    )
    assert [each.code for each in outcomes if isinstance(each, Refusal)] == ["claimed"] * 3
