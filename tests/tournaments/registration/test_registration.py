"""The cap, the waiting list and check-in."""

import pytest

from fmsf_site.core.errors import Refusal
from tests.support.organizer_forms import entrants_of, send, settings_of, statuses
from tests.support.races import at_once
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament
from tournaments.services import advance
from tournaments.services.registration import register, withdraw

pytestmark = pytest.mark.usefixtures("in_2030")


def waiting(cup):
    return [name for name, status in statuses(cup).items() if status == "waiting"]


def here(cup):
    return [str(entrant) for entrant in cup.entrants.exclude(checked_in_at=None)]


def test_places_that_come_free_go_to_the_front_of_the_queue(organizer_client, own_cup, client_of):
    cup = own_cup(6, cap=2)
    first, *_, last = [entrant.user for entrant in cup.entrants.all()]
    assert "4th on the waiting list" in client_of(last).get(cup.get_absolute_url()).text
    withdraw(tournament_id=cup.pk, user_id=first.pk)
    register(tournament_id=cup.pk, user_id=first.pk)
    register(tournament_id=cup.pk, user_id=last.pk)
    assert waiting(cup) == ["fan4", "fan5", "fan6", "fan1"]
    for cap, left in [(4, ["fan6", "fan1"]), (2, ["fan6", "fan1"]), ("", [])]:
        send(organizer_client, settings_of(cup), cap=cap)
        assert waiting(cup) == left


def test_a_deleted_or_suspended_account_keeps_nobody_out(own_cup, make_user):
    cup = own_cup(3, cap=2)
    gone, suspended, _ = [entrant.user for entrant in cup.entrants.all()]
    gone.delete()
    suspended.is_active = False
    suspended.save()
    register(tournament_id=cup.pk, user_id=make_user().pk)
    assert waiting(cup) == []


@pytest.mark.django_db(transaction=True)
def test_of_many_who_want_the_last_place_one_gets_it(make_cup, make_user):
    cup, rivals = make_cup(1, started=False, cap=2), [make_user() for _ in range(6)]
    entries = at_once(*(lambda u=u: register(tournament_id=cup.pk, user_id=u.pk) for u in rivals))
    assert sorted(entry.status for entry in entries) == ["entered", *["waiting"] * 5]
    assert len(waiting(cup)) == 5


@pytest.mark.parametrize(("system", "most"), [("round-robin", 200), ("swiss", 4096)])
def test_there_is_a_limit_on_entrants(own_cup, user, system, most):
    cup = own_cup(system=system)
    Entrant.objects.bulk_create(Entrant(tournament=cup, name=str(n)) for n in range(most))
    with pytest.raises(Refusal, match=f"can have {most:,} entrants"):
        register(tournament_id=cup.pk, user_id=user.pk)


def test_online_check_in_is_a_button_from_its_opening_to_the_start(own_cup, client_of, clock):
    cup = own_cup(3, check_in_minutes=1)
    clients = [client_of(entrant.user) for entrant in cup.entrants.all()]
    page, path = cup.get_absolute_url(), cup.get_absolute_url() + "check-in/"
    clock.tick(-1)
    assert "not opened yet" in clients[0].post(path, follow=True).text
    clock.tick(1)
    assert f'action="{path}"' in clients[0].get(page).text
    for client in clients[:2]:
        assert "You are checked in" in client.post(path, follow=True).text
    clock.tick(60)
    advance.advance(tournament_id=cup.pk)
    assert "has closed" in clients[2].post(path, follow=True).text
    assert statuses(cup) == {"fan1": "entered", "fan2": "entered", "fan3": "absent"}


def test_on_paper_it_takes_the_sign_and_a_tap(
    organizer_client, own_cup, client, client_of, user, make_user
):
    cup, other = own_cup([user], check_in_minutes=5, online=False), own_cup(check_in_minutes=5)
    link, phone = (
        organizer_client.get(entrants_of(cup, "sign/?links=network")).context["link"],
        client_of(user),
    )
    for key in ["", "é", other.sign_key]:
        page = phone.post(f"{cup.get_absolute_url()}check-in/?key={key}", follow=True)
        assert "Scan the check-in sign" in page.text
    assert "Are you here" in phone.get(link).text
    assert f"key%3D{cup.sign_key}" in client.post(link).text  # Through signing up.
    assert here(cup) == []
    phone.post(link)
    client_of(make_user("Newcomer")).post(link)
    assert here(cup) == ["fan1", "Newcomer"]


def test_the_organizer_ticks_anybody_at_any_time(organizer_client, own_cup, clock):
    cup = own_cup(3, check_in_minutes=1)
    clock.tick(-3600)
    first = cup.entrants.first().pk
    steps = [(f"in {first}", 1), (f"in {first}", 1), ("everybody", 3), (f"out {first}", 2)]
    for deed, count in [*steps, ("in " + "9" * 30, 2), ("", 2)]:
        organizer_client.post(entrants_of(cup), {"do": deed})
        assert len(here(cup)) == count
    assert "2 checked in" in organizer_client.get(entrants_of(cup)).text


def test_the_api_registers_checks_in_and_withdraws(own_cup, api):
    cup = own_cup(2, cap=2, check_in_minutes=5, online=False)
    entry, check_in = (f"/api/v1/tournaments/{cup.slug}/{end}/" for end in ["entry", "check-in"])
    assert api.get(entry).status_code == 404
    assert api.put(entry, {"deck": "foil"}).status_code == 400
    assert api.put(entry).json().items() >= {"status": "waiting", "place_in_queue": 1}.items()
    assert api.post(check_in).json()["error"] == "needs-sign"
    version = Tournament.objects.get().version
    assert api.post(check_in, {"key": cup.sign_key}).json()["checked_in"]
    assert Tournament.objects.get().version > version
    assert (api.delete(entry).status_code, cup.entrants.count()) == (204, 2)


def test_a_player_registers_once_and_can_withdraw(client, user, make_cup):
    cup = make_cup(0, started=False)
    client.force_login(user)
    client.get(cup.get_absolute_url() + "register/")
    assert cup.entrants.count() == 0
    for action, entrants in [("register/", 1), ("register/", 1), ("withdraw/", 0)]:
        client.post(cup.get_absolute_url() + action)
        assert cup.entrants.count() == entrants
