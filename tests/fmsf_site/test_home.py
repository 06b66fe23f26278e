import re
from datetime import timedelta

import pytest
from django.utils import timezone

from binder.models.cards import Character
from binder.models.collections import Copy
from binder.models.events import Event
from binder.models.performers import Performer
from tests.support.tables import Table

pytestmark = pytest.mark.django_db


def main_of(client):
    return client.get("/").text.partition("<main")[2].partition("</main>")[0]


def next_step(client):
    return main_of(client).partition('id="next-step"')[2]


def make_card(name, **fields):
    return Character.objects.create(name=name, slug=name.lower(), **fields)


def make_event(name, days_ahead, **fields):
    day = timezone.localdate() + timedelta(days=days_ahead)
    return Event.objects.create(name=name, slug=name.lower(), first_day=day, last_day=day, **fields)


def test_a_visitor_has_three_ways_to_start(client):
    ways = re.findall(r"<(?:a|button)\b[^>]*>([^<]*)", main_of(client))
    assert ways == ["Reveal my card", "Play now", "See the calendar"]


def test_what_is_on_is_the_next_public_event(client):
    make_event("Past", -3), make_event("Secret", 2, is_public=False)
    make_event("Next", 5), make_event("Later", 9)
    assert re.findall("Past|Secret|Next|Later", main_of(client)) == ["Next"]


def test_the_owners_lines_stay_text(client, set_site):
    set_site(about="<b>We</b> fight.\nDaily.")
    assert "&lt;b&gt;We&lt;/b&gt; fight.<br>Daily." in main_of(client)


@pytest.mark.both_databases
def test_a_fan_sees_their_newest_cards_and_how_many_differ(client, user, make_user):
    cards = [make_card(f"Card{n}") for n in range(6)]
    for card in [*cards[:5], cards[0]]:
        Copy.objects.create(owner=user, character=card)
    Copy.objects.create(owner=make_user(), character=cards[5])
    client.force_login(user)
    page = main_of(client)
    assert re.findall(r'href="/cards/card(\d)/"', page) == ["0", "4", "3", "2"]
    assert "Open your binder</a> (5)" in page


def test_the_next_step_follows_the_fan(client, make_user):
    fan, rival = make_user(is_guest=True), make_user()
    client.force_login(fan)
    assert "Learn by playing" in next_step(client)
    Table.seating([fan, rival]).win_for(0)
    assert "See what there is to collect" in next_step(client)

    Copy.objects.create(owner=fan, character=make_card("Owned", performer="Act"))
    assert "Keep my cards" in next_step(client)
    fan.is_guest = False
    fan.save()
    assert "Fight with my cards" in next_step(client)

    make_card("Missing", performer="Act"), make_card("Elsewhere", performer="Other")
    make_event("Faire", 3).performers.set(Performer.objects.filter(name="Act"))
    assert "The performers at Faire have 1 card that you lack." in next_step(client)
