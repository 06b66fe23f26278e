from random import Random

import pytest

from tests.support.tournament_records import beat, both_absent, event, places
from tournaments.systems import changes
from tournaments.systems.elimination import Bracket
from tournaments.systems.results import Table
from tournaments.systems.tournament import is_over, pair


def play(count, pick=min, rng=None):
    """Play one match at a time. Return the record, and its results in order."""
    record, results = event("single", count), []
    while pairs := pair(record).tables:
        seats = rng.choice(pairs) if rng else pairs[0]
        results.append(Table(seats, (pick(seats),)))
        record = changes.report(record, results[-1])
    return record, results


def test_seed_one_meets_the_last_seed_and_the_top_seeds_get_the_byes():
    assert pair(event("single", 8)).tables == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert pair(event("single", 5)).tables == [(4, 5), (2, 3)]


@pytest.mark.parametrize("count", range(2, 34))
def test_any_field_takes_one_match_fewer_than_it_has_entrants(count):
    rng = Random(count)
    record, results = play(count, pick=rng.choice, rng=rng)
    assert (is_over(record), len(results)) == (True, count - 1)
    assert places(record)[results[-1].winners[0]] == 1


@pytest.mark.parametrize("count", [4, 11, 16, 33])
def test_the_best_seeds_meet_as_late_as_they_can(count):
    matches = list(Bracket(play(count)[0]).matches.values())
    for left, number in enumerate(range(matches[-1].round, 1, -1), start=1):
        seeds = {seed for match in matches if match.round == number for seed in match.entrants}
        assert seeds == set(range(1, 2**left + 1))


def test_those_who_go_out_together_share_a_place():
    assert places(play(6)[0]) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5}


def test_after_a_double_forfeit_the_next_opponent_has_a_walkover():
    record = event("single", 4, [both_absent(1, 4), beat(3, 2)])
    assert places(record) == {3: 1, 1: 2, 2: 2, 4: 2}
