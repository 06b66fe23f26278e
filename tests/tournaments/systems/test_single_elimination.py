from random import Random

import pytest

from tournaments.systems import single_elimination
from tournaments.systems.results import Result


def ready(rounds):
    return [tuple(slot.entrants) for slots in rounds for slot in slots if slot.is_ready]


def play(count, pick=min, rng=None):
    seeds, results = range(1, count + 1), []
    while pairs := ready(rounds := single_elimination.bracket(seeds, results)):
        pair = rng.choice(pairs) if rng else pairs[0]
        results.append(Result(pair, (pick(pair),)))
    return rounds, results


def test_seed_one_meets_the_last_seed_and_the_top_seeds_get_the_byes():
    assert ready(single_elimination.bracket(range(1, 9), [])) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert ready(single_elimination.bracket(range(1, 6), [])) == [(4, 5), (2, 3)]


@pytest.mark.parametrize("count", range(2, 34))
def test_any_field_takes_one_match_fewer_than_it_has_entrants(count):
    rng = Random(count)
    rounds, results = play(count, pick=rng.choice, rng=rng)
    assert (single_elimination.is_over(rounds), len(results)) == (True, count - 1)
    assert single_elimination.places(rounds)[results[-1].winners[0]] == 1


@pytest.mark.parametrize("count", [4, 11, 16, 33])
def test_the_best_seeds_meet_as_late_as_they_can(count):
    rounds, _ = play(count)
    for left, slots in enumerate(reversed(rounds[1:]), start=1):
        assert {seed for slot in slots for seed in slot.entrants} == set(range(1, 2**left + 1))


def test_those_who_go_out_together_share_a_place():
    assert single_elimination.places(play(6)[0]) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5}


def test_after_a_double_forfeit_the_next_opponent_has_a_walkover():
    rounds = single_elimination.bracket([1, 2, 3, 4], [Result((1, 4), ()), Result((2, 3), (3,))])
    assert single_elimination.places(rounds) == {3: 1, 1: 2, 2: 2, 4: 2}
