"""Matches to which each seat brings a deck."""

import pytest

from binder.models.cards import Character
from binder.models.collections import Copy
from fmsf_site.core.errors import Refusal
from games.bots import BOTS
from games.matches import positions
from games.matches.decks import PROVIDERS
from games.matches.queries import outcome_of
from games.matches.services import tables
from games.matches.services.ticks import advance
from games.models import Match
from games.rules.fencing.starter_decks import STARTER_DECKS
from games.rules.records import replay
from games.rules.registry import ENGINES
from tests.support.fencing_bouts import (
    LEVEL_AT_TIME,
    PUBLISHED_EXAMPLE,
    STARTERS,
    dealt,
    dealt_from,
    own_deck,
    spoil,
    stacked,
)
from tests.support.tables import Table


@pytest.fixture
def deck(user):
    return own_deck(user)


def open_bout(user, **table):
    return Table(tables.open_table(user_id=user.pk, game="fencing", **table).pk)


def test_every_game_with_own_decks_has_a_provider():
    assert set(PROVIDERS) == {name for name, engine in ENGINES.items() if engine.has_kits}


class TestSittingDown:
    def test_each_seat_is_dealt_the_deck_that_it_chose(self, user, deck, make_user):
        table = open_bout(user, deck=deck.pk)
        tables.join(match_id=table.id, user_id=make_user().pk, deck=STARTERS[1])
        assert dealt(table.match.setup, 0) == dealt_from(deck.counts)
        assert dealt(table.match.setup, 1) == dealt_from(STARTER_DECKS[STARTERS[1]].counts)

    def test_the_deck_is_copied_then_and_not_at_the_start(self, user, deck):
        table = open_bout(user, deck=deck.pk)
        spoil(deck)
        tables.add_bots(match_id=table.id, user_id=user.pk)
        assert dealt(table.match.setup, 0) == dealt_from(deck.counts)

    def test_an_illegal_deck_is_refused_with_all_that_is_wrong(self, user, deck, make_user):
        spoil(deck)
        table = open_bout(make_user())
        with pytest.raises(Refusal, match=r"play cards.*Directors.*weapons"):
            tables.join(match_id=table.id, user_id=user.pk, deck=deck.pk)
        assert (table.match.status, table.match.seats.count()) == ("open", 1)

    def test_the_rules_say_who_starts_and_there_is_no_press_window(self, user):
        for _ in range(8):
            view = open_bout(user, bots=1, press_window=3).view()
            assert view["first_lead"] == {"seat": view["first"]["seat"], "by": "rules"}
            assert view["press_window"] == 0

    def test_only_fighters_and_supports_are_brought_as_characters(self, players):
        for kind in ("fighter", "fencing"):
            card = Character.objects.create(name=kind, slug=kind, kind=kind)
            Copy.objects.create(owner=players[0], character=card)
        table = Table.seating(players[:2], characters="owned")
        assert table.match.setup["characters"]["offers"] == [["fighter"], []]


class TestALevelBout:
    def level(self, user, opponent, **settings):
        table = open_bout(user, **settings)
        tables.join(match_id=table.id, user_id=opponent.pk)
        return table.stack(stacked()).play(*LEVEL_AT_TIME)

    def test_is_a_draw(self, user, make_user):
        result = self.level(user, make_user()).view()["result"]
        assert result == {"winners": [0, 1], "ending": "time", "sudden_death": None}

    def test_or_goes_to_sudden_death_with_the_same_decks(self, user, deck, make_user, client):
        table = open_bout(user, deck=deck.pk, sudden_death=True)
        tables.join(match_id=table.id, user_id=make_user().pk)
        spoil(deck)
        table.stack(stacked()).play(*LEVEL_AT_TIME)
        decider = Table(table.view()["result"]["sudden_death"])
        assert dealt(decider.match.setup, 0) == dealt_from(deck.counts)

        record = f"/api/v1/matches/{table.id}/record/"
        assert client.get(record).status_code == 200
        decider.stack({**decider.match.setup, **stacked()})
        decider.play(PUBLISHED_EXAMPLE[0], {"seat": 1, "do": "pass"}, {"seat": 0, "do": "pass"})
        assert outcome_of(table.match) == ([0, 0], [0])
        assert replay(client.get(record).json())["winners"] == [0, 1]


@pytest.mark.parametrize("level", BOTS["fencing"])
def test_a_bot_is_asked_and_takes_as_long_with_no_answer_as_with_one(user, clock, settings, level):
    for hand in ("parry " * 7, "lunge " * 7):
        table = open_bout(user, bots=1, level=level).stack(stacked(right=hand))
        table.send(PUBLISHED_EXAMPLE[0])
        assert [seat.bot for seat in positions.load(table.id).awaited()] == [level]
        for share, seq in [(0.99, 1), (0.01, 2)]:
            clock.tick(settings.FMSF_BOT_PACE * share)
            advance(match_id=table.id)
            assert table.match.seq == seq


class TestApi:
    def test_a_table_defaults_to_starter_decks(self, api, api_as, make_user):
        opened = api.post("/api/v1/matches/", {"game": "fencing"}).data
        assert api_as(make_user()).post(f"/api/v1/matches/{opened['id']}/join/").data == {"seat": 1}
        starter = dealt_from(STARTER_DECKS[STARTERS[0]].counts)
        assert [dealt(Match.objects.get().setup, seat) for seat in (0, 1)] == [starter, starter]

    def test_both_routes_take_a_deck(self, api, api_as, make_user, deck):
        host = api_as(make_user())
        opened = host.post("/api/v1/matches/", {"game": "fencing", "deck": STARTERS[1]}).data
        api.post(f"/api/v1/matches/{opened['id']}/join/", {"deck": deck.pk})
        assert [seat.deck for seat in Match.objects.get().seats.all()] == [STARTERS[1], deck.pk]

    @pytest.mark.parametrize(
        ("table", "complaint"),
        [
            ({"seats": 3}, "A table has 2 seats."),
            ({"characters": "all"}, "one of: none"),
            ({"deck": "nonesuch"}, "one of your own"),
            ({"deck": "x" * 500}, "deck:"),
            ({"deck": {"lunge": 40}}, "deck:"),
            ({"bots": 1, "level": "olympic"}, "level"),
            ({"game": "fmsf", "deck": STARTERS[0]}, "Nobody brings a deck"),
        ],
    )
    def test_an_impossible_table_is_refused(self, api, table, complaint):
        answer = api.post("/api/v1/matches/", {"game": "fencing", **table})
        assert answer.status_code == 400
        assert complaint in answer.data["detail"]
        assert not Match.objects.exists()

    def test_somebody_elses_deck_cannot_be_brought(self, api_as, make_user, deck):
        answer = api_as(make_user()).post("/api/v1/matches/", {"game": "fencing", "deck": deck.pk})
        assert (answer.status_code, deck.name in answer.data["detail"]) == (400, False)


class TestPages:
    @pytest.fixture(autouse=True)
    def signed_in(self, client, user):
        client.force_login(user)

    def test_the_lobby_asks_only_for_the_settings_that_a_game_has(self, client):
        def asked(query):
            return list(client.get(f"/play/{query}").context["form"].fields)

        ticks = ["sudden_death", "private", "rated"]
        assert asked("") == ["seats", "clock", "press_window", "characters", *ticks]
        assert asked("?game=fencing") == ["deck", "clock", *ticks]

    @pytest.mark.parametrize("path", ["/play/", "/play/bot/", "/rules/", "/leaderboard/"])
    def test_a_page_serves_each_game_and_no_other(self, client, path):
        statuses = [client.get(path, {"game": game}).status_code for game in [*ENGINES, "chess"]]
        assert statuses == [200, 200, 404]

    @pytest.mark.parametrize("path", ["/play/", "/play/bot/"])
    def test_a_link_preselects_a_deck_or_says_what_is_wrong_with_it(self, client, deck, path):
        link = f"{path}?game=fencing&deck={deck.pk}"
        assert f'value="{deck.pk}" selected' in client.get(link).text
        spoil(deck)
        assert "at least 3 weapons" in client.get(link).text

    @pytest.mark.parametrize("path", ["/play/", "/play/bot/"])
    def test_a_form_opens_a_table_with_a_deck_or_says_why_not(self, client, deck, path):
        form = {"game": "fencing", "deck": deck.pk}
        assert client.post(path, form).url == Match.objects.get().get_absolute_url()
        assert Match.objects.get().seats.first().kit["counts"] == deck.counts
        spoil(deck)
        assert "at least 3 weapons" in client.post(path, form).text
        assert Match.objects.count() == 1

    def test_a_waiting_table_takes_a_deck(self, client, deck, make_user):
        table = open_bout(make_user())
        assert deck.name in client.get(f"/matches/{table.id}/").text
        client.post(f"/matches/{table.id}/join/", {"deck": deck.pk})
        assert dealt(table.match.setup, 1) == dealt_from(deck.counts)

    def test_a_waiting_table_takes_a_bot_of_any_level(self, client, user):
        table = open_bout(user)
        client.post(f"/matches/{table.id}/bots/", {"level": "random"})
        assert table.view()["players"][1]["bot"] == "random"


@pytest.mark.parametrize("bots", [0, 1])
def test_no_page_or_answer_names_a_seats_deck_even_to_the_owner(admin_client, user, deck, bots):
    table = open_bout(user, deck=deck.pk, bots=bots)
    paths = [
        f"/matches/{table.id}/",
        f"/api/v1/matches/{table.id}/",
        "/api/v1/matches/",
        f"/admin/games/match/{table.id}/change/",
        "/play/?game=fencing",
    ]
    for path in paths:
        page = admin_client.get(path)
        assert page.status_code == 200
        assert not [secret for secret in (deck.pk, deck.name) if secret in page.text]
