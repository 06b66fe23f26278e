"""The fields of the lists of cards and events that other programs rely on."""

from datetime import date

import pytest

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.performers import Performer

pytestmark = pytest.mark.django_db


def test_a_card_with_no_picture_is_not_whole_and_is_found_by_its_printed_text(client):
    Character.objects.create(name="Dagger", slug="dagger", whole_card=True, printed_text="Huzzah!")
    [row] = client.get("/api/v1/cards/?q=huzzah").json()["results"]
    expected = {"printed_text": "Huzzah!", "whole_card": False, "number": "", "credit": ""}
    assert row.items() >= (expected | {"picture": "", "small_picture": ""}).items()


def test_an_event_has_its_first_day_and_its_performers_names(client):
    day = date(2099, 5, 2)
    event = Event.objects.create(name="Faire", slug="faire", first_day=day, last_day=day)
    event.performers.add(Performer.objects.create(name="The Red Player"))
    [row] = client.get("/api/v1/events/").json()["results"]
    assert (row["first_day"], row["performers"]) == ("2099-05-02", ["The Red Player"])
