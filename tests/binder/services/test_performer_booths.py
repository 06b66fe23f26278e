"""A performer's one booth link, through a season."""

from datetime import date
from functools import partial

import pytest
from django.test import Client

from binder.models.batches import Batch, Code
from binder.models.collections import Copy
from binder.models.log import Deed
from binder.models.performers import Performer
from binder.models.sets import CardSet
from binder.services import performer_booths
from binder.services.redemptions import redeem
from fmsf_site.core.errors import Refusal
from tests.support.races import at_once
from tests.support.seasons import SATURDAY, card_of, utc, weekend


@pytest.fixture
def red(db, clock):
    clock.now = utc(3, 20)
    card_of("Red", "captain", rarity="Common"), card_of("Blue", "duchess")
    weekend("oak", 0, performers=["Red", "Blue"]), weekend("elm", 2, performers=["Red"])
    weekend("ash", 1, performers=["Blue"])
    return Performer.objects.get(name="Red")


def shown(performer, **query):
    return Client().get(f"/booth/{performer.booth_key}/codes.json", query).json()


def scan(performer, user):
    return redeem(user_id=user.pk, typed=shown(performer)["codes"][0]["text"])


def given(performer):
    batch = Batch.objects.get(pk=shown(performer)["batch"])
    return [card.slug for card in batch.characters.all()]


def test_it_follows_the_calendar_in_the_events_zone(red, clock):
    said = []
    for clock.now in [utc(3, 6, 59), utc(3, 7), utc(5, 6, 59), utc(5, 7), utc(17, 7), utc(19, 7)]:
        answer = shown(red)
        said.append(answer.get("event") or answer["detail"])
    assert said == [
        "No event today. The next is Oak, on Saturday, May 3.",
        "Oak",
        "Oak",
        "No event today. The next is Elm, on Saturday, May 17.",
        "Elm",
        "No event today, and none is planned. This link will work for the next one.",
    ]


def test_a_fan_gets_one_card_from_each_performer_at_each_event(red, user, clock):
    card_of("Red", "smith")
    news = [scan(red, user).is_new, scan(Performer.objects.get(name="Blue"), user).is_new]
    for clock.now in [utc(4, 20), utc(17, 20)]:
        news.append(scan(red, user).is_new)
    assert news == [True, True, False, True]
    assert sorted(Copy.objects.values_list("character__performer", flat=True)) == [
        "Blue",
        "Red",
        "Red",
    ]


def test_rare_and_reward_cards_are_given_only_if_the_owner_chooses(red, admin_client):
    assert given(red) == ["captain"]
    rare = card_of("Red", "king", rarity="Foil")
    CardSet.objects.create(name="Set", slug="set", reward=card_of("Red", "golden"))
    card_of("Red", "smith")
    assert given(red) == ["captain", "smith"]
    admin_client.post(f"/admin/binder/batch/booths/{red.pk}/", {"cards": [rare.pk]})
    assert given(red) == ["king"]
    admin_client.post(f"/admin/binder/batch/booths/{red.pk}/")
    assert given(red) == ["captain", "smith"]
    assert Deed.objects.filter(kind="changed", what__contains="The booth gives").count() == 2


def test_it_gives_no_card_that_the_owner_has_hidden(red, set_site):
    card_of("Red", "flick", kind="fencing")
    assert sorted(given(red)) == ["captain", "flick"]
    set_site(has_fencing=False)
    assert given(red) == ["captain"]


def test_with_no_ordinary_card_both_the_booth_and_the_owner_are_told(red, admin_client):
    card_of("Gold", "king", rarity="Rare")
    weekend("fir", performers=["Gold"])
    assert shown(Performer.objects.get(name="Gold"))["error"] == "no-cards"
    assert "since Gold has no ordinary one" in admin_client.get("/admin/binder/batch/booths/").text


def test_no_code_is_kept_for_after_the_last_midnight(red, clock):
    clock.now = utc(4, 6, 55)
    assert len(shown(red)["codes"]) == 60
    clock.now = utc(5, 6, 55)
    assert shown(red)["codes"][-1]["until"] == utc(5, 7).timestamp()


def test_of_two_events_at_once_it_shows_the_shorter_and_offers_the_other(red):
    before = shown(red)
    weekend("fete", last_day=SATURDAY, performers=["Red"])
    after = shown(red, batch=before["batch"], after=int(before["codes"][-1]["from"]))
    assert (after["event"], len(after["codes"])) == ("Fete", 60)
    assert after["others"] == [{"name": "Oak", "slug": "oak"}]
    assert shown(red, event="oak")["codes"] == before["codes"]
    assert shown(red, event="elm")["event"] == "Fete"

    Batch.objects.filter(event__slug="fete").update(revoked=True)
    assert (shown(red)["error"], shown(red)["others"]) == ("revoked", after["others"])


def test_it_goes_on_when_its_event_is_made_longer(red, user, clock):
    shown(red)
    oak = red.events.get(slug="oak")
    oak.last_day = date(2031, 5, 5)
    oak.save()
    clock.now = utc(5, 20)
    assert scan(red, user).is_new


def test_a_chat_apps_preview_writes_nothing_and_shows_no_code(red, client, clock):
    assert "Scan for your card" in client.get(f"/booth/{red.booth_key}/").text
    clock.now = utc(8, 20)
    assert "The next is Elm" in client.post(f"/booth/{red.booth_key}/").text
    assert [it.objects.count() for it in (Batch, Code, Deed)] == [0, 0, 0]


def test_a_replaced_link_is_dead_with_its_codes_and_fans_keep_their_turn(
    red, admin_client, client, make_user, user, clock
):
    scan(red, user)
    old = shown(red)["codes"]
    admin_client.post(f"/admin/binder/batch/booths/{red.pk}/link/")
    for page in ("", "codes.json"):
        assert client.get(f"/booth/{red.booth_key}/{page}").status_code == 404
    with pytest.raises(Refusal, match="replaced"):  # A request that was under way.
        performer_booths.booth_batch(performer=red, event=red.events.get(slug="oak"))
    clock.tick(31)
    for code in old[:2]:
        with pytest.raises(Refusal, match="withdrawn"):
            redeem(user_id=make_user().pk, typed=code["text"])
    red.refresh_from_db()
    assert [scan(red, fan).is_new for fan in (user, make_user())] == [False, True]


def test_the_owner_finds_every_link_and_its_batch_leads_back_to_it(red, admin_client):
    page = admin_client.get("/admin/binder/batch/booths/").text
    assert all(f"/booth/{it.booth_key}/" in page for it in Performer.objects.all())
    batch = f"/admin/binder/batch/{shown(red)['batch']}"
    assert f"/booths/{red.pk}/" in admin_client.get(f"{batch}/change/").text
    admin_client.post(f"{batch}/link/")
    assert Batch.objects.get().booth_key == red.booth_key


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_phones_that_open_it_at_once_agree(red):
    first, *others = at_once(*[partial(shown, red)] * 5)
    assert (len(first["codes"]), others, Batch.objects.count()) == (60, [first] * 4, 1)
