"""Late entries, drops, pauses, and pairings that are changed by hand."""

from functools import partial

import pytest

from fmsf_site.core.errors import Refusal
from games.models import Match
from tests.support import tournament_play
from tests.support.races import at_once
from tests.support.tables import Table
from tournaments.services import advance, entrant_status, proposals, results, seat_changes
from tournaments.services.corrections import CorrectResult
from tournaments.systems.results import Ending
from tournaments.systems.tournament import standings


def make(cup, proposal, **more):
    done = proposals.apply(proposal, tournament_id=cup.pk, **more)
    tournament_play.check_rows_agree_with_record(cup)
    return done


def seed(cup, number):
    return cup.entrants.get(seed=number).pk


def playing(cup):
    return sorted(
        sorted(tournament_play.seeds_at(table)) for table in tournament_play.open_tables(cup)
    )


def play_round(cup):
    for table in tournament_play.open_tables(cup):
        tournament_play.favourite_wins(table)


def come_late(cup, **choices):
    entrant = cup.entrants.create(name="Tuck")
    entrant_status.enter_late(tournament_id=cup.pk, entrant_id=entrant.pk, **choices)
    return entrant.pk


def rows(cup):
    return {
        row.id: (row.points, row.tiebreaks) for row in standings(tournament_play.record_of(cup))
    }


@pytest.mark.parametrize(
    ("set_up", "told"),
    [
        ({}, ["This result counts: fan4 won by forfeit against fan1.", "Table 1 is then over."]),
        (
            {"system": "swiss", "planned_rounds": 2, "table_size": 4},
            ["Table 1 goes on: fan2, fan3 and fan4 are to play."],
        ),
        (
            {"system": "pool", "pool_size": 4},
            [
                "The bouts of fan1 no longer count for anybody in the pool.",
                "This result is only noted: fan4 won by forfeit against fan1.",
                "Table 1 is then over.",
            ],
        ),
    ],
    ids=["duel", "larger table", "pool"],
)
def test_the_preview_of_a_drop_says_what_becomes_of_the_table(make_event, set_up, told):
    cup = make_event(4, **set_up)
    assert make(cup, entrant_status.Drop(seed(cup, 1))).consequences == told


class TestComingAndGoing:
    @pytest.mark.parametrize(("with_byes", "points"), [(False, 0), (True, 3)])
    def test_an_entry_after_round_1_leaves_tables_and_tie_breaks_alone(
        self, make_event, with_byes, points
    ):
        cup = tournament_play.play_out(make_event(6, system="swiss"))
        before, tables = rows(cup), set(cup.tables.all())
        late = come_late(cup, with_byes=with_byes)
        after = rows(cup)
        assert (after.pop(late)[0], after) == (points, before)
        assert tables < set(cup.tables.filter(struck=False))
        advance.go_ahead(tournament_id=cup.pk, step="round-2")
        assert cup.tables.filter(title="Round 2", sides__entrant=late).exists()

    def test_a_latecomer_who_plays_this_round_meets_whoever_had_the_bye(self, make_event):
        cup = make_event(3, system="swiss")
        late = come_late(cup, plays_this_round=True)
        assert playing(cup) == [[1, 2], [3, 4]]
        with pytest.raises(Refusal, match="already"):
            entrant_status.enter_late(tournament_id=cup.pk, entrant_id=late)

    def test_a_drop_after_round_2_leaves_tables_and_tie_breaks_alone(self, make_event):
        cup = tournament_play.play_out(make_event(6, system="swiss"))
        advance.go_ahead(tournament_id=cup.pk, step="round-2")
        before = rows(tournament_play.play_out(cup))
        make(cup, entrant_status.Drop(seed(cup, 2)))
        assert rows(cup) == before
        advance.go_ahead(tournament_id=cup.pk, step="round-3")
        assert not cup.tables.filter(title="Round 3", sides__entrant=seed(cup, 2)).exists()

    def test_a_drop_that_is_taken_back_costs_the_rounds_that_were_missed(self, make_event):
        cup = tournament_play.play_out(make_event(5, system="swiss"))
        make(cup, entrant_status.Drop(seed(cup, 1)))
        advance.go_ahead(tournament_id=cup.pk, step="round-2")
        make(tournament_play.play_out(cup), entrant_status.BringBack(seed(cup, 1)))
        own = cup.tables.filter(sides__entrant=seed(cup, 1))
        assert [table.ending for table in own] == ["played", "forfeit"]
        assert advance.next_step(tournament_play.record_of(cup)).key == "round-3"

    def test_a_bracket_moves_on_from_a_disqualification_and_from_taking_it_back(self, make_event):
        cup = make_event(8)
        tournament_play.favourite_wins(tournament_play.open_tables(cup)[0])
        make(cup, entrant_status.Disqualify(seed(cup, 1)))
        tournament_play.play_out(cup)
        assert (cup.entrants.get(place=1).seed, cup.entrants.get(place=8).seed) == (2, 1)
        make(cup, entrant_status.BringBack(seed(cup, 1)))
        assert (cup.entrants.get(place=1).seed, cup.entrants.get(seed=1).place) == (2, 3)

    def test_when_nobody_comes_to_a_paper_table_the_bracket_moves_on(self, make_event):
        cup = make_event(4)
        empty = tournament_play.open_tables(cup)[0]
        where = {"tournament_id": cup.pk, "table_id": empty.pk}
        results.enter(**where, winners=[], ending=Ending.DOUBLE_FORFEIT, drop_absent=True)
        assert (
            empty.sides.filter(absent=True).count()
            == len(tournament_play.record_of(cup).dropped)
            == 2
        )
        assert tournament_play.play_out(cup).entrants.get(place=1).seed == 2

    def test_a_player_who_leaves_forfeits_their_table_once(self, make_cup):
        cup = make_cup(4)
        for _ in range(2):
            entrant_status.leave(tournament_id=cup.pk, user_id=cup.entrants.get(seed=1).user_id)
        assert cup.tables.get(ending="forfeit").sides.get(won=True).entrant.seed == 4


class TestGoingOn:
    def test_a_stale_tap_opens_no_later_round(self, make_event):
        cup = tournament_play.play_out(make_event(8, system="swiss"))
        advance.go_ahead(tournament_id=cup.pk, step="round-2")
        with pytest.raises(Refusal, match="done already"):
            advance.go_ahead(tournament_id=tournament_play.play_out(cup).pk, step="round-2")
        assert not tournament_play.open_tables(cup)

    @pytest.mark.django_db(transaction=True)
    def test_two_organizers_who_tap_together_get_one_round(self, make_event):
        cup = tournament_play.play_out(make_event(4, system="swiss"))
        answers = at_once(*[partial(advance.go_ahead, tournament_id=cup.pk, step="round-2")] * 3)
        assert (answers.count(None), cup.tables.count()) == (1, 4)

    @pytest.mark.django_db(transaction=True)
    def test_of_two_results_for_one_table_one_counts(self, make_event):
        cup = make_event(2, best_of=3)
        [table] = tournament_play.open_tables(cup)
        answers = at_once(
            *(
                partial(tournament_play.enter_win, table, one)
                for one in tournament_play.players_at(table)
            )
        )
        assert (answers.count(None), cup.tables.filter(ending="played").count()) == (1, 1)

    def test_a_round_that_a_bye_completes_is_followed_by_the_next(self, make_cup):
        cup = make_cup(4, system="swiss", online=False)
        advance.set_paused(tournament_id=cup.pk, paused=True)
        play_round(cup)
        missed = cup.tables.get(sides__entrant=come_late(cup))
        make(cup, CorrectResult(missed.pk, replay=True))
        advance.set_paused(tournament_id=cup.pk, paused=False)
        assert [table.title for table in tournament_play.open_tables(cup)] == ["Round 2"] * 2

    def test_a_pause_takes_results_and_opens_no_table(self, make_cup):
        cup = make_cup(4, online=False)
        advance.set_paused(tournament_id=cup.pk, paused=True)
        play_round(cup)
        advance.advance(tournament_id=cup.pk)
        assert playing(cup) == []
        advance.set_paused(tournament_id=cup.pk, paused=False)
        assert playing(cup) == [[1, 2]]


class TestByHand:
    def test_a_round_that_is_paired_again_keeps_the_results_that_are_in(self, make_event):
        cup = make_event(7, system="swiss")
        done = tournament_play.open_tables(cup)[0]
        tournament_play.favourite_wins(done)
        come_late(cup)
        make(cup, seat_changes.PairAgain())
        assert list(cup.tables.filter(struck=False).exclude(ending="")) == [done]
        assert len(tournament_play.open_tables(cup)) == 3
        with pytest.raises(Refusal, match="the same tables"):
            make(cup, seat_changes.PairAgain())

    @pytest.mark.slow
    @pytest.mark.parametrize("system", ["single", "double", "swiss", "round-robin", "pool"])
    def test_two_players_swap_in_a_tournament_that_runs_itself(self, make_cup, system):
        cup = make_cup(8, system=system, pool_size=4)
        first, *_, last = sorted(tournament_play.open_tables(cup), key=lambda table: table.station)
        (one, stays), (other, also_stays) = (
            tournament_play.players_at(first),
            tournament_play.players_at(last),
        )
        swap = seat_changes.Swap(one.pk, other.pk)
        seal = make(cup, swap).seal
        now = {
            table.station: set(tournament_play.players_at(table))
            for table in tournament_play.open_tables(cup)
        }
        assert (now[first.station], now[last.station]) == ({other, stays}, {one, also_stays})
        with pytest.raises(proposals.StalePreview):  # A second tap would swap them back.
            make(cup, swap, seal=seal)
        assert tournament_play.play_out(cup).status == "finished"

    def test_the_bye_can_be_swapped(self, make_cup):
        cup = make_cup(3, system="swiss")
        make(cup, seat_changes.Swap(seed(cup, 1), seed(cup, 3)))
        assert playing(cup) == [[2, 3]]
        assert tournament_play.seeds_at(cup.tables.get(ending="bye", struck=False)) == [1]

    def test_a_rematch_is_pointed_out(self, make_cup):
        cup = make_cup(4, system="swiss")
        play_round(cup)
        told = make(cup, seat_changes.Swap(seed(cup, 2), seed(cup, 3))).consequences
        assert "fan1 and fan3 have met before." in told

    def test_somebody_who_has_played_in_the_round_cannot_be_swapped(self, make_event):
        cup = make_event(4, system="swiss")
        tournament_play.favourite_wins(tournament_play.open_tables(cup)[0])
        with pytest.raises(Refusal, match="fan1 has a result in this round"):
            make(cup, seat_changes.Swap(seed(cup, 1), seed(cup, 2)))

    def test_a_table_moves_to_paper_and_back(self, make_cup):
        cup = make_cup(2)
        [table] = tournament_play.open_tables(cup)
        move = partial(seat_changes.move_table, tournament_id=cup.pk, table_id=table.pk)
        move(online=False)
        advance.advance(tournament_id=cup.pk)
        assert (Match.objects.get().ending, tournament_play.open_tables(cup)[0].match) == (
            "aborted",
            None,
        )
        move(online=True)
        move(online=True)
        Table(Match.objects.get(status="playing").pk).win_for(1)
        advance.advance(tournament_id=cup.pk)
        assert cup.entrants.get(place=1).seed == 2

    def test_a_walk_up_cannot_be_moved_online(self, make_event):
        cup = make_event(3, system="swiss")
        table = cup.tables.get(sides__entrant=come_late(cup, plays_this_round=True))
        with pytest.raises(Refusal, match="Tuck has no account"):
            seat_changes.move_table(tournament_id=cup.pk, table_id=table.pk, online=True)
