"""Tables that play with Characters."""

from random import Random

import pytest

from binder.models.cards import Character
from binder.models.collections import Copy
from binder.models.pictures import Picture
from binder.services.starter_cards import STARTERS
from games.bots.fmsf.easy import choose_move
from games.matches import queries
from games.matches.services.departures import leave
from games.matches.services.start import start_match
from games.matches.services.ticks import advance
from games.models import Match, Seat
from games.rules.protocol import Illegal
from games.rules.records import replay
from tests.support import stacked_decks
from tests.support.characters import cast
from tests.support.endings import end
from tests.support.tables import Table

STARTER_SLUGS = {starter.slug for starter in STARTERS}
HERALD = {"trigger": "grapple", "effect": "lead"}


def give(user, slug, *, paper=False, **fields):
    character, _ = Character.objects.get_or_create(slug=slug, defaults={"name": slug, **fields})
    Copy.objects.create(owner=user, character=character, self_reported=paper)


def brought(table):
    return [set(offer) for offer in table.match.setup["characters"]["offers"]]


@pytest.mark.parametrize(
    ("pool", "first", "second"),
    [
        ("all", {"won", "paper"} | STARTER_SLUGS, STARTER_SLUGS),
        ("owned", {"won", "paper"}, set()),
        ("starter", STARTER_SLUGS, STARTER_SLUGS),
    ],
)
def test_the_tables_setting_says_what_each_seat_brings(players, pool, first, second):
    give(players[0], "won")
    give(players[0], "won")
    give(players[0], "paper", paper=True)
    assert brought(Table.seating(players[:2], characters=pool)) == [first, second]


def test_a_bot_brings_the_starter_set_even_where_players_may_not(user):
    give(user, "won")
    assert brought(Table.seating([user], bots=1, characters="owned")) == [{"won"}, STARTER_SLUGS]


def test_paper_cards_stay_out_of_tournaments(players):
    give(players[0], "won")
    give(players[0], "paper", paper=True)
    seats = [Seat(user=player) for player in players[:2]]
    match = start_match(players=seats, game="fmsf", casual=False, characters="owned")
    assert brought(Table(match.pk))[0] == {"won"}


def test_the_api_plays_the_basic_game_unless_asked(api):
    def opened(**table):
        return api.post("/api/v1/matches/", {"bots": 1, **table}, format="json")

    assert "characters" not in Match.objects.get(pk=opened().json()["id"]).setup
    match = opened(characters="starter").json()
    view = api.get(f"/api/v1/matches/{match['id']}/").json()
    assert (match["characters"], view["characters"], view["phase"]) == (
        "starter",
        "starter",
        "pick",
    )
    assert opened(characters="dragons").json()["error"] == "invalid"


def test_the_lobby_and_the_bot_page_open_tables_with_characters(client, user):
    client.force_login(user)
    table = {"seats": 2, "press_window": 0.0, "characters": "owned"}
    assert "binders only" in client.post("/play/", table, follow=True).text
    client.post("/play/bot/", {"characters": "all"})
    assert Match.objects.get(status="playing").characters == "all"


@pytest.mark.slow
def test_a_match_against_bots_replays_after_its_cards_are_changed_or_gone(user, clock):
    give(user, "mine", ability=HERALD, kind="support")
    give(user, "unpicked", kind="support")
    table, rng = Table.seating([user], bots=2, characters="all"), Random(0)
    Character.objects.update(name="Renamed", ability={})
    Copy.objects.all().delete()
    while not (view := table.view(0))["result"]:
        mine = [move for move in view["moves"] if move.get("character") == "mine"]
        if 0 in view["awaited"]:
            table.send(mine[0] if mine else choose_move(view, rng))
        clock.tick(5)
        advance(match_id=table.id)

    record = queries.record_of(table.match)
    assert record["characters"]["pool"] == "all"
    assert record["characters"]["cards"]["mine"]["ability"] == HERALD
    assert len(record["characters"]["cards"]) == 6
    assert "Renamed" not in str(record)
    assert "unpicked" not in str(record)
    assert replay(record)["scores"] == view["scores"]


def test_the_server_throws_between_equal_claims_and_no_player_can(players):
    hands = ["high/side high/low wild wild low/low", "grapple low/high low/high low/low side/low"]
    setup = stacked_decks.setup(*hands, characters=cast("f0", "f1", f0=HERALD, f1=HERALD))
    table = Table.seating(players[:2], setup, press_window=0).play(
        {"seat": 0, "do": "pick", "character": "f0"},
        {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1},
        {"seat": 1, "do": "pick", "character": "f1"},
        {"seat": 1, "do": "grapple"},
    )
    view = table.view()
    assert [move["do"] for move in view["recent"][-3:]] == ["grapple", "deal", "throws"]
    assert view["awaited"] == [view["cast"]["fired"][-1]["seat"]]
    with pytest.raises(Illegal, match="Only the server"):
        table.send(table.log[-1], by=0)


def test_sudden_death_is_played_with_characters_too(players):
    table = Table.seating(players[:2], characters="starter", sudden_death=True)
    end(table.id, 0, 1, ending="deck")
    assert Table(table.match.sudden_death.pk).view()["phase"] == "pick"


def test_the_drawn_cards_are_only_those_in_the_users_view_and_names_stay_text(client, players):
    give(players[0], "secret", name="<b>x</b>")
    table = Table.seating(players[:2], characters="all")
    pages = []
    for player in players:
        client.force_login(player)
        pages.append(client.get(f"/matches/{table.id}/characters/").text)
    assert [page.count("<template") for page in pages] == [17, 16, 0]
    assert "&lt;b&gt;x" in pages[0]


def test_a_bot_picks_for_a_player_who_has_left(players, clock):
    seats = [Seat(user=player) for player in players]
    table = Table(start_match(players=seats, game="fmsf", characters="starter", occasion="Cup").pk)
    [leader] = table.view()["awaited"]
    leave(match_id=table.id, user_id=table.user_at(leader))
    clock.tick(5)
    advance(match_id=table.id)
    assert [move["do"] for move in table.log] == ["pick"]


def test_a_card_with_only_printed_text_is_picked_harmlessly_and_says_so(client, players):
    scan = Picture.objects.create(digest="a-1200x857", webp=b"")
    for player, slug in zip(players, ["mine", "theirs"], strict=False):
        give(player, slug, printed_text="Shout.", picture=scan, whole_card=True)
    table = Table.seating(players[:2], characters="owned")
    [leader] = table.view()["awaited"]
    table.send({"seat": leader, "do": "pick", "character": ["mine", "theirs"][leader]})
    assert {move["do"] for move in table.view(leader)["moves"]} <= {"strike", "discard"}
    page = client.get(f"/matches/{table.id}/characters/").text
    for part in ["whole sideways", "/pictures/small/a-1200x857.webp", "No effect online."]:
        assert part in page
