"""The gallery, a card's page, and the cards that the owner hides."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from binder.models.cards import Character
from binder.models.collections import Wish
from binder.models.events import Event
from binder.models.performers import Performer
from binder.models.pictures import Picture
from binder.models.sets import CardSet
from binder.models.welcome import WELCOME_CARD_SLUG
from binder.services.batches import mint_batch
from tests.support.link_previews import preview_tags


@pytest.fixture
def first(db):
    return CardSet.objects.create(name="Zenith", slug="zenith")


def shown(response):
    return [it.character.slug for part in response.context["sections"] for it in part.pockets]


class TestGallery:
    def test_the_troupes_cards_come_first_in_printed_order(self, client, make_card, first):
        numbers = {"a": "10/25", "b": "", "c": "2/25", "d": "P1", "e": "01/25", "f": "²"}
        for slug, number in numbers.items():
            make_card(
                slug, number=number, card_set=first, kind="support" if slug == "e" else "fighter"
            )
        make_card("loose")
        slugs = shown(client.get("/cards/"))
        assert slugs[:7] == ["e", "c", "a", "d", "f", "b", "loose"]
        assert slugs[7].startswith("starter-")

    def test_it_is_searched_and_paged(self, client, make_card, first):
        for number in range(1, 41):
            make_card(f"c{number}", number=str(number), card_set=first, printed_text="Shout!")
        assert shown(client.get("/cards/", {"q": "SHOUT", "page": 2}))[0] == "c25"
        assert len(shown(client.get("/cards/", {"set": "starter"}))) == 16
        assert "No card fits that" in client.get("/cards/", {"q": "whisper"}).text
        assert shown(client.get("/cards/", {"q": "x" * 999, "page": "x", "set": "?"}))[0] == "c1"

    def test_it_marks_what_the_visitor_has(self, client, user, make_card, win):
        make_card("bow")
        win(user, make_card("axe"))
        assert ">Yours<" not in client.get("/cards/").text
        client.force_login(user)
        assert client.get("/cards/").text.count(">Yours<") == 1

    def test_more_cards_cost_no_more_queries(self, fan, user, make_card, win):
        def queries():
            fan.get("/cards/")
            with CaptureQueriesContext(connection) as captured:
                fan.get("/cards/")
            return len(captured)

        before = queries()
        for name in "abc":
            card_set = CardSet.objects.create(
                name=name, slug=name, reward=make_card(f"{name}-prize")
            )
            win(user, make_card(name, card_set=card_set, performer=name))
        assert queries() <= before + 1  # The site's settings may be read again.

    def test_it_may_be_indexed_but_a_search_may_not(self, client, db):
        assert "X-Robots-Tag" not in client.get("/cards/")
        assert client.get("/cards/?q=cheap+pills")["X-Robots-Tag"] == "noindex"


class TestCardPage:
    def test_it_shows_what_is_printed_and_leads_to_the_performer(self, client, make_card):
        printed = {"printed_text": "Shout first.", "rarity": "Mythic", "credit": "A. Painter"}
        make_card("axe", performer="The Band", number="07/25", **printed)
        page = client.get("/cards/axe/").text
        for words in [*printed.values(), "07/25", 'href="/performers/the-band/"']:
            assert words in page

    def test_it_names_only_coming_public_events(self, client, make_card):
        axe = make_card("axe", performer="The Band")

        def event(name, days, *, codes=False, booked=False, **fields):
            day = timezone.localdate() + timedelta(days=days)
            made = Event.objects.create(name=name, slug=name, first_day=day, last_day=day, **fields)
            made.performers.set(Performer.objects.all() if booked else [])
            return codes and mint_batch(event=made, characters=[axe], count=1)

        event("wedding", 2, codes=True, booked=True, is_public=False)
        event("bygone", -5, codes=True, booked=True)
        event("elsewhere", 3)
        event("withdrawn", 3, codes=True).event.batches.update(revoked=True)
        event("parade", 9, booked=True)
        for day in (10, 11, 12):
            event(f"show-{day}", day, booked=True)
        code = event("market", 20, codes=True).codes.get()
        page = client.get("/cards/axe/")
        found = [(it.event.name, it.has_card) for it in page.context["appearances"]]
        assert found == [
            ("parade", False),
            ("show-10", False),
            ("show-11", False),
            ("market", True),
        ]
        assert [it for it in ["wedding", code.text, str(code)] if it in page.text] == []


class TestLinkPreview:
    def test_a_card_unfurls_with_its_picture_and_words(self, client, make_card, set_site):
        set_site(name="The Rusty Blades")
        picture = Picture.objects.create(digest="abc-857x1200", webp=b"")
        make_card("axe", name='"><b>Axe', picture=picture, printed_text="Shout\nfirst.")
        tags = preview_tags(client.get("/cards/axe/?utm=x"))
        assert (tags["og:title"], tags["og:description"]) == ('"><b>Axe', "Shout first.")
        assert tags["og:image"] == "http://testserver/pictures/abc-857x1200.jpg"
        assert tags["og:url"] == "http://testserver/cards/axe/"
        assert tags["og:site_name"] == "The Rusty Blades"
        assert tags["twitter:card"] == "summary_large_image"
        assert preview_tags(client.get("/cards/"))["og:image"] == tags["og:image"]

    @pytest.mark.parametrize("path", ["/cards/", "/cards/starter-cook/", "/cards/duellist/"])
    def test_without_an_upload_it_is_the_sites_icon(self, client, card, path):
        tags = preview_tags(client.get(path))
        assert tags["og:image"].startswith("http://testserver/static/art/icon-512")
        assert (tags["twitter:card"], bool(tags["og:description"])) == ("summary", True)

    def test_it_prefers_the_public_address(self, client, card, set_site, settings):
        def url():
            return preview_tags(client.get("/cards/duellist/"))["og:url"]

        set_site(public_address="https://saved.example.org")
        assert url() == "https://saved.example.org/cards/duellist/"
        settings.FMSF_PUBLIC_URL = "http://set.example.org"
        assert url() == "http://set.example.org/cards/duellist/"


def test_the_welcome_card_is_hidden_with_the_starter_set(client, make_card, set_site):
    make_card(WELCOME_CARD_SLUG)
    assert WELCOME_CARD_SLUG in client.get("/cards/").text
    set_site(shows_starter_set=False)
    assert WELCOME_CARD_SLUG not in client.get("/cards/").text


def test_a_card_with_no_performer_is_not_called_fictional(client, make_card):
    make_card("robin", performer="")
    assert "<small>Fighter</small>" in client.get("/cards/robin/").text


@pytest.mark.parametrize("switch", ["shows_starter_set", "has_fencing"])
class TestHiddenCards:
    @pytest.fixture(autouse=True)
    def _hide(self, switch, user, make_card, win, set_site):
        if switch == "has_fencing":
            promos = CardSet.objects.create(name="Promos", slug="promos")
            self.owned, self.other = (
                make_card(it, kind="fencing", card_set=promos) for it in ["riposte", "fleche"]
            )
        else:
            self.owned, self.other = Character.objects.filter(is_starter=True)[:2]
        win(user, self.owned)
        Wish.objects.create(user=user, character=self.other)
        set_site(**{switch: False})

    def test_they_are_in_no_list(self, fan, make_user):
        make_user("Bo")
        in_set = f"?set={self.other.card_set.slug}"
        pages = ["/cards/", "/binder/", f"/binder/{in_set}", "/binder/?show=wished", "/trades/"]
        pages += ["/trades/new/?with=Bo", "/api/v1/cards/", "/api/v1/wishlist/"]
        assert [it for it in pages if self.other.name in fan.get(it).text] == []
        assert self.owned.name not in fan.get("/cards/").text

    def test_a_fans_own_copy_stays_and_is_all_that_counts(self, fan, api):
        assert self.owned.name in fan.get("/binder/").text
        sets = {it["set"]: it for it in api.get("/api/v1/binder/sets/").data["results"]}
        assert sets[self.owned.card_set.slug]["total"] == 1

    def test_their_pages_stay_but_take_no_wish(self, fan, api):
        page = fan.get(self.other.get_absolute_url())
        assert (page.status_code, "wishlist" in page.text) == (200, False)
        assert api.put(f"/api/v1/wishlist/{self.other.slug}/").data["error"] == "invalid"
