"""Hundreds of cards, offers or dates: a page at a time, and nothing out of reach."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from binder.models.collections import Copy, Wish
from binder.models.events import Event
from binder.models.sets import CardSet
from binder.models.trades import Trade
from binder.presenters.pockets import (
    POCKETS_PER_PAGE,
    PocketFilter,
    group_by_set,
    pockets_of,
    set_progress,
)
from binder.views.events import EVENTS_PER_PAGE
from binder.views.trades import MAX_PAST_TRADES, OFFERS_PER_PAGE

NEW_TRADE = "/trades/new/?with=Bo"
SLUGS = [f"knight-{number:02}" for number in range(POCKETS_PER_PAGE + 1)]


@pytest.fixture
def bo(make_user):
    return make_user("Bo")


@pytest.fixture
def knights(user, bo, make_card):
    cards = [make_card(slug, performer="Zoë" if slug == SLUGS[-1] else "") for slug in SLUGS]
    Copy.objects.bulk_create(Copy(owner=user, character=card, occasion="A cup") for card in cards)
    return cards


def boxes(page, side="give", mark=""):
    return re.findall(rf'name="{side}" value="([^"]+)"[^>]*{mark}>', page.text)


@pytest.mark.usefixtures("knights")
class TestNewTrade:
    def test_the_cards_come_a_page_at_a_time(self, fan):
        assert boxes(fan.get(NEW_TRADE)) == SLUGS[:-1]
        assert boxes(fan.post(NEW_TRADE, {"look": "to_give 2"})) == SLUGS[-1:]
        assert boxes(fan.post(NEW_TRADE, {"look": "others 2"}), "take") == SLUGS[-1:]

    @pytest.mark.parametrize(
        ("look", "first"),
        [("", 0), ("to_give", 0), ("to_give x", 0), ("nothing 2", 0), ("to_give 99", -1)],
    )
    def test_a_bad_page_gives_the_first_or_the_last(self, fan, look, first):
        assert boxes(fan.post(NEW_TRADE, {"look": look}))[0] == SLUGS[first]

    def test_ticks_stay_through_a_search_and_nothing_is_offered_until_it_is_sent(self, fan):
        ticks = {"give": [SLUGS[0]], "take": [SLUGS[1]]}
        page = fan.post(NEW_TRADE, {**ticks, "look": "", "q": "zoe"})
        assert boxes(page) == [SLUGS[0], SLUGS[-1]]
        assert {side: boxes(page, side, " checked") for side in ticks} == ticks
        assert not Trade.objects.exists()
        fan.post(NEW_TRADE, {"give": boxes(page), "q": "zoe"})
        assert [card.slug for card in Trade.objects.get().offered] == boxes(page)

    def test_a_card_that_a_link_names_is_ticked_whatever_its_page(self, fan):
        assert boxes(fan.get(f"{NEW_TRADE}&give={SLUGS[-1]}"), mark=" checked") == SLUGS[-1:]

    def test_a_wish_comes_first(self, fan, user, knights):
        Wish.objects.create(user=user, character=knights[-1])
        assert boxes(fan.get(NEW_TRADE), "take")[0] == SLUGS[-1]

    def test_a_search_that_finds_nothing_says_so_as_text(self, fan):
        page = fan.post(NEW_TRADE, {"look": "", "q": "<b>x"})
        assert (boxes(page), "No card here fits “&lt;b&gt;x”" in page.text) == ([], True)


def test_open_offers_come_in_pages_and_earlier_ones_are_the_latest(fan, user, bo):
    def made(count, **fields):
        trades = [Trade.objects.create(proposer=bo, recipient=user, **fields) for _ in range(count)]
        return trades[::-1]

    past, offers = made(MAX_PAST_TRADES + 1, outcome="declined"), made(OFFERS_PER_PAGE + 1)
    pages = [fan.get("/trades/", {"page": number}) for number in ("x", 99)]
    assert [side.trade for page in pages for side in page.context["open"]] == offers
    assert [side.trade for side in pages[0].context["past"]] == past[:-1]
    assert "?page=2" in pages[0].text


def test_the_calendar_comes_in_pages_and_an_events_link_opens_its_own(client, db):
    days = [timezone.localdate() + timedelta(days=n + 2) for n in range(EVENTS_PER_PAGE + 1)]
    events = [
        Event.objects.create(name="Faire", slug=f"faire-{day}", first_day=day, last_day=day)
        for day in days
    ]

    def shown(address):
        return [entry.event for entry in client.get(address).context["entries"]]

    assert shown("/events/") == shown("/events/?page=x&event=none") == events[:-1]
    assert shown("/events/?page=99") == shown(events[-1].get_absolute_url()) == events[-1:]
    assert shown(f"/events/?event={events[-1].slug}&page=1") == events[:-1]


def test_the_progress_of_sets_is_counted_as_the_binder_has_it(user, make_card):
    for name, owned in [("B", 2), ("A", 0), ("", 1)]:
        card_set = CardSet.objects.create(name=name, slug=name.lower()) if name else None
        cards = [make_card(f"card-{name}{n}".lower(), card_set=card_set) for n in range(3)]
        Copy.objects.bulk_create(
            Copy(owner=user, character=card, self_reported=True) for card in cards[:owned] * 2
        )
    whole = group_by_set(pockets_of(user.pk), PocketFilter(), {})
    assert set_progress(user.pk) == [leaf._replace(pockets=[]) for leaf in whole]
