"""The binder, a card's page, sharing, and the calendar."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from binder.models.collections import Copy
from binder.models.events import Event
from binder.models.performers import Performer
from binder.models.sets import CardSet
from binder.presenters.pockets import POCKETS_PER_PAGE
from tests.support.files import AWKWARD_NAMES


@pytest.fixture
def stocked_binder(user, api, make_card, win):
    season = CardSet.objects.create(name="First Season", slug="first")
    zoe = make_card("zoe", name="Zoë", card_set=season, performer="The Troupe")
    make_card("baker", kind="support", card_set=season, performer="The Band")
    make_card("cooper", card_set=season)
    make_card("dyer")
    win(user, zoe, zoe)
    api.put("/api/v1/binder/paper/cooper/", {"count": 2})
    api.put("/api/v1/wishlist/baker/")


def gig(name, performer, days_ahead, today=None, **fields):
    day = (today or date.today()) + timedelta(days=days_ahead)  # noqa: DTZ011
    fields = {"first_day": day, "last_day": day, "time_zone": "UTC", **fields}
    event = Event.objects.create(name=name, slug=f"gig{Event.objects.count()}", **fields)
    event.performers.add(Performer.objects.get_or_create(name=performer)[0])
    return event


def test_a_large_binder_comes_in_pages_that_keep_the_filter(client, user, make_card, win):
    cards = [make_card(f"knight-{number:02}") for number in range(2 * POCKETS_PER_PAGE)]
    win(user, *cards)
    client.force_login(user)
    pages = [client.get("/binder/", {"show": "owned", "page": number}) for number in (1, 2)]
    sections = [section for page in pages for section in page.context["sections"]]
    assert [pocket.character for section in sections for pocket in section.pockets] == cards
    assert [section.owned for section in sections] == [len(cards)] * 2
    assert "?show=owned&amp;page=2" in pages[0].text


@pytest.mark.usefixtures("stocked_binder")
class TestBinder:
    @pytest.mark.both_databases
    @pytest.mark.parametrize(
        ("query", "slugs"),
        [
            ({}, "cooper zoe baker dyer"),
            ({"q": "ZOE troupe"}, "zoe"),
            ({"q": "after any grapple, you lead"}, "starter-herald"),
            ({"show": "owned"}, "cooper zoe"),
            ({"show": "missing", "set": "first"}, "baker"),
            ({"show": "spares"}, "zoe"),
            ({"show": "wished"}, "baker"),
            ({"kind": "support", "set": "first"}, "baker"),
            ({"q": "nothing at all"}, ""),
        ],
    )
    def test_search_and_filters_agree_on_the_page_and_in_the_api(self, fan, api, query, slugs):
        sections = fan.get("/binder/", query).context["sections"]
        assert [
            it.character.slug for section in sections for it in section.pockets
        ] == slugs.split()
        if query:
            found = api.get("/api/v1/cards/", query).data["results"]
            assert sorted(card["card"] for card in found) == sorted(slugs.split())

    def test_a_sets_progress_is_its_own_whatever_is_shown(self, fan, api):
        assert "2 of 3" in fan.get("/binder/", {"q": "baker"}).text
        first = api.get("/api/v1/binder/sets/").data["results"][0]
        unfinished = {"finished_on": None, "reward": None, "reward_given": None}
        assert first == {
            "set": "first",
            "name": "First Season",
            "owned": 2,
            "total": 3,
            **unfinished,
        }

    def test_a_mangled_filter_is_ignored_by_the_page_and_refused_by_the_api(self, fan, api):
        assert "Zoë" in fan.get("/binder/", {"show": "x", "set": "!"}).text
        assert api.get("/api/v1/cards/", {"show": "x"}).data["error"] == "invalid"

    def test_paper_cards_are_marked_and_do_not_count_as_won(self, fan, api):
        assert fan.get("/binder/").text.count("self-reported") == 1
        rows = api.get("/api/v1/binder/").data["results"]
        assert [(row["count"], row["self_reported"]) for row in rows] == [(2, 2), (2, 0)]
        assert {copy.character.slug for copy in Copy.objects.won()} == {"zoe"}

    def test_logging_paper_twice_counts_once_and_never_touches_a_won_copy(self, fan):
        for count, total in [(1, 3), (1, 3), (100, 3), (-1, 3), ("x", 3), (0, 2)]:
            fan.post("/cards/zoe/paper/", {"count": count})
            assert Copy.objects.filter(character__slug="zoe").count() == total

    def test_a_wish_is_made_dropped_and_ends_when_it_comes_true(self, fan, api, user, card, win):
        def wishlist():
            return [row["card"] for row in api.get("/api/v1/wishlist/").data["results"]]

        fan.post("/cards/duellist/wish/", {"on": ""})
        assert wishlist() == ["baker", "duellist"]
        api.delete("/api/v1/wishlist/baker/")
        win(user, card)
        assert wishlist() == []
        assert api.put("/api/v1/wishlist/nobody/").data["error"] == "not-found"

    def test_a_missing_card_points_to_its_performers_next_public_event(self, fan, api):
        gig("Last Week", "The Band", -7)
        gig("Private Party", "The Band", 2, is_public=False)
        gig("Somebody Else", "The Troupe", 3)
        gig("Autumn Faire", "The Band", 90)
        gig("Summer Faire", "The Band", 20)
        assert "Meet The Band at Summer Faire" in fan.get("/binder/").text
        events = [it.event for it in fan.get("/cards/baker/").context["appearances"]]
        assert list(map(str, events)) == ["Summer Faire", "Autumn Faire"]
        [baker] = api.get("/api/v1/cards/", {"q": "baker"}).data["results"]
        assert baker["meet_at"]["name"] == "Summer Faire"

    def test_a_binder_is_private_until_it_is_shared_and_again_afterwards(
        self, api, api_as, make_user
    ):
        def choose(**choices):
            return api.patch("/api/v1/binder/choices/", choices).data["link"]

        stranger = api_as(make_user())
        assert choose() is None
        link = choose(shared=True)
        assert choose(shared=True) == choose(matching=True) == link
        page, rows = stranger.get(link), stranger.get(link.replace("/binder", "/api/v1/binder"))
        assert ("Zoë" in page.text, len(rows.data["results"])) == (True, 2)
        for secret in ["Spring Faire", "Baker"]:
            assert secret not in page.text + rows.text
        choose(shared=False)
        assert choose(shared=True) != link
        assert stranger.get(link).status_code == 404

    @pytest.mark.parametrize(
        "path",
        ["/binder/", "/events/", "/cards/zoe/", "/binder/export.csv", "/trades/"]
        + [f"/api/v1/{path}/" for path in ["cards", "binder", "binder/copies", "events"]],
    )
    def test_more_cards_take_no_more_queries(self, fan, user, make_card, win, path):
        def queries():
            with CaptureQueriesContext(connection) as captured:
                assert fan.get(path).status_code == 200
            return len(captured)

        gig("Faire", "The Troupe", 1)
        before = queries()
        for slug in "wxyz":
            card_set = CardSet.objects.create(name=slug, slug=slug)
            win(
                user,
                make_card(slug, card_set=card_set, performer=slug),
                Copy.objects.first().character,
            )
            gig(slug, slug, 2)
        assert queries() == before


def test_each_copy_says_where_it_was_won_and_on_which_day_there(fan, api, user, card, win, clock):
    clock.now = datetime(2026, 5, 11, 3, tzinfo=ZoneInfo("UTC"))
    win(user, card)
    page = fan.get("/cards/duellist/").text
    assert ("Won at Spring Faire" in page, "May 10, 2026" in page) == (True, True)
    [copy] = api.get("/api/v1/binder/copies/", {"card": "duellist"}).json()["results"]
    assert (copy["source"], copy["event"]["event"], copy["won_on"]) == (
        "code",
        "spring",
        "2026-05-10",
    )


def test_a_visitor_sees_a_card_but_nobodys_copies(client, user, card, win):
    win(user, card)
    page = client.get("/cards/duellist/").text
    assert ("The Duellist" in page, "Won at" in page) == (True, False)
    assert client.get("/cards/nobody/").status_code == 404


@pytest.mark.django_db
class TestCalendar:
    def feed(self, client, **query):
        return icalendar.Calendar.from_ical(client.get("/events.ics", query).content).events

    def test_the_feed_has_whole_days_for_public_events_and_keeps_their_ids(self, client):
        faire = gig("Faire", "The Band", 5, place="The green")
        faire.last_day += timedelta(days=1)
        faire.save()
        gig("Party", "The Band", 6, is_public=False)
        gig("Revels", "The Troupe", 7)
        assert [entry["summary"] for entry in self.feed(client)] == ["Faire", "Revels"]
        [entry] = self.feed(client, performer="The Band")
        assert (entry.start, entry.end) == (faire.first_day, faire.first_day + timedelta(days=2))
        assert (entry["location"], entry["description"]) == ("The green", "With The Band")
        Event.objects.filter(pk=faire.pk).update(name="Fayre", slug="fayre")
        assert self.feed(client)[0]["uid"] == entry["uid"]

    def test_an_event_is_listed_until_its_last_day_ends_where_it_is(self, client, clock):
        clock.now = datetime(2026, 5, 11, 3, tzinfo=ZoneInfo("UTC"))
        gig("In the west", "A", 0, date(2026, 5, 10), time_zone="America/Los_Angeles")
        gig("In the east", "A", 0, date(2026, 5, 10), time_zone="Asia/Tokyo")
        assert [row["name"] for row in client.get("/api/v1/events/").json()["results"]] == [
            "In the west"
        ]

    def test_the_last_day_that_there_is_does_not_break_the_feed(self, client):
        gig("For ever", "A", 0, last_day=date.max)
        assert len(self.feed(client)) == 1


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "x\nEND:VEVENT"])
def test_a_name_stays_text_on_every_page_and_in_the_calendar(fan, user, make_card, win, name):
    card_set = CardSet.objects.create(name=name, slug="odd")
    win(user, make_card("odd", name=name, performer=name, card_set=card_set))
    make_card("missing", name=name, performer=name)
    gig(name, name, 1, place=name)
    for path in ["/binder/", "/cards/odd/", "/events/"]:
        page = fan.get(path).text
        assert escape(name) in page
        assert name == escape(name) or name not in page
    [entry] = icalendar.Calendar.from_ical(
        fan.get("/events.ics", {"performer": name}).content
    ).events
    assert (entry["summary"], entry["location"], entry["description"]) == (
        name,
        name,
        f"With {name}",
    )


@pytest.mark.parametrize(
    ("day", "words"), [(9, "May 10"), (10, "on now until May 12"), (12, "on today")]
)
def test_a_missing_card_gives_no_past_date_for_a_faire(fan, make_card, clock, day, words):
    make_card("fool", performer="The Band")
    days = {"first_day": date(2026, 5, 10), "last_day": date(2026, 5, 12)}
    faire = Event.objects.create(name="Faire", slug="faire", time_zone="Pacific/Honolulu", **days)
    faire.performers.add(Performer.objects.get())
    clock.now = datetime(2026, 5, day + 1, 5, tzinfo=UTC)
    assert f"Meet The Band at Faire, {words}<" in fan.get("/binder/").text


def test_a_set_with_a_card_comes_before_the_empty_ones(fan, user, make_card, win):
    for name in ("a", "b", "c"):
        make_card(name, card_set=CardSet.objects.create(name=name, slug=name))
    win(user, CardSet.objects.get(slug="c").characters.get())
    sections = fan.get("/binder/").context["sections"]
    assert [section.card_set.slug for section in sections[:3]] == ["c", "a", "b"]
