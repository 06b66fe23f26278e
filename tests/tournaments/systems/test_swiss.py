import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from tests.support.tournament_records import (
    beat,
    bye,
    drew,
    event,
    meetings,
    play_out,
    play_round,
    rows,
)
from tournaments.systems import changes, min_cost_matching
from tournaments.systems.record import Impossible
from tournaments.systems.results import Ending, Table
from tournaments.systems.tournament import is_over, pair, standings


def swiss(entrants, planned, *rounds, **settings):
    return event("swiss", entrants, *rounds, planned_rounds=planned, **settings)


def play_at_random(record, rng):
    """One round, with draws, and without the checks that `changes` makes."""
    tables = tuple(
        bye(*seats)
        if len(seats) == 1
        else Table(seats, seats if rng.random() < 0.2 else (rng.choice(seats),))
        for seats in pair(record).tables
    )
    return replace(record, rounds=(*record.rounds, tables))


def seatings(people, sizes):
    if not people:
        yield ()
    for size in set(sizes):
        others = list(sizes)
        others.remove(size)
        for company in combinations(people[1:], size - 1):
            left = [one for one in people[1:] if one not in company]
            for rest in seatings(left, others):
                yield (frozenset((people[0], *company)), *rest)


def judge_by_the_rules(record):
    """Every possible round, and a key to sort them by the four rules, worked out the slow way."""
    ranked = [row.id for row in standings(record) if row.id in record.active]
    points = {row.id: row.points for row in standings(record)}
    every = list(seatings(ranked, [2] * (len(ranked) // 2) + [1] * (len(ranked) % 2)))
    met = frozenset(meetings(record))
    byes = tuple(t.seats[0] for _, t in record.tables() if t.ending is Ending.BYE)

    def resting(tables):
        return tuple(one for table in tables if len(table) == 1 for one in table)

    def unfairness(tables, byes):
        return sum(byes.count(one) - min(map(byes.count, ranked)) for one in resting(tables))

    def after(tables, met, byes):
        return met | {t for t in tables if len(t) == 2}, tuple(sorted(byes + resting(tables)))

    @cache
    def lasts(met, byes, rounds):
        return rounds == 0 or any(
            lasts(*after(tables, met, byes), rounds - 1)
            for tables in every
            if met.isdisjoint(tables) and not unfairness(tables, byes)
        )

    def key(tables):
        faults = len(met.intersection(tables)), unfairness(tables, byes)
        later = 0 if any(faults) else record.planned_rounds - len(record.rounds) - 1
        safe = next(n for n in range(later, -1, -1) if lasts(*after(tables, met, byes), n))
        gaps = [max(map(points.get, table)) - min(map(points.get, table)) for table in tables]
        lowest = [-ranked.index(one) for one in resting(tables)]
        return faults, -safe, lowest, sum(gaps), sum(gap**2 for gap in gaps)

    return every, key


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "planned"), [(3, 4), (4, 5), (5, 5), (6, 4), (6, 5), (7, 5), (7, 7), (8, 6), (9, 3)]
)
def test_no_other_pairing_does_better_by_the_rules_in_their_order(count, planned):
    for seed in range(8):
        rng, record = Random(seed), swiss(count, planned)
        while not is_over(record):
            every, key = judge_by_the_rules(record)
            assert key(tuple(map(frozenset, pair(record).tables))) == min(map(key, every))
            record = play_at_random(record, rng)
            if seed % 2 and rng.random() < 0.3:
                record = replace(record, dropped=(*record.dropped, rng.choice(record.active)))


def test_a_large_round_is_as_close_as_if_every_pair_had_been_weighed():
    rng, record = Random(1), swiss(120, 10)
    while not is_over(record):
        points, met = {row.id: row.points for row in standings(record)}, set(meetings(record))
        gaps = {
            pair: abs(points[pair[0]] - points[pair[1]])
            for pair in combinations(record.entrants, 2)
            if frozenset(pair) not in met
        }
        ours = sum(gaps[tuple(sorted(seats))] for seats in pair(record).tables)
        assert ours == sum(map(gaps.get, min_cost_matching.cheapest_matching(gaps)))
        record = play_at_random(record, rng)


def test_round_one_sets_the_top_half_against_the_bottom_half():
    assert pair(swiss(8, 7)).tables == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert pair(swiss(5, 3)).tables == [(1, 3), (2, 4), (5,)]


@pytest.mark.parametrize(("count", "planned"), [(8, 7), (9, 9), (10, 9), (13, 13), (16, 15)])
def test_as_many_rounds_as_there_are_opponents_are_paired_without_a_rematch(count, planned):
    for seed in range(3):
        rng, record = Random(seed), swiss(count, planned)
        while not is_over(record):
            record = play_at_random(record, rng)
        seats = [frozenset(table.seats) for _, table in record.tables()]
        assert len(seats) == len(set(seats)) == planned * ((count + 1) // 2)


def test_when_drops_force_a_rematch_the_organizer_is_told():
    record = swiss("ABCD", 3, [beat("A", "C"), beat("B", "D")], dropped=("B", "D"))
    draw = pair(record)
    assert draw.tables == [("A", "C")]
    assert draw.warnings == ("This round has 1 rematch, the fewest that could be found: A and C.",)
    assert len(play_out(record).rounds) == 3


def test_the_organizer_hears_of_a_rematch_before_it_comes():
    assert "Round 4 is likely to need a rematch" in pair(swiss(4, 4)).warnings[0]
    assert pair(swiss(4, 3)).warnings == ()


@pytest.mark.parametrize(("with_byes", "points"), [(False, 0), (True, 3)])
def test_a_late_entry_and_a_drop_leave_earlier_tables_and_tie_breaks_alone(with_byes, points):
    before = play_round(swiss(6, 4))
    record = changes.enter_late(before, 7, with_byes=with_byes)
    assert (record.rounds[0][:3], rows(record)[7].points) == (before.rounds[0], points)
    assert all(rows(record)[one].tiebreaks == row.tiebreaks for one, row in rows(before).items())
    assert sorted(seat for seats in pair(record).tables for seat in seats) == [*range(1, 8)]

    before = play_round(record)
    record = changes.drop(before, 1)
    assert (record.rounds, standings(record)) == (before.rounds, standings(before))
    assert not any(1 in t.seats for tables in play_out(record).rounds[2:] for t in tables)


def test_a_late_entrant_can_take_on_whoever_has_the_bye():
    record = changes.start(swiss(5, 3), pair(swiss(5, 3)).tables)
    record = changes.unpair(changes.enter_late(record, 6, plays_this_round=True), [5])
    assert pair(record).tables == [(5, 6)]


def test_a_round_that_is_paired_again_keeps_its_results():
    record = changes.start(swiss(7, 3), pair(swiss(7, 3)).tables)
    record = changes.drop(changes.unpair(changes.report(record, beat(4, 1))), 2)
    assert record.rounds == ((beat(4, 1),),)
    assert pair(record).tables == [(3, 6), (5, 7)]
    assert pair(play_round(record)).pairings[0].title == "Round 2"


def test_the_rest_of_a_round_is_paired_around_a_table_chosen_by_hand():
    record = changes.start(swiss(6, 5), [(1, 2)])
    assert pair(record).tables == [(3, 5), (4, 6)]
    with pytest.raises(Impossible, match="1 has left, or has a table already"):
        changes.start(record, [(1, 3)])


def test_the_next_round_waits_for_the_last_table_and_cannot_be_started_twice():
    tables = pair(swiss(4, 3)).tables
    record = changes.report(changes.start(swiss(4, 3), tables), beat(1, 3))
    assert (pair(record).tables, is_over(record)) == ([], False)
    with pytest.raises(Impossible):
        changes.start(record, tables)


def test_leaving_a_table_forfeits_it():
    record = changes.drop(changes.start(swiss(4, 3), [(1, 3), (2, 4)]), 1)
    assert record.rounds == ((Table((1, 3), (3,), ending=Ending.FORFEIT),),)


def test_pairings_explain_themselves():
    record = swiss("ABCDE", 2, [beat("A", "C"), drew("B", "D"), bye("E")], names={"A": "Al"})
    assert [pairing.why for pairing in pair(record).pairings] == [
        "Al has 3 points and B has 1, in the closest pairing of the whole round with no rematch.",
        "E has 3 points and D has 1, in the closest pairing of the whole round with no rematch.",
        "C has the bye, as the lowest in the ranking of those who have had none.",
    ]


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_larger_tables_are_even_and_nobody_gets_a_bye(size):
    for count in (*range(3, 14), 41):
        record = play_round(swiss(count, 2, table_size=size))
        for tables in ([table.seats for table in record.rounds[0]], pair(record).tables):
            sizes = sorted(map(len, tables))
            assert sorted(seat for seats in tables for seat in seats) == list(record.entrants)
            assert 3 <= sizes[0] <= sizes[-1] <= min(sizes[0] + 1, max(size, 5))


def repeats(record, tables):
    met = Counter(frozenset(p) for seats in meetings(record) for p in combinations(seats, 2))
    return sum(frozenset(p) in met for seats in tables for p in combinations(seats, 2))


@pytest.mark.parametrize(("count", "size"), [(7, 4), (8, 4), (9, 3), (10, 4), (10, 5)])
def test_no_other_seating_has_fewer_repeat_meetings(count, size):
    rng, record = Random(count), swiss(count, 4, table_size=size)
    while tables := pair(record).tables:
        every = seatings(record.entrants, [*map(len, tables)])
        fewest = min(repeats(record, seating) for seating in every)
        assert (repeats(record, tables), bool(pair(record).warnings)) == (fewest, fewest > 0)
        record = play_at_random(record, rng)


def test_a_larger_field_needs_no_repeat_meeting():
    rng, record = Random(0), swiss(32, 5, table_size=4)
    while tables := pair(record).tables:
        assert repeats(record, tables) == 0
        record = play_at_random(record, rng)


def test_the_matching_library_is_not_loaded_until_a_round_is_paired():
    code = "import sys, tournaments.systems.corrections; print('rustworkx' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
