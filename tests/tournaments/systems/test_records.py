import json
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.protocol import Malformed
from tests.support.tournament_records import event, play_round
from tournaments.systems.planning import check_start, suggested_rounds
from tournaments.systems.reading import read
from tournaments.systems.record import Cut, Impossible, Points, System
from tournaments.systems.tournament import final_places, pair, standings
from tournaments.systems.writing import write, write_draw, write_standings


def won(winner, loser, **more):
    return {"seats": [winner, loser], "winners": [winner], **more}


def record(*rounds, system="swiss", entrants="ABCD", **more):
    return {
        "system": system,
        "entrants": [*entrants],
        "rounds": [*rounds],
        "planned_rounds": 3,
    } | more


FIRST = [won("A", "C"), won("B", "D")]


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (won("C", "Z"), "Z is not an entrant"),
        (won("C", "C"), "C has two seats"),
        (won("C", "A"), "A is also at table 1"),
        (won("C", "D", winners=["A"]), "A is a winner, but has no seat"),
        (won("C", "D", winners=[]), "needs a winner"),
        (won("C", "D", scores=[5]), "1 score for 2 seats"),
        (won("C", "D", scores=[5, -1]), "below 0"),
        (won("C", "D", scores=[5, "3"]), "whole numbers"),
        (won("C", "D", ending="bye"), "A bye has one seat"),
        (won("C", "D", ending="double-forfeit"), "has no winner"),
        (won("C", "D", ending="forfeit", winners=["C", "D"]), "somebody has to lose"),
        (won("C", "D", ending="forfeit", winners=[]), "needs a winner"),
        (won("C", "D", ending="rain"), '"ending" has to be one of'),
        (won("C", "D", seats=["C", "D", "B"]), "3 seats"),
        ({"seats": ["C"], "ending": "played"}, "A table of one"),
        ({"seats": []}, "0 seats"),
        ({}, '"seats" has to be a list'),
        ("C", "has to be a JSON object"),
    ],
)
def test_a_table_that_cannot_be_is_named(table, reason):
    with pytest.raises(Malformed, match=f"^Round 2, table 2: .*{reason}"):
        read(record(FIRST, [won("A", "B"), table]))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (record(FIRST, FIRST, planned_rounds=1), "Round 2, table 1: .* end after 1 round"),
        (record(FIRST, FIRST, system="round-robin"), r"Round 2, table 1: .* \(round 1, table 1\)"),
        (record(FIRST, system="single"), "Round 1, table 1: .* no match between A and C"),
        (record([won("A", "D")], [won("D", "A")], system="single"), "Round 2, table 1"),
        (record([won("A", "D", winners=["A", "D"])], system="double"), "table 1: .* no draws"),
        (record(FIRST, system="pool", pools=[["A", "D"], ["B", "C"]]), "different pools"),
        (record(cut={"entrants": ["A", "B"], "rounds": [FIRST]}), "^The cut: Round 1, table 1"),
        (record(cut={"system": "pool"}), "single or double"),
        (record(system="pool", pools=[["A", "B"]]), "C is in no pool"),
        (record(playing=[["A", "B"], ["A", "C"]]), "A is at two tables"),
        (record(entrants="ABA"), "A is entered twice"),
        (record(entrants=""), "empty"),
        (record(dropped=["Z"]), "Z has left, but is not an entrant"),
        (record(planned_rounds=None), "planned_rounds"),
        (record(system="ladder"), '"system" has to be one of'),
        (record(tiebreaks=["coin"]), "A tie-break has to be one of"),
        (record(table_size=7), "from 2 to 6"),
        (record(table_size=4, system="single"), "Only a Swiss"),
        (record(best_of=2, system="single"), "best of 1, 3 or 5"),
        (record(points={"win": 0}), "A win has to earn"),
        (record(points={"win": float("nan")}), "have to be a number"),
        (record(format=2), "has to be the number 1"),
        ({"system": "single", "entrants": ["A"]}, 'needs "rounds"'),
    ],
)
def test_a_record_that_cannot_be_is_refused_with_its_reason(data, reason):
    with pytest.raises(Malformed, match=reason):
        read(data)


@pytest.mark.parametrize(
    ("data", "tables"),
    [
        (record(FIRST, FIRST), 2),
        (record([won("A", "C", scores=[3, 3]), won("B", "D", scores=[0, 4])]), 2),
        (record([{"seats": ["A"]}, {"seats": ["B"], "winners": ["B"]}, won("C", "D")]), 2),
        (record([won("A", "B"), won("A", "D"), won("B", "C")], system="single"), 0),
        (record(FIRST, dropped=["A", "B", "C"], note="x", tiebreaks=None), 0),
        (record(FIRST, format=1.0, planned_rounds=2.0), 2),
    ],
    ids=["rematches", "wins on priority", "byes by hand", "one batch", "one left", "floats"],
)
def test_what_a_real_event_can_produce_is_accepted(data, tables):
    assert len(pair(read(data)).tables) == tables


@pytest.mark.parametrize(
    ("data", "title", "seated"),
    [
        (record(FIRST, entrants="ABCDE"), "Round 2", "ABCDE"),
        (record(FIRST, entrants="ABCDEF"), "Round 2", "ABCDEF"),
        (record(FIRST, [won("A", "B"), won("C", "D")], entrants="EAFBCD"), "Round 3", "ABCDEF"),
        (record(FIRST, entrants="ABCDEF", closed=False), "Round 1", "EF"),
        (record(FIRST[:1]), "Round 1", "BD"),
        (record(FIRST, [won("A", "B")]), "Round 2", "CD"),
    ],
)
def test_latecomers_are_told_from_results_that_are_not_in_yet(data, title, seated):
    draw = pair(read(data))
    assert {pairing.title for pairing in draw.pairings} == {title}
    assert sorted(seat for seats in draw.tables for seat in seats) == [*seated]


def test_pools_are_drawn_from_a_size_and_clubs():
    data = record(system="pool", pool_size=2, clubs={"A": "North", "D": "North"})
    assert read(data).pools == (("A", "C"), ("B", "D"))


def test_a_record_is_read_as_it_was_written():
    settings = {"points": Points(1, Fraction(1, 2), 0, 1), "names": {1: "Wren"}, "tiebreaks": ()}
    cut = Cut(event("single", 0, best_of=3, third_place=True), 4, split_places=False)
    played = play_round(play_round(event("swiss", 5, planned_rounds=1, cut=cut, **settings)))
    assert read(json.loads(json.dumps(write(played)))) == played


def test_ids_may_be_anything_hashable():
    played = play_round(event("swiss", [(1, "a"), (2, "b")], planned_rounds=1))
    assert write(played)["rounds"][0][0]["winners"] == ["(1, 'a')"]
    with pytest.raises(Impossible, match="written alike"):
        write(event("single", [1, "1"]))


FIELDS = [*write(event("swiss", 2)), "playing", "pools", "pool_size", "clubs", "swaps", "cut"]
FIELDS += ["dropped", "disqualified", "names", "best_of", "tiebreaks", "seats", "winners", "size"]
junk = st.recursive(
    st.sampled_from([None, True, -1, 0, 2, 3, 1.5, 10**30, "", "A", "B", "single", "pool", "omw"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.sampled_from(System), st.sampled_from(FIELDS), junk)
def test_a_damaged_record_is_answered_or_refused_and_never_crashes(system, field, value):
    try:
        damaged = read(record([won("A", "D")], system=system.value) | {field: value})
    except Malformed:
        return
    assert "tables" in write_draw(pair(damaged))
    assert len(write_standings(standings(damaged), final_places(damaged))["standings"]) == len(
        damaged.entrants
    )


def test_rounds_are_suggested_for_every_system():
    assert [suggested_rounds(System.SWISS, n) for n in (1, 2, 8, 9, 1024)] == [0, 1, 3, 4, 10]
    assert suggested_rounds(System.SWISS, 16, table_size=4) == 3
    assert [suggested_rounds(system, 7) for system in System] == [3, 6, 3, 7, 7]
    assert suggested_rounds(System.POOL, 12, pool_size=6) == 5


def test_a_set_up_that_cannot_be_played_is_refused_before_the_start():
    good = event("swiss", 6, planned_rounds=5)
    assert check_start(good) is good
    for bad, reason in [
        (replace(good, planned_rounds=6), "6 entrants can play 5 rounds"),
        (replace(good, cut=Cut(event("single", 0), 8)), "A cut to 8"),
        (event("single", 1), "two entrants"),
    ]:
        with pytest.raises(Impossible, match=reason):
            check_start(bad)
