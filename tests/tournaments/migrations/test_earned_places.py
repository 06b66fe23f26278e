"""What upgrading does to events that ended while a no-show still had a place."""

from collections import Counter
from importlib import import_module

import pytest
from django.apps import apps

from binder.models.collections import Copy
from binder.services.collections import give_prizes
from tests.support.tournament_play import enter_win, open_tables, play_out
from tournaments.models.tournaments import Tournament
from tournaments.services import prizes, results
from tournaments.systems.results import Ending

MIGRATION = import_module("tournaments.migrations.0019_earned_places")


def upgrade():
    MIGRATION.protect_prizes(apps, None)
    MIGRATION.update_events(apps, None)
    for cup in prizes.unsettled():
        prizes.settle(tournament_id=cup.pk)


def holders():
    return dict(Counter(str(copy.owner) for copy in Copy.objects.won()))


def places(cup):
    return list(cup.entrants.values_list("place", flat=True))


@pytest.fixture
def old_cup(paper_cup, players, crown):
    """Ann had a bye and missed the final, and was given second place and its Crown."""
    cup = paper_cup(players[:3])
    ann, bob, cat = cup.entrants.all()
    enter_win(open_tables(cup)[0], bob)
    [final] = open_tables(cup)
    results.enter(tournament_id=cup.pk, table_id=final.pk, winners=[bob.pk], ending=Ending.FORFEIT)
    cup.refresh_from_db()
    cup.prizes.create(card=crown, to_place=2, settled_version=cup.version)
    for entrant, place in [(bob, 1), (ann, 2), (cat, 3)]:
        cup.entrants.filter(pk=entrant.pk).update(place=place)
    for winner in (bob, ann):
        [copy] = give_prizes(user_ids=[winner.user_id], card=crown, occasion=cup.name)
        winner.awards.create(card=crown, number=1, copy=copy, given_to=winner.user)
    return cup


def test_a_given_prize_stays_and_whoever_moves_up_gets_one(old_cup, client):
    upgrade()
    prizes.prizes_edited(tournament_id=old_cup.pk)
    assert (places(old_cup), holders()) == ([None, 1, 2], {"Ann": 1, "Bob": 1, "Cat": 1})
    assert "Won by Bob, Cat" in client.get(old_cup.get_absolute_url()).text
    [note] = prizes.organizer_warnings(old_cup)
    assert note.startswith("Ann was given the prize Crown under earlier rules, and keeps it.")


def test_an_organizer_still_moves_the_prizes_that_were_rightly_won(old_cup):
    upgrade()
    old_cup.prizes.update(from_place=2)
    prizes.prizes_edited(tournament_id=old_cup.pk)
    assert holders() == {"Ann": 1, "Cat": 1}


@pytest.mark.slow
@pytest.mark.parametrize("status", ["running", "finished"])
@pytest.mark.parametrize(
    "record",
    [
        {},
        [],
        "text",
        {"cut": 8},
        {"cut": {"size": 2}},
        {"system": "single", "entrants": [1, 1], "rounds": [[None]]},
        {"system": "single", "entrants": ["A", "B"], "rounds": []},
    ],
    ids=str,
)
def test_an_odd_record_is_left_alone_and_holds_up_no_other(
    paper_cup, players, old_cup, status, record
):
    odd = play_out(paper_cup(players[:2]))
    Tournament.objects.filter(pk=odd.pk).update(record=record, status=status, cut_size=8)
    upgrade()
    odd.refresh_from_db()
    assert (odd.record, places(odd), places(old_cup)) == (record, [1, 2], [None, 1, 2])
