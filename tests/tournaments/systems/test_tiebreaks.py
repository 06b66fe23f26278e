from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support.tournament_records import beat, bye, drew, event, places, rows
from tournaments.systems import changes
from tournaments.systems.record import Points
from tournaments.systems.results import Table

# A has 7 points, B 6, C 3, D 4 and E 3. E left after two rounds.
SWISS = event(
    "swiss",
    "ABCDE",
    [beat("A", "C", 5, 2), beat("B", "D", 5, 4), bye("E")],
    [beat("A", "B", 3, 3), beat("D", "E", 5, 0), bye("C")],
    [drew("A", "D"), beat("B", "C", 5, 1)],
    planned_rounds=3,
    dropped=("E",),
)
NINTH = Fraction(1, 9)


@pytest.mark.parametrize(
    ("name", "of_a", "of_c"),
    [
        ("buchholz", 3 + 6 + 4, 7 + 6),
        ("buchholz-cut-1", 6 + 4, 7 + 6),
        ("sonneborn-berger", 3 + 6 + 2, 0),
        ("omw", (3 + 6 + 4) * NINTH / 3, (7 + 6) * NINTH / 2),
        ("difference", 3, -7),
        ("scored", 8, 3),
    ],
)
def test_each_tie_break_gives_what_is_worked_out_on_paper(name, of_a, of_c):
    found = rows(replace(SWISS, tiebreaks=(name,)))
    assert (found["A"].tiebreaks, found["C"].tiebreaks) == ({name: of_a}, {name: of_c})


def test_a_share_counts_the_rounds_that_were_played_and_oomw_is_a_mean_of_omw():
    found = {one: row.tiebreaks for one, row in rows(SWISS).items()}
    assert found["D"]["omw"] == (6 * NINTH + Fraction(3, 6) + 7 * NINTH) / 3
    assert found["C"]["oomw"] == (found["A"]["omw"] + found["B"]["omw"]) / 2
    assert list(found["A"]) == ["omw", "oomw", "difference"]


def test_a_share_is_at_least_a_third_or_so():
    record = event("swiss", "AB", [beat("A", "B")], planned_rounds=1)
    assert rows(record)["A"].tiebreaks["omw"] == Fraction(33, 100)


def test_a_circle_of_wins_is_left_to_the_next_tie_break():
    games = [beat("A", "B", 5, 4)], [beat("B", "C", 5, 0)], [beat("C", "A", 5, 3)]
    record = event("round-robin", "ABC", *games)
    assert places(record) == {"B": 1, "A": 2, "C": 3}
    assert {row.tiebreaks["head-to-head"] for row in rows(record).values()} == {3}
    assert rows(record)["B"].why == (
        "B is level with A on points, and ahead on score difference, 4 to -1."
    )


def test_in_a_round_robin_the_list_starts_again_for_each_part():
    games = [beat("A", "B", 5, 0)], [beat("B", "C", 5, 3)], [beat("C", "A", 9, 10)]
    record = event("round-robin", "ABC", *games)
    assert places(record) == {"A": 1, "B": 2, "C": 3}
    tiebreaks = ("head-to-head", "difference", "scored")
    as_swiss = event("swiss", "ABC", *games, planned_rounds=3, tiebreaks=tiebreaks)
    assert places(as_swiss) == {"A": 1, "C": 2, "B": 3}


def test_head_to_head_needs_all_of_them_to_have_met():
    rounds = [beat("A", "B"), beat("C", "D")], [beat("B", "D")]
    record = event("swiss", "ABCD", *rounds, planned_rounds=2, tiebreaks=("head-to-head",))
    assert places(record) == {"A": 1, "B": 1, "C": 1, "D": 4}
    assert "shares the place with 2 others" in rows(record)["A"].why


def test_at_a_larger_table_the_winners_draw_with_each_other_and_beat_the_rest():
    table, half = Table(tuple("ABC"), ("A", "B"), (5, 5, 2)), Fraction(1, 2)
    settings = {"points": Points(1, half), "tiebreaks": ("sonneborn-berger", "difference")}
    found = rows(event("swiss", "ABC", [table], planned_rounds=1, table_size=3, **settings))
    assert (found["A"].points, found["C"].points) == (half, 0)
    assert found["A"].tiebreaks == {"sonneborn-berger": half / 2, "difference": -2}


def test_the_disqualified_come_last_and_their_results_stand():
    record = changes.disqualify(SWISS, "A")
    assert (places(record)["A"], places(record)["B"]) == (5, 1)
    assert rows(record)["B"].tiebreaks == rows(SWISS)["B"].tiebreaks
