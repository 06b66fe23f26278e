from dataclasses import replace

import pytest

from tests.support.tournament_records import (
    beat,
    both_absent,
    bye,
    event,
    places,
    play_out,
    play_round,
)
from tournaments.systems import changes
from tournaments.systems.corrections import correct
from tournaments.systems.record import Cut, Impossible
from tournaments.systems.results import Result, Where
from tournaments.systems.tournament import is_over, pair, rated_results


def test_in_a_bracket_only_the_matches_that_followed_from_the_result_are_lost():
    record = play_out(event("single", 8))
    correction = correct(record, Where(1, 1), beat(8, 1))
    assert [table.seats for table in correction.struck.values()] == [(1, 4), (1, 2)]
    assert (correction.moved[1], correction.moved[8]) == ((1, 5), (5, 1))
    assert correction.record.rounds[1] == (beat(2, 3),)
    assert pair(correction.record).tables == [(8, 4)]
    assert places(record)[1] == 1


def test_a_corrected_score_strikes_nothing():
    correction = correct(play_out(event("double", 7)), Where(1, 1), beat(4, 5, 5, 3))
    assert (correction.struck, correction.moved, is_over(correction.record)) == ({}, {}, True)


def test_a_table_in_play_is_called_off_if_it_has_the_wrong_players():
    record = changes.start(play_round(event("single", 8)), [(1, 4), (2, 3)])
    correction = correct(record, Where(1, 1), None)
    assert (correction.called_off, correction.record.playing) == ([(1, 4)], ((2, 3),))
    assert pair(correction.record).tables == [(1, 8)]


def test_a_later_meeting_of_the_same_two_is_not_taken_for_an_earlier_one():
    correction = correct(play_out(event("double", 2)), Where(1, 1), None)
    assert list(correction.struck) == [Where(2, 1)]
    assert pair(correction.record).pairings[0].title == "Winners' final"


def test_a_game_that_a_series_did_not_need_is_struck():
    record = event("single", 2, [beat(1, 2)], [beat(2, 1)], [beat(2, 1)], best_of=3)
    correction = correct(record, Where(2, 1), beat(1, 2))
    assert (list(correction.struck), correction.moved) == ([Where(3, 1)], {1: (2, 1), 2: (1, 2)})


def test_in_a_swiss_later_rounds_stand_and_a_correction_back_undoes_it():
    record = play_out(event("swiss", 8, planned_rounds=3))
    correction = correct(record, Where(1, 1), beat(5, 1))
    assert correction.record.rounds[1:] == record.rounds[1:]
    assert correction.moved[5][1] < correction.moved[5][0]
    assert correct(correction.record, Where(1, 1), beat(1, 5)).record == record


def test_a_bracket_that_has_begun_keeps_its_seeds_unless_it_is_reseeded():
    stage = play_out(event("round-robin", 5))
    record = play_out(replace(stage, cut=Cut(event("single", 0), size=4)))
    where = next(where for where, table in record.tables() if table.seats == (4, 5))
    kept = correct(record, where, beat(5, 4))
    assert kept.record.cut == record.cut
    assert kept.warnings == ["The bracket keeps its seeds, which would now be 1, 2, 3 and 5."]
    reseeded = correct(record, where, beat(5, 4), reseed=True)
    assert [table.seats for table in reseeded.struck.values()] == [(1, 4), (1, 2)]
    assert pair(reseeded.record).tables == [(1, 5)]
    assert correct(record, Where(2, 1), beat(2, 1), in_cut=True).moved == {1: (1, 2), 2: (2, 1)}


def test_an_impossible_correction_is_refused():
    record = play_out(event("single", 4))
    with pytest.raises(Impossible, match="Round 1, table 1: That match was between 1 and 4"):
        correct(record, Where(1, 1), beat(1, 2))
    with pytest.raises(Impossible, match="Round 7, table 1: There is no such result"):
        correct(record, Where(7, 1), None)


def test_byes_and_no_shows_are_not_rated():
    record = event("swiss", 5, [beat(1, 3), both_absent(2, 4), bye(5)], planned_rounds=1)
    assert rated_results(record) == [Result((1, 3), (1,))]
