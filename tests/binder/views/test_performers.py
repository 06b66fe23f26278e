from datetime import timedelta

import pytest
from django.utils import timezone

from binder.models.events import Event
from binder.models.performers import Performer
from binder.models.pictures import Picture
from tests.support.link_previews import preview_tags

PAGE = "/performers/the-band/"


@pytest.fixture
def band(db):
    return Performer.objects.create(name="The Band", booth_key="secret-booth-key")


def book(performer, name, **fields):
    day = timezone.localdate() + timedelta(days=3)
    performer.events.add(
        Event.objects.create(name=name, slug=name, first_day=day, last_day=day, **fields)
    )


def test_it_has_the_owners_words_their_cards_and_public_dates(client, band, make_card):
    band.about = "<b>Loud</b>\nand proud."
    band.picture = Picture.objects.create(digest="abc-800x600", webp=b"")
    band.save()
    make_card("drum", performer="The Band")
    make_card("lute", performer="Another")
    book(band, "parade")
    book(band, "wedding", is_public=False)
    page = client.get(PAGE)
    for words in ["&lt;b&gt;Loud&lt;/b&gt;<br>and proud.", "/cards/drum/", "parade", "600.webp"]:
        assert words in page.text
    assert [it for it in ["/cards/lute/", "wedding", band.booth_key] if it in page.text] == []
    assert preview_tags(page)["og:image"] == "http://testserver/pictures/abc-800x600.jpg"
    assert "X-Robots-Tag" not in page


def test_nothing_stands_in_for_a_portrait_or_words(client, band, make_card):
    make_card("drum", performer="The Band")
    page = client.get(PAGE).text
    assert "portrait" not in page
    assert "own-words" not in page


def test_a_private_booking_alone_makes_no_page(client, band):
    book(band, "wedding", is_public=False)
    assert client.get(PAGE).status_code == 404
    assert "The Band" not in client.get("/cards/").text
    book(band, "parade")
    assert client.get(PAGE).status_code == 200
    assert PAGE in client.get("/cards/").text


def test_a_new_name_keeps_the_address_and_the_cards(client, band, make_card):
    make_card("drum", performer="The Band")
    band.name = "The Orchestra"
    band.save()
    page = client.get(PAGE).text
    assert "<h1>The Orchestra</h1>" in page
    assert "/cards/drum/" in page
