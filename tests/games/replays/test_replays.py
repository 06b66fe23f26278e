import gzip
import json
from pathlib import Path

import pytest
from rest_framework.test import APIClient

from games.matches.services import departures
from games.matches.services.endings import award
from games.matches.services.ticks import advance
from games.models import Match
from games.replays.presenters import frames_of
from games.rules import records
from games.rules.fmsf.cards import cards_for
from tests.support import characters, fencing_bouts, stacked_decks
from tests.support.tables import Table

CASES = Path(__file__).parents[2] / "cases"
HANDS = (
    "high/side high/low low/high side/low press-low",
    "low/high low/side wild grapple press-high",
)
STRIKE = {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1}


def merged(known, changes):
    """As the manual tells a client to."""
    both = {name for name in changes if type(changes[name]) is type(known.get(name)) is dict}
    return known | changes | {name: merged(known[name], changes[name]) for name in both}


def views_of(frames):
    view = {}
    return [view := merged(view, frame) for frame in frames]


def fetch(table):
    return APIClient().get(f"/api/v1/matches/{table.id}/replay/")


def give_up(table, seat):
    departures.leave(match_id=table.id, user_id=table.user_at(seat))
    return table


@pytest.fixture
def duel(players):
    return Table.seating(players[:2], stacked_decks.setup(*HANDS))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["fmsf", "fencing"])
def test_the_frames_of_reference_records_add_up_to_every_position(game):
    cases = [json.loads(line) for line in (CASES / f"{game}.jsonl").read_text().splitlines()]
    engine = records.ENGINES[game]
    for record in [case for case in cases if case["expect"]["ok"]][:40]:
        views = views_of(frames_of(record, throws={}, result={"winners": []}))
        state = engine.start(record)
        for seq, move in enumerate(record["moves"], start=1):
            state = engine.apply(state, engine.read_move(move))
            view, watched = views[seq], engine.view_for(state, None)
            assert move.items() <= view["played"][0].items()
            assert view["hands"] == engine.reveal(state)["hands"]
            assert watched.pop("faces", {}).items() <= view.get("faces", {}).items()
            del watched["recent"]
            assert watched.items() <= view.items()
        assert views[-1]["hands"] == record["expect"]["hands"]
        assert [bool(view["result"]) for view in views] == [False] * (len(views) - 1) + [True]


def test_a_running_match_gives_nothing_even_to_its_players(duel, players, client, api_as):
    answer = api_as(players[0]).get(f"/api/v1/matches/{duel.id}/replay/")
    assert (answer.status_code, answer.json()["error"]) == (403, "not-over")
    page = client.get(f"/matches/{duel.id}/replay/")
    assert page.status_code == 403
    assert "opens when the match is over" in page.text
    assert "press-low" not in page.text


def test_a_table_that_never_began_and_an_unknown_match_have_no_replay(user, client, api):
    table = api.post("/api/v1/matches/").json()["id"]
    departures.leave(match_id=table, user_id=user.pk)
    assert "closed before its match began" in client.get(f"/matches/{table}/replay/").text
    assert client.get("/matches/nothing/replay/").status_code == 404
    assert api.get("/api/v1/matches/nothing/replay/").json()["error"] == "not-found"


def test_a_match_that_the_rules_ended_has_a_frame_for_the_start_and_each_move(duel):
    views = views_of(fetch(duel.win_for(1)).json()["frames"])
    assert [view["seq"] for view in views] == list(range(duel.match.seq + 1))
    assert views[-1]["result"] == {"winners": [1], "ending": "points", "sudden_death": None}


@pytest.mark.parametrize(
    ("ending", "end"),
    [
        ("resignation", lambda table: give_up(table, 0)),
        ("aborted", lambda table: give_up(table, 1)),
        ("organizer", lambda table: award(match_id=table.id, seat=0)),
    ],
)
def test_an_early_ending_follows_the_position_that_was_left(duel, ending, end):
    end(duel.play(STRIKE))
    start, left, over = views_of(fetch(duel).json()["frames"])
    assert start["hands"] == [sorted(hand.split()) for hand in HANDS]
    assert (left["awaited"], left["result"], left["live"]["card"]) == ([1], None, "high/side")
    assert (over["awaited"], over["played"], over["result"]["ending"]) == ([], [], ending)
    assert over["hands"] == left["hands"]


def test_a_clash_of_presses_belongs_to_the_move_that_won_it(players, clock):
    duel = Table.seating(players[:2], stacked_decks.setup(*HANDS), press_window=1)
    duel.send({"seat": 0, "do": "press", "card": "press-low", "target": 1})
    duel.send({"seat": 1, "do": "press", "card": "press-high", "target": 0})
    clock.tick(2)
    advance(match_id=duel.id)
    throws = duel.view()["throws"]
    assert throws["rounds"]
    views = views_of(fetch(give_up(duel, 0)).json()["frames"])
    assert [view["throws"] for view in views] == [None, throws, None]


def test_characters_that_were_not_picked_stay_private(players, client):
    cast = characters.cast("falstaff fhidden", "fergus fsecret")
    duel = Table.seating(players[:2], stacked_decks.setup(*HANDS, characters=cast))
    give_up(duel.play({"seat": 0, "do": "pick", "character": "falstaff"}), 1)
    for answer in (fetch(duel), client.get(f"/matches/{duel.id}/replay/")):
        assert "Falstaff" in answer.text
        assert not any(slug in answer.text for slug in ("fhidden", "fergus", "fsecret"))


def test_a_fencing_card_is_sent_once_and_only_when_it_comes_into_sight(players):
    setup = fencing_bouts.stacked()
    setup["decks"][0][20] = "fleche"
    bout = Table.seating(players[:2], setup, game="fencing").play(*fencing_bouts.PUBLISHED_EXAMPLE)
    frames = fetch(give_up(bout, 0)).json()["frames"]
    sent = [card for frame in frames for card in frame.get("faces", {})]
    assert len(sent) == len(set(sent))
    assert set(" ".join(fencing_bouts.EXAMPLE_HANDS).split()) <= set(sent)
    assert "fleche" not in json.dumps(frames)


def test_a_tie_and_its_sudden_death_lead_to_each_other(players, client):
    tie = Table.seating(players[:2], fencing_bouts.stacked(), game="fencing", sudden_death=True)
    tie.play(*fencing_bouts.LEVEL_AT_TIME)
    decider = Table(tie.match.sudden_death.pk)
    assert fetch(tie).json()["result"]["sudden_death"] == decider.id
    assert fetch(decider).status_code == 403
    assert f'href="/matches/{decider.id}/"' in client.get(f"/matches/{tie.id}/replay/").text

    give_up(decider, 0)
    assert fetch(decider).json()["settles"] == tie.id
    for one, other in [(tie, decider), (decider, tie)]:
        assert f"/matches/{other.id}/replay/" in client.get(f"/matches/{one.id}/replay/").text


def test_players_are_those_who_sat_down_unless_they_are_suspended(players, client):
    setup = {"seats": 4, "first": 1, "deck": cards_for(4)}
    table = Table.seating(players, setup, bots=1).given_up_by(1)
    award(match_id=table.id, seat=0)
    players[2].is_active = False
    players[2].save()
    assert fetch(table).json()["players"] == [
        {"id": players[0].pk, "name": players[0].username, "bot": None, "departure": None},
        {"id": players[1].pk, "name": players[1].username, "bot": None, "departure": "resignation"},
        {"id": None, "name": "Former player", "bot": None, "departure": None},
        {"id": None, "name": "Bucket", "bot": "easy", "departure": None},
    ]
    page = client.get(f"/matches/{table.id}/replay/").text
    assert f"/players/{players[0].pk}/" in page
    assert players[2].username not in page
    assert '<meta name="robots" content="noindex">' in page


def test_a_name_stays_text(make_user, user, client):
    duel = give_up(Table.seating([make_user("</script><b>x"), user]), 0)
    assert "<b>x" not in client.get(f"/matches/{duel.id}/replay/").text


def test_a_link_followed_from_another_site_comes_compressed(duel, client):
    Match.objects.update(private=True)
    give_up(duel, 0)
    headers = {"Accept-Encoding": "gzip", "Sec-Fetch-Site": "cross-site"}
    for path in (f"/matches/{duel.id}/replay/", f"/api/v1/matches/{duel.id}/replay/"):
        assert b"press-low" in gzip.decompress(client.get(path, headers=headers).content)
