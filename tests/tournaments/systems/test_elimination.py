from collections import Counter
from itertools import product
from random import Random

import pytest

from tests.support.tournament_records import (
    beat,
    both_absent,
    event,
    meetings,
    places,
    play_out,
    play_round,
)
from tournaments.systems import changes, double_elimination
from tournaments.systems.brackets import LoserOf, Part
from tournaments.systems.record import Impossible
from tournaments.systems.results import Ending, Table
from tournaments.systems.tournament import is_over, pair, standings


@pytest.mark.parametrize("count", [2, 3, 5, 6, 7, 9, 12, 17, 24])
def test_double_elimination_puts_everyone_but_the_champion_out_after_two_defeats(count):
    for seed in range(4):
        record = play_out(event("double", count), Random(seed).choice)
        defeats = Counter(s for _, t in record.tables() for s in t.seats if s not in t.winners)
        champion, *others = (row.id for row in standings(record))
        assert {defeats[other] for other in others} == {2}
        assert len(meetings(record)) == 2 * count - 2 + defeats[champion] <= 2 * count - 1


def test_a_second_final_is_played_only_if_the_losers_champion_wins_the_first():
    record = event("double", 3, [beat(2, 3)], [beat(1, 2)], [beat(3, 2)])
    assert is_over(changes.report(record, beat(1, 3)))
    record = changes.report(record, beat(3, 1))
    [second] = pair(record).pairings
    assert (second.seats, second.title) == ((1, 3), "Second final")
    assert places(changes.report(record, beat(3, 1))) == {3: 1, 1: 2, 2: 3}


def test_places_in_double_elimination_go_by_the_losers_round():
    assert list(places(play_out(event("double", 8))).values()) == [1, 2, 3, 4, 5, 5, 7, 7]


def first_possible_rematch(entrants):
    """The first losers' round into which both players of one winners' match can come."""
    behind = {}
    for fixture in double_elimination.layout(entrants):
        sides = [
            set() if isinstance(source, int) else behind[source.position]
            for source in fixture.sources
        ]
        if fixture.position.part is Part.WINNERS:
            behind[fixture.position] = {fixture.position} | sides[0] | sides[1]
            continue
        # A loser may have beaten the loser of any match that led to theirs.
        drops = [
            {source.position} if isinstance(source, LoserOf) else side
            for source, side in zip(fixture.sources, sides, strict=True)
        ]
        if any(a in behind[b] or b in behind[a] for a, b in product(*drops)):
            return fixture.position.round
        behind[fixture.position] = drops[0] | drops[1]
    return None


@pytest.mark.parametrize("depth", [3, 4, 5])
def test_no_other_crossing_puts_a_rematch_off_for_longer(depth, monkeypatch):
    ours, others = first_possible_rematch(2**depth), set()
    for flips in product(*(range(2**bits) for bits in reversed(range(depth - 1)))):
        monkeypatch.setattr(double_elimination, "crossings", lambda _, flips=flips: flips)
        others.add(first_possible_rematch(2**depth))
    assert ours == max(others) > min(others)


def test_third_place_is_shared_unless_it_is_played_for():
    assert list(places(play_out(event("single", 4))).values()) == [1, 2, 3, 3]
    record = play_round(event("single", 4, third_place=True))
    assert pair(record).tables == [(4, 3), (1, 2)]
    assert places(play_out(record, max)) == {2: 1, 1: 2, 4: 3, 3: 4}
    assert places(play_out(event("single", 3, third_place=True))) == {1: 1, 2: 2, 3: 3}


def test_a_series_goes_on_until_one_has_won_most_of_it():
    record = event("single", 2, [beat(1, 2)], [beat(2, 1)], best_of=3)
    assert pair(record).pairings[0].why == "1 and 2 stand at 1 to 1 in a best of 3."
    assert places(changes.report(record, beat(2, 1))) == {2: 1, 1: 2}
    assert len(meetings(play_out(event("double", 4, best_of=5)))) == 6 * 3


def test_a_no_show_loses_the_whole_series():
    forfeit = Table((1, 2), (2,), ending=Ending.FORFEIT)
    record = event("single", 2, [beat(1, 2)], [forfeit], best_of=5)
    assert (is_over(record), places(record)) == (True, {2: 1, 1: 2})


@pytest.mark.parametrize("system", ["single", "double"])
def test_the_bracket_moves_on_when_both_fail_to_appear(system):
    record = play_out(event(system, 8, [both_absent(1, 8)]))
    assert [seats for seats in meetings(record) if seats & {1, 8}] == [{1, 8}]
    assert places(record)[2] == 1


@pytest.mark.parametrize("system", ["single", "double"])
def test_the_bracket_moves_on_after_a_disqualification(system):
    before = play_round(event(system, 8))
    record = play_out(changes.disqualify(changes.start(before, pair(before).tables), 1))
    assert record.rounds[0] == before.rounds[0]
    assert (places(record)[2], places(record)[1]) == (1, 8)


def test_a_walkover_stands_when_whoever_had_it_leaves_later():
    record = play_round(play_round(changes.drop(event("single", 8), 8)))
    assert places(changes.drop(record, 1)) == {2: 1, 1: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 5, 8: 5}


def test_a_late_entrant_takes_a_bye_that_has_not_been_used():
    record = event("single", 6, [beat(4, 5)])
    assert (2, 7) in pair(changes.enter_late(record, 7)).tables
    for late in (event("single", 7, [beat(4, 5)], [beat(1, 4)]), event("single", 4, [beat(1, 4)])):
        with pytest.raises(Impossible, match="no bye left"):
            changes.enter_late(late, 9)


def test_two_who_wait_in_one_round_can_be_swapped_by_hand():
    record = changes.swap(play_round(event("single", 8)), 4, 3)
    assert pair(record).tables == [(1, 3), (2, 4)]
    assert pair(record).pairings[0].why.endswith("the organizer paired them.")
    assert pair(changes.swap(event("single", 3), 1, 3)).tables == [(2, 1)]
    with pytest.raises(Impossible, match="not waiting in the same round"):
        changes.swap(record, 1, 8)


def test_a_pairing_says_how_each_side_came_to_it():
    assert pair(event("single", 2)).pairings[0].why == "1 is seed 1, and 2 is seed 2."
    assert [pairing.why for pairing in pair(play_round(event("double", "ABCD"))).pairings] == [
        "A beat D (Winners' round 1), and B beat C (Winners' round 1).",
        "D lost to A (Winners' round 1), and C lost to B (Winners' round 1).",
    ]
