from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.tournament_records import (
    beat,
    bye,
    event,
    meetings,
    places,
    play_out,
    play_round,
    rows,
)
from tournaments.systems import changes, pools, round_robin
from tournaments.systems.record import Cut
from tournaments.systems.scorecards import is_struck
from tournaments.systems.tournament import pair


@pytest.mark.parametrize("count", range(2, 13))
def test_a_round_robin_has_everyone_meet_once_in_the_fewest_rounds(count):
    record = play_out(event("round-robin", count))
    assert len(meetings(record)) == len(set(meetings(record))) == count * (count - 1) // 2
    assert len(record.rounds) == count - 1 + count % 2


@pytest.mark.parametrize("count", range(4, 11))
def test_it_takes_no_longer_after_a_first_round_that_was_paired_by_hand(count):
    for seed in range(5):
        order = Random(seed).sample(range(1, count + 1), count)
        first = [beat(*seats) for seats in zip(order[::2], order[1::2], strict=False)]
        assert len(play_out(event("round-robin", count, first)).rounds) == count - 1 + count % 2


def test_a_rest_earns_nothing():
    assert rows(event("round-robin", 3, [beat(2, 3), bye(1)]))[1].points == 0


def test_a_late_entrant_catches_up_and_a_drop_is_owed_nothing():
    record = play_out(changes.enter_late(play_round(event("round-robin", 4)), 5))
    assert len(set(meetings(record))) == 10
    record = play_out(changes.drop(play_round(event("round-robin", 4)), 1))
    assert (len(meetings(record)), rows(record)[1].points) == (4, 3)


def test_seeds_snake_across_the_pools():
    assert pools.draw(range(1, 12), 4) == ((1, 6, 7), (2, 5, 8, 11), (3, 4, 9, 10))


def test_of_two_clubmates_the_lower_seed_moves():
    assert pools.draw(range(1, 7), 3, {1: "Salle A", 4: "salle  a"}) == ((1, 3, 5), (2, 4, 6))


@given(st.lists(st.sampled_from(["", *"abcdef"]), min_size=2, max_size=50), st.integers(2, 8))
def test_pools_and_every_club_in_them_are_as_even_as_can_be(clubs, size):
    drawn = pools.draw(range(len(clubs)), size, dict(enumerate(clubs)))
    assert sorted(fencer for pool in drawn for fencer in pool) == list(range(len(clubs)))
    assert 2 <= min(map(len, drawn)) >= max(map(len, drawn)) - 1
    assert all([one // len(drawn) for one in pool] == [*range(len(pool))] for pool in drawn)
    for club in "abcdef":
        members = [sum(clubs[fencer] == club for fencer in pool) for pool in drawn]
        assert max(members) - min(members) <= 1


@pytest.mark.parametrize("count", range(3, 17))
def test_nobody_fences_twice_in_a_row_where_that_can_be_avoided(count):
    bouts = meetings(play_out(event("pool", count)))
    planned = round_robin.schedule(range(1, count + 1))
    assert bouts == [frozenset(bout) for bouts in planned for bout in bouts]
    assert sum(bool(one & other) for one, other in pairwise(bouts)) == (2 if count < 5 else 0)


def test_pools_of_different_sizes_are_ranked_by_the_share_of_bouts_won():
    record = play_out(event("pool", 7, pools=pools.draw(range(1, 8), 4)))
    assert places(record) == {1: 1, 2: 1, 3: 3, 4: 4, 6: 5, 5: 6, 7: 6}
    assert Counter(len(seats & {1, 4, 5}) for seats in meetings(record)) == {2: 3, 0: 6}


def test_the_bouts_of_a_fencer_who_withdraws_are_struck_and_stay_visible():
    record = changes.drop(event("pool", 3, [beat(3, 1, 5, 0)], [beat(1, 2, 5, 4)]), 3)
    assert places(record) == {1: 1, 2: 2, 3: 3}
    assert rows(record)[1].tiebreaks == {"victories": 1, "difference": 1, "scored": 5}
    assert [is_struck(record, table) for _, table in record.tables()] == [True, False]


def test_a_late_fencer_joins_the_smallest_pool():
    record = play_round(event("pool", 7, pools=pools.draw(range(1, 8), 4)))
    assert changes.enter_late(record, 8).pools == ((1, 4, 5, 8), (2, 3, 6, 7))


@pytest.mark.parametrize("system", ["swiss", "round-robin", "pool"])
@pytest.mark.parametrize("bracket", ["single", "double"])
def test_a_cut_seeds_the_bracket_from_the_standings(system, bracket):
    stage = play_out(event(system, 6, planned_rounds=5), max)
    record = replace(stage, cut=Cut(event(bracket, 0), size=4))
    assert pair(record).tables == [(6, 3), (5, 4)]
    finish = places(play_out(record))
    assert (finish[3], finish[4], finish[2], finish[1]) == (1, 2, 5, 6)


def test_whoever_leaves_before_the_bracket_makes_room_and_later_gives_a_walkover():
    record = replace(play_out(event("pool", 6)), cut=Cut(event("single", 0), size=4))
    early = changes.drop(record, 2)
    assert (pair(early).tables, rows(early)[1].points) == ([(1, 5), (3, 4)], 15)
    late = changes.drop(changes.report(record, beat(1, 4)), 2)
    assert pair(late).tables == [(1, 3)]


def test_pools_order_those_who_go_out_together_and_other_stages_do_not():
    cut = Cut(event("single", 0))
    assert [*places(play_out(event("pool", 7, cut=cut))).values()] == [1, 2, 3, 3, 5, 6, 7]
    assert [*places(play_out(event("round-robin", 7, cut=cut))).values()] == [1, 2, 3, 3, 5, 5, 5]


def test_the_organizer_is_told_of_a_tie_at_the_cut():
    stage = play_out(event("pool", 6, pools=pools.draw(range(1, 7), 3)))
    draw = pair(replace(stage, cut=Cut(event("single", 0), size=3)))
    assert draw.warnings == ("3 and 4 are level at the cut, so the higher seeds go through.",)
