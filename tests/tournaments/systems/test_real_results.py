"""A real fencing competition, and the brackets of another program."""

from dataclasses import replace

import pytest

from tests.support.tournament_records import (
    event,
    meetings,
    places,
    play_out,
    play_round,
    real_results,
    rows,
)
from tournaments.systems import changes, cuts, points_standings
from tournaments.systems.brackets import Vacancy
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import Cut
from tournaments.systems.results import Table
from tournaments.systems.tournament import is_over, pair
from tournaments.systems.validation import check


@pytest.fixture(scope="module")
def melun():
    return real_results("fencing_2009.json")


@pytest.fixture(scope="module")
def references():
    return real_results("elimination_brackets.json")


def as_table(bout):
    one, own, other, theirs, winner = bout
    return Table((one, other), (winner,), (own, theirs))


def as_record(pool_round, seeding=None):
    pools = tuple(tuple(row["id"] for row in pool["rows"]) for pool in pool_round["pools"])
    bouts = [as_table(bout) for pool in pool_round["pools"] for bout in pool["bouts"]]
    return check(event("pool", seeding or pool_round["entry_seeding"], bouts, pools=pools))


def test_every_pool_row_is_reproduced(melun):
    expected, found = [], []
    for pool_round in melun["pool_rounds"]:
        record = as_record(pool_round)
        assert is_over(record)
        for pool, fencers in zip(pool_round["pools"], record.pools, strict=True):
            ours = {row.id: row for row in points_standings.standings(record, among=fencers)}
            for row in pool["rows"]:
                expected.append((row["place"], row["V"], row["TS"] - row["TR"], row["TS"]))
                ratio, difference, scored = ours[row["id"]].tiebreaks.values()
                found.append((ours[row["id"]].place, ratio * row["M"], difference, scored))
    assert (len(found), found) == (303, expected)


def test_ranks_across_pools_differ_only_where_the_organizers_split_a_tie(melun):
    differences = []
    for number, pool_round in enumerate(melun["pool_rounds"], start=1):
        record = as_record(pool_round)
        ours = places(record)
        for row in pool_round["ranking"]:
            if ours[row["id"]] != row["rank"]:
                differences.append((number, row["id"], ours[row["id"]] == ours["F039"]))
        qualified = {row["id"] for row in pool_round["ranking"] if row["qualified"]}
        assert set(cuts.qualifiers(record, len(qualified))) ^ qualified <= {"F039", "F091"}
    assert differences == [(1, "F091", True)]


def test_the_tableau_and_the_final_places_follow_from_the_last_pools(melun):
    # The organizers drew lots within a shared rank, which here is the order of the seeds.
    pools = as_record(melun["pool_rounds"][-1], melun["tableau_seeding"])
    record = replace(pools, cut=Cut(event("single", 0)))
    assert list(cuts.qualifiers(record)) == melun["tableau_seeding"]
    for stage in melun["tableau"]:
        bouts = [as_table(bout) for bout in stage["bouts"] if None not in bout]
        assert {frozenset(bout.seats) for bout in bouts} <= set(map(frozenset, pair(record).tables))
        for bout in bouts:
            record = changes.report(record, bout)
    assert (is_over(record), len(meetings(record.cut.bracket))) == (True, 109)
    assert places(record) == {row["id"]: row["rank"] for row in melun["final_ranking"][:110]}
    assert rows(record)["F135"].why == "F135 won the bracket."


@pytest.mark.parametrize("system", ["single", "double"])
def test_first_rounds_are_those_of_the_reference(references, system):
    assert [case["entrants"] for case in references[system]] == list(range(2, 34))
    for case in references[system]:
        matches = list(Bracket(event(system, case["entrants"])).matches.values())[
            : case["size"] // 2
        ]
        seeds = [
            [None if side is Vacancy.NOBODY else side for side in match.sides] for match in matches
        ]
        assert seeds == case["first_round"]


def test_as_many_matches_are_played_as_in_the_reference(references):
    for case in references["single"]:
        assert len(meetings(play_out(event("single", case["entrants"])))) == case["matches_played"]
    for case in references["double"]:
        record = event("double", case["entrants"])
        while pair(record).pairings[0].title != "Final":
            record = play_round(record)
        played = [len(meetings(play_out(record, pick))) for pick in (min, max)]
        theirs = [case["matches_played_no_reset"], case["matches_played_with_reset"]]
        # That program ends a field of two after one match, when the loser has a life left.
        assert played == ([2, 3] if case["entrants"] == 2 else theirs)
