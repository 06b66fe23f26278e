"""An organizer manages their own tournaments, and sees nothing else."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver

from binder.models.batches import Code
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.demo.sample_data import load_demo
from tests.support.organizer_forms import ADMIN, entrants_of, logged, send, settings_of
from tournaments.models.tournaments import Tournament
from tournaments.services.permissions import may_run

pytestmark = pytest.mark.usefixtures("in_2030")

OPEN_TO_ORGANIZERS = {
    "admin/printing/address/",
    "admin/",
    "admin/login/",
    "admin/logout/",
    "admin/jsi18n/",
    "admin/password_change/",
    "admin/password_change/done/",
    *(f"admin/tournaments/tournament/{page}" for page in ["", "add/", "estimate/"]),
}


@pytest.fixture
def theirs(make_cup, make_organizer):
    cup = make_cup(2, started=False)
    cup.name = "Secret Cup"
    cup.save()
    cup.organizers.add(make_organizer("Rival"))
    cup.entrants.create(name="Walker", email="walker@example.org")
    return cup


def admin_routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from admin_routes(entry.url_patterns, route)
        elif route.startswith("admin/") and "(?P" not in route:
            yield route


def staff(make_user, *codenames):
    user = make_user(is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return user


def test_the_owner_gives_the_role_in_a_tap_and_takes_it_back(admin_client, client_of, user):
    page = f"/admin/accounts/user/{user.pk}/"
    assert "Make an organizer" in admin_client.get(page + "change/").text
    admin_client.post(page + "moderate/", {"do": "appoint"})
    assert "Set up a tournament" in client_of(user).get("/admin/").text
    assert "Stop being an organizer" in admin_client.get(page + "change/").text

    admin_client.post(page + "moderate/", {"do": "stand-down"})
    user.refresh_from_db()
    assert (user.is_staff, client_of(user).get(ADMIN).status_code) == (False, 302)
    assert logged().splitlines() == [
        "admin: fan1 is no longer an organizer",
        "admin: fan1 is an organizer",
    ]


def test_a_guest_is_not_made_one_and_other_staff_work_is_kept(admin_client, make_user):
    guest, clerk = make_guest(), staff(make_user, "view_code")
    for user, deed in [(guest, "appoint"), (clerk, "appoint"), (clerk, "stand-down")]:
        admin_client.post(f"/admin/accounts/user/{user.pk}/moderate/", {"do": deed})
        user.refresh_from_db()
    assert (guest.is_staff, clerk.is_staff) == (False, True)


@pytest.mark.slow
def test_every_other_route_of_the_admin_is_shut(organizer_client, own_cup, theirs):
    own_cup()
    before, routes = logged(), set(admin_routes()) - OPEN_TO_ORGANIZERS
    assert len(routes) > 80
    for route in routes:
        values = {"slug": theirs.slug, "entrant_id": theirs.entrants.last().pk}
        path = "/" + re.sub(
            r"<(?:\w+:)?(\w+)>", lambda m, v=values: str(v.get(m[1], theirs.pk)), route
        )
        for answer in (
            organizer_client.get(path),
            organizer_client.post(path, {"post": "yes", "do": "remove"}),
        ):
            leads_to = answer.headers.get("Location", "/admin/")
            assert answer.status_code in (302, 403, 404, 405), path
            assert leads_to in ("/admin/", path + "change/"), path
    assert (logged(), theirs.entrants.count()) == (before, 3)


def test_the_open_routes_show_nothing_of_anybody_elses(organizer_client, own_cup, theirs):
    mine = own_cup([theirs.entrants.first().user])
    User.objects.update(email="private@example.org")
    pages = ["/admin/", "/admin/tournaments/", ADMIN, ADMIN + "?q=cup", ADMIN + "add/"]
    pages += [settings_of(mine), f"{ADMIN}{mine.pk}/history/", f"{ADMIN}{mine.pk}/delete/"]
    pages += [entrants_of(mine), entrants_of(mine, f"{mine.entrants.get().pk}/")]
    for path in pages:
        page = organizer_client.get(path)
        assert page.status_code == 200, path
        assert not re.search("Secret|Rival|Walker|fan2|example.org", page.text), path
    (app,) = organizer_client.get("/admin/").context["app_list"]
    assert [model["model"] for model in app["models"]] == [Tournament]


def test_filters_actions_copies_and_ids_reach_nothing_of_anybody_elses(
    organizer_client, own_cup, theirs
):
    mine, walker = own_cup(), theirs.entrants.last()
    assert organizer_client.get(ADMIN + "?entrants__email__startswith=w").status_code == 400
    assert organizer_client.get(ADMIN + "?organizers__password__startswith=p").status_code == 400
    assert "Secret" not in organizer_client.get(f"{ADMIN}?id={theirs.pk}").text
    assert organizer_client.get(f"{ADMIN}add/?copy={theirs.pk}").status_code == 404
    assert organizer_client.get(entrants_of(mine, f"{walker.pk}/")).status_code == 404
    organizer_client.post(entrants_of(mine), {"do": f"in {walker.pk}"})
    for action in ["start_now", "delete_selected"]:
        organizer_client.post(
            ADMIN, {"action": action, "_selected_action": theirs.pk, "post": "yes"}
        )
    assert Tournament.objects.get(pk=theirs.pk).status == "registering"
    assert theirs.entrants.last().checked_in_at is None


def test_no_autocomplete_names_anything_of_anybody_elses(organizer_client, theirs):
    relations = [
        {"app_label": kind.app_label, "model_name": kind.model, "field_name": field.name}
        for kind in ContentType.objects.all()
        for field in kind.model_class()._meta.get_fields()
        if field.concrete and field.is_relation
    ]
    answers = [organizer_client.get("/admin/autocomplete/", relation) for relation in relations]
    assert {answer.status_code for answer in answers} <= {200, 403, 404}
    assert [found for a in answers if a.status_code == 200 for found in a.json()["results"]] == []


@pytest.mark.slow
def test_view_on_site_does_not_give_a_code_away(organizer_client, admin_client):
    code = load_demo()
    path = f"/admin/r/{ContentType.objects.get_for_model(Code).pk}/{code.pk}/"
    assert organizer_client.get(path).status_code == 404
    assert admin_client.get(path).url.endswith(code.get_absolute_url())


@pytest.mark.slow
def test_an_organizer_shares_a_tournament_only_with_organizers(
    organizer_client, own_cup, organizer, make_organizer, user
):
    cup, helper = own_cup(), make_organizer("Hal")
    for name in [user.username, "nobody"]:
        assert (
            f"No organizer is called {name}"
            in send(organizer_client, settings_of(cup), run_by=name).text
        )
    send(organizer_client, settings_of(cup), run_by=" hal, ")
    assert (may_run(helper, cup), may_run(organizer, cup)) == (True, True)
    send(organizer_client, settings_of(cup), run_by="Olive")
    assert not may_run(helper, cup)


def test_staff_keep_what_their_permissions_gave_them(client_of, make_user, theirs, make_cup):
    manager = client_of(staff(make_user, "add_tournament", "change_tournament", "change_table"))
    send(manager, settings_of(theirs), name="Renamed")
    assert Tournament.objects.get().name == "Renamed"
    table = make_cup(2).tables.get()
    manager.post(f"/admin/tournaments/table/{table.pk}/change/", {"winner": table.sides.last().pk})
    assert f"sent {table.sides.last()} through" in logged()
    assert manager.get(entrants_of(theirs)).status_code == 200

    onlooker = client_of(staff(make_user, "view_tournament", "view_entrant"))
    page = onlooker.get(settings_of(theirs)).text
    assert ("Walker" in page, "3 for a win" in page, "example.org" in page) == (True, True, False)
    assert onlooker.post(settings_of(theirs), {"name": "Mine"}).status_code == 403
    assert onlooker.get(entrants_of(theirs)).status_code == 403


def test_an_organizer_who_may_see_all_still_changes_only_their_own(
    organizer_client, organizer, theirs
):
    organizer.user_permissions.add(Permission.objects.get(codename="view_tournament"))
    assert organizer_client.get(settings_of(theirs)).status_code == 200
    assert organizer_client.post(settings_of(theirs), {"name": "Mine"}).status_code == 403
    for action in ["start_now", "delete_selected"]:
        organizer_client.post(
            ADMIN, {"action": action, "_selected_action": theirs.pk, "post": "yes"}
        )
    assert Tournament.objects.get().status == "registering"
