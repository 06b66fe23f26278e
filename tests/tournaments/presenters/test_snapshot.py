"""Visitors share what was worked out from a record, and never see it out of date."""

import pytest

from tests.support.leaderboard_checks import overturn
from tests.support.tournament_play import SET_UPS, favourite_wins, open_tables, play_out, record_of
from tournaments.control.presenters import ControlPanel
from tournaments.models.tournaments import Tournament
from tournaments.presenters import brackets, rounds, standings
from tournaments.presenters.snapshot import CACHED_TOURNAMENTS, SharedState, Snapshot
from tournaments.public.serializers import serialized_standings
from tournaments.services import entrant_status
from tournaments.systems import tournament as systems


def look_at(cup):
    return Snapshot(Tournament.objects.get(pk=cup.pk))


def look_afresh(cup):
    """From the entrants' models, and with nothing that other visitors have worked out."""
    snapshot = look_at(cup)
    snapshot.entrants = cup.entrants.in_bulk()
    snapshot.state = SharedState(snapshot.tournament, snapshot.entrants)
    return snapshot


def all_shown(snapshot):
    def box(one):
        lines = [line._replace(entrant=str(line.entrant)) for line in one.lines]
        return lines, one.table, one.note, one.why

    seats = rounds.seats_by_name(snapshot, rounds.choose_group(snapshot)[1])
    return (
        serialized_standings(snapshot.state),
        [(str(it.entrant), it.entrant.club, it.where, *map(str, it.opponents)) for it in seats],
        [box(one) for tree in brackets.trees_of(snapshot) for one in tree.boxes],
    )


def test_standings_are_worked_out_once_while_nothing_changes(make_paper_cup):
    cup = make_paper_cup(4, system="swiss")
    assert standings.rows_of(look_at(cup).state) is standings.rows_of(look_at(cup).state)


def test_only_the_latest_tournaments_are_kept(make_paper_cup):
    first = look_at(make_paper_cup(2))
    kept = first.state
    for _ in range(CACHED_TOURNAMENTS):
        assert look_at(make_paper_cup(2)).state is not kept
    assert look_at(first.tournament).state is not kept


@pytest.mark.parametrize("set_up", SET_UPS.values(), ids=SET_UPS)
def test_after_every_result_it_shows_what_a_fresh_look_does(make_paper_cup, set_up):
    cup = make_paper_cup(5, **set_up)

    def check():
        assert all_shown(look_at(cup)) == all_shown(look_afresh(cup))
        record = record_of(cup)
        places = [(row.id, row.place) for row in systems.standings(record)]
        assert [*systems.places_of(record).items()] == places

    while tables := open_tables(cup):
        check()
        favourite_wins(tables[0])
    check()


def rename(cup, user):
    user.username = "Renamed"
    user.save()


CHANGES = {
    "a player's name": rename,
    "a walk-up's name": lambda cup, user: cup.entrants.filter(seed=2).update(name="Zed"),
    "a club": lambda cup, user: cup.entrants.update(club="Sherwood"),
    "a deleted account": lambda cup, user: user.delete(),
    "a drop": lambda cup, user: entrant_status.leave(tournament_id=cup.pk, user_id=user.pk),
    "calling off": lambda cup, user: Tournament.objects.update(status="called-off"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_shows_at_once_without_any_word_of_it(make_paper_cup, user, change):
    cup = make_paper_cup(3, users=[user])
    before = all_shown(look_at(cup))
    change(cup, user)
    assert before != all_shown(look_at(cup)) == all_shown(look_afresh(cup))


def test_a_correction_shows_at_once(client, make_paper_cup):
    cup = play_out(make_paper_cup(["Ann", "Bob"]))
    address = f"/api/v1/tournaments/{cup.slug}/standings/"
    before = [row["name"] for row in client.get(address).json()["results"]]
    overturn(cup)
    assert [row["name"] for row in client.get(address).json()["results"]] == before[::-1]


def test_the_control_page_lists_the_players_and_the_open_table(make_paper_cup):
    cup = make_paper_cup(["Ann", "Bob"], system="swiss")
    [table] = open_tables(cup)
    assert [str(one.entrant) for one in ControlPanel(cup).found_players] == ["Ann", "Bob"]
    assert [one.table.pk for one in ControlPanel(cup).open_tables] == [table.pk]
