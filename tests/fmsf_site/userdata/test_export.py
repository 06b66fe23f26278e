import json

import pytest
from allauth.mfa.models import Authenticator

from binder.services import redemptions
from fmsf_site.accounts.models import User
from fmsf_site.userdata import export
from tests.support.guests import new_code, new_guest
from tests.support.leaderboard_checks import board
from tests.support.tables import Table
from tests.support.two_factor import KEY, with_two_steps
from tests.support.user_history import DESK_EMAIL, EMAIL, NAME, live_a_life

PAGE, API = "/accounts/data/", "/api/v1/account/data/"


def test_every_relation_to_a_user_is_exported_or_left_out_for_a_reason():
    relations = {
        f"{each.related_model.__name__}.{each.field.name}"
        for each in User._meta.get_fields(include_hidden=True)
        if each.auto_created and (each.one_to_many or each.one_to_one)
    }
    assert relations == export.COVERED | set(export.LEFT_OUT)


@pytest.mark.both_databases
@pytest.mark.slow
def test_it_holds_what_they_have_done_and_nothing_secret(make_user, api_as):
    life = live_a_life(make_user)
    hero, spare_codes = life.hero, with_two_steps(life.hero)
    life.cup.organizers.add(hero)
    board()
    answer = life.phone.post(PAGE)
    data = json.loads(answer.content)

    assert answer["Content-Disposition"] == 'attachment; filename="my-data.json"'
    assert "no-store" in answer["Cache-Control"]
    assert [title for title, part in data.items() if not part] == []
    assert api_as(hero).get(API).json().keys() == data.keys()
    assert (data["account"]["name"], data["account"]["email"]) == (NAME, EMAIL)
    assert data["account"]["former_names"] == ["émile xanadu"]
    assert [card["card"] for card in data["cards"]] == ["Herald", "Herald"]
    assert [(it["set"], it["reward"]) for it in data["finished_sets"]] == [("The Pair", None)]
    assert data["codes"][0]["code"] == life.code
    assert [(it["with"], it["status"]) for it in data["trades"]] == [
        ("Ann", "open"),
        ("Ann", "accepted"),
    ]
    assert data["matches"][0]["your_moves"] == [m for m in life.won.log if m.get("seat") == 0]
    assert DESK_EMAIL in {entry["email"] for entry in data["tournaments"]}
    assert [block["player"] for block in data["blocks"]] == ["Pest"]

    hero.refresh_from_db()
    secrets = [hero.password, hero.recovery_digest, hero.collector.share_key, life.token, KEY]
    secrets += [*hero.api_tokens.values_list("digest", flat=True), *spare_codes]
    secrets += [Authenticator.objects.get(type="recovery_codes").data["seed"]]
    of_others = [life.ann.email, "Grump", "personal"]
    assert [word for word in [*secrets, *of_others] if word in answer.text] == []


def test_an_unfinished_match_shows_no_card(user, make_user, api):
    table = Table.seating([user, make_user()])
    seat = table.view()["awaited"][0]
    table.send(table.view(seat)["moves"][0])
    answer = api.get(API)
    [match] = answer.json()["matches"]
    assert (match["id"], match["your_moves"], match["your_deck"]) == (table.id, None, None)
    assert [card for card in table.match.setup["deck"] if f'"{card}"' in answer.text] == []


def test_a_guest_can_download_too_but_not_without_end(db, settings):
    settings.FMSF_DOWNLOADS_AN_HOUR = 2
    guest, phone = new_guest()
    redemptions.redeem(user_id=guest.pk, typed=new_code())
    assert PAGE in phone.get("/accounts/").text
    assert phone.post(PAGE).json()["cards"][0]["card"] == "Duellist"
    assert phone.get(API).json()["account"]["is_guest"]
    assert (phone.post(PAGE).status_code, phone.get(API).status_code) == (429, 429)
