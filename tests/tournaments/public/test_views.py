"""What onlookers see of each system."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.tournament_play import (
    SET_UPS,
    enter_win,
    favourite_wins,
    open_tables,
    play_out,
    players_at,
    record_of,
)
from tournaments.presenters import brackets
from tournaments.presenters.snapshot import Snapshot
from tournaments.services import results
from tournaments.services.transaction import edit_tournament
from tournaments.systems import changes
from tournaments.systems.results import Ending
from tournaments.systems.tournament import champions

PARTS = [
    *(f"?tab={tab}" for tab in ["bracket", "pools", "tables", "standings", "players"]),
    *(f"print/{what}/" for what in ["pairings", "slips", "pools", "bracket", "standings"]),
    "screen/",
]


def words_on(client, cup, part=""):
    page = client.get(cup.get_absolute_url() + part)
    assert page.status_code == 200, part
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def boxes_of(cup):
    cup.refresh_from_db()
    return {box.key: box for tree in brackets.trees_of(Snapshot(cup)) for box in tree.boxes}


@pytest.mark.slow
@pytest.mark.parametrize("set_up", SET_UPS.values(), ids=SET_UPS)
def test_every_part_opens_from_start_to_finish_and_keeps_addresses_private(
    client, make_paper_cup, set_up
):
    cup = make_paper_cup(["<b>x</b>", "Bo", "Cy", "Di", "Ed"], **set_up)
    first = cup.entrants.first()
    for step in (lambda: favourite_wins(open_tables(cup)[0]), lambda: play_out(cup)):
        step()
        for part in [*PARTS, f"?player={first.pk}"]:
            page = client.get(cup.get_absolute_url() + part)
            assert page.status_code == 200, part
            assert "example.org" not in page.text
            assert "<b>x" not in page.text
    assert "Champion <b>x</b>" in words_on(client, cup)


@pytest.mark.parametrize("system", ["single", "double", "round-robin"])
def test_nobody_is_champion_if_nobody_came(client, make_paper_cup, system):
    def neither_comes(table):
        results.enter(
            tournament_id=cup.pk, table_id=table.pk, winners=[], ending=Ending.DOUBLE_FORFEIT
        )

    cup = make_paper_cup(4, system=system)
    play_out(cup, neither_comes)
    assert (cup.status, champions(record_of(cup))) == ("finished", [])
    assert "Champion" not in words_on(client, cup) + words_on(client, cup, "screen/")
    assert "Final standings" in words_on(client, cup, "print/standings/")
    assert "Won by nobody" in client.get("/tournaments/").text


def test_whoever_came_is_champion_without_a_game(client, make_paper_cup):
    cup = make_paper_cup(["Al", "Bo"])
    bo = cup.entrants.get(name="Bo")
    enter_win(open_tables(cup)[0], bo, ending=Ending.FORFEIT)
    assert champions(record_of(cup)) == [bo.pk]
    assert "Champion Bo" in words_on(client, cup)


def test_the_screen_and_the_sheets_open_before_the_start(client, make_paper_cup, make_user):
    cup = make_paper_cup(["Al", "Bo"], started=False)
    client.force_login(make_user(is_staff=True, is_superuser=True))
    assert "2 players Al Bo" in words_on(client, cup, "screen/")
    assert "Nobody has been paired yet" in words_on(client, cup, "print/pairings/")
    assert client.get(f"{cup.get_absolute_url()}print/napkins/").status_code == 404


def test_a_swiss_shows_its_round_and_why_each_pair_meets(client, make_paper_cup):
    cup = make_paper_cup(5, system="swiss", planned_rounds=3)
    first_round = open_tables(cup)
    for table in first_round:
        favourite_wins(table)
    page = words_on(client, cup)
    assert "Round 2 of 3" in page
    assert all(table.why in page for table in cup.tables.filter(round=2))
    assert first_round[0].why in words_on(client, cup, "?tab=tables&part=round-1")


def test_a_place_says_which_tie_break_settled_it(client, make_paper_cup):
    cup = make_paper_cup(["Al", "Bo", "Cy"], system="round-robin")
    margins = {"Al": ("Bo", 0), "Bo": ("Cy", 3), "Cy": ("Al", 4)}

    def in_a_circle(table):
        players = {str(one): one for one in players_at(table)}
        winner = next(name for name in players if margins[name][0] in players)
        loser, score = margins[winner]
        enter_win(table, players[winner], scores={players[winner].pk: 5, players[loser].pk: score})

    page = words_on(client, play_out(cup, in_a_circle))
    assert "Al is level with Cy on points, and ahead on score difference, 4 to -1." in page
    assert "1 Al W5 L4 1 9 5 4 1" in words_on(client, cup, "?tab=pools")
    assert "Round 1 Round 2 Round 3" in words_on(client, cup, "?tab=tables")


def test_the_bouts_of_one_who_left_a_pool_are_crossed_out(client, make_paper_cup):
    cup = make_paper_cup(4, system="pool")
    table = open_tables(cup)[0]
    favourite_wins(table)
    with edit_tournament(cup.pk) as editor:
        editor.record = changes.drop(editor.record, players_at(table)[0].pk)
    assert '<s title="Does not count">W</s>' in client.get(cup.get_absolute_url()).text


def test_a_series_shows_the_games_won_and_each_score(make_paper_cup):
    cup = make_paper_cup(2, best_of=3)
    one, other = cup.entrants.all()
    enter_win(open_tables(cup)[0], other, scores={one.pk: 2, other.pk: 5})
    final = boxes_of(cup)["winners-1-1"]
    assert [line.score for line in final.lines] == [0, 1]
    assert [game.words for game in final.games] == ["2\N{EN DASH}5"]
    assert final.table == open_tables(cup)[0]


def test_two_who_meet_three_times_have_each_table_in_its_own_box(make_paper_cup):
    cup = make_paper_cup(2, system="double")
    one, other = cup.entrants.all()
    assert boxes_of(cup)["finals-2-1"].note == "If needed"
    for winner in (one, other):
        enter_win(open_tables(cup)[0], winner)
    shown = [(box.table.meeting, box.note) for box in boxes_of(cup).values()]
    assert shown == [(1, ""), (2, ""), (3, "Table 1")]


def test_a_bracket_after_a_cut_has_the_seeds_that_were_earned(make_paper_cup):
    cup = make_paper_cup(3, system="round-robin", cut="single", cut_size=2)
    while not (table := open_tables(cup)[0]).in_cut:
        enter_win(table, max(players_at(table), key=lambda entrant: entrant.seed))
    lines = boxes_of(cup)["winners-1-1"].lines
    assert [(line.entrant.seed, line.seed) for line in lines] == [(3, 1), (2, 2)]


def test_a_large_bracket_is_cut_into_pieces_that_hold_every_match(client, make_paper_cup):
    cup = make_paper_cup(70, system="double")
    trees = brackets.trees_of(Snapshot(cup))
    pieces = brackets.split_to_fit(trees, boxes=16, rounds=5)
    assert {box.key for piece in pieces for box in piece.boxes} == set(boxes_of(cup))
    assert max(len(one.boxes) for piece in pieces for one in piece.rounds) == 16
    assert max(len(piece.rounds) for piece in pieces) == 5
    page = client.get(cup.get_absolute_url())
    assert page.text.count('class="bout') <= 31
    assert 'class="bout live"' in page.text


def test_a_player_is_found_by_a_part_of_their_name(client, make_paper_cup):
    cup = make_paper_cup(["Marian", "Martin", "Tuck", "Will"], system="swiss")
    several = words_on(client, cup, "?tab=players&q=MAR")
    assert "Marian Against Tuck Table 1 Martin Against Will Table 2" in several
    assert "Tuck Place 1" in words_on(client, cup, "?tab=players&q=tuc")
    assert "Nobody here has that name" in words_on(client, cup, "?tab=players&q=zz")
    assert "Round 1" in words_on(client, cup, "?tab=x&part=y&page=z&player=-")


@pytest.mark.parametrize("system", ["double", "swiss", "pool"])
def test_more_entrants_take_no_more_queries(client, make_paper_cup, system):
    def queries_for(cup):
        with CaptureQueriesContext(connection) as queries:
            for part in PARTS:
                client.get(cup.get_absolute_url() + part)
        return len(queries)

    small, large = (make_paper_cup(count, system=system) for count in (4, 30))
    assert queries_for(small) == queries_for(large)


def test_an_unchanged_page_costs_one_query(client, make_paper_cup, django_assert_num_queries):
    cup = make_paper_cup(4)
    showing = {"showing": client.get(cup.get_absolute_url()).context["fingerprint"]}
    with django_assert_num_queries(1):
        assert client.get(cup.get_absolute_url(), showing).status_code == 204
    favourite_wins(open_tables(cup)[0])
    assert client.get(cup.get_absolute_url(), showing).text.startswith('<div id="progress"')


@pytest.mark.slow
@pytest.mark.parametrize("set_up", SET_UPS)
def test_the_reasons_tell_namesakes_apart_once_they_are_renamed(client, make_paper_cup, set_up):
    cup = play_out(make_paper_cup(["Sam"] * 6, **SET_UPS[set_up]))
    for seed in range(1, 7):
        cup.entrants.filter(seed=seed).update(name=f"Nick {{#{seed}}}")
    for table in client.get(f"/api/v1/tournaments/{cup.slug}/tables/").json()["results"]:
        assert all(seat["name"] in table["why"] for seat in table["seats"])
        assert "their opponent" not in table["why"]
    assert not any("Sam" in client.get(cup.get_absolute_url() + part).text for part in PARTS)


def test_the_bracket_is_public_and_names_stay_text(client, make_cup, make_user):
    cup = make_cup([make_user("<b>x</b>"), make_user(), make_user()], description="<i>y</i>")
    page = client.get(cup.get_absolute_url()).text
    assert all(
        words in page for words in ["Semi-finals", "Final", "Bye", "&lt;b&gt;x", "&lt;i&gt;y"]
    )


def test_a_page_that_asks_again_is_sent_only_what_has_changed(client, make_cup, user):
    cup = make_cup(1, started=False)
    showing = {"showing": client.get(cup.get_absolute_url()).context["fingerprint"]}
    assert client.get(cup.get_absolute_url(), showing).status_code == 204
    cup.entrants.create(user=user)
    assert client.get(cup.get_absolute_url(), showing).status_code == 200


def test_a_large_bracket_takes_no_more_queries_than_a_small_one(client, make_cup):
    counts = []
    for cup in (make_cup(2), make_cup(20)):
        with CaptureQueriesContext(connection) as queries:
            client.get(cup.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("page", ["/tournaments/{}/print/pairings/", "/admin/control/{}/players/"])
def test_an_accent_does_not_send_a_name_to_the_end(make_paper_cup, make_user, client, page):
    cup = make_paper_cup(["Walter", "Élodie", "Bram", "Fiona"], system="swiss")
    client.force_login(make_user(is_staff=True, is_superuser=True))
    shown = client.get(page.format(cup.slug)).text.split('class="by-name"')[-1]
    places = [shown.index(f">{name}") for name in ["Bram", "Élodie", "Fiona", "Walter"]]
    assert places == sorted(places)


def test_whoever_falls_to_the_losers_bracket_is_not_told_they_are_through(make_cup, client):
    cup = make_cup(4, system="double", online=False)
    table = open_tables(cup)[0]
    winner, loser = players_at(table)
    enter_win(table, winner)
    for entrant, words in [(winner, "You are through."), (loser, "You are still in.")]:
        client.force_login(entrant.user)
        assert words in client.get(cup.get_absolute_url()).text
