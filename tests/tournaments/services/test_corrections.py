from functools import partial

import pytest

from binder.models.log import Deed
from fmsf_site.core.errors import Refusal
from games.matches.services import ticks
from games.models import Match
from tests.support import tournament_play
from tests.support.leaderboard_checks import rated_results
from tests.support.races import at_once
from tests.support.tables import arrive
from tournaments.models.tables import Correction, Side
from tournaments.services import advance, proposals
from tournaments.services.corrections import CorrectResult, UndoCorrection


def preview(cup, proposal):
    return proposals.preview(proposal, tournament_id=cup.pk)


def make(cup, proposal, **more):
    done = proposals.apply(proposal, tournament_id=cup.pk, **more)
    tournament_play.check_rows_agree_with_record(cup)
    cup.refresh_from_db()
    return done


def undo(cup, **flags):
    return make(
        cup, UndoCorrection(Correction.objects.filter(undone_at=None).latest("pk").pk, **flags)
    )


def upset(table, **flags):
    return CorrectResult(table.pk, [table.sides.filter(won=False)[0].entrant_id], **flags)


def table_of(cup, *seeds):
    tables = cup.tables.filter(struck=False)
    return next(
        table for table in tables if sorted(tournament_play.seeds_at(table)) == sorted(seeds)
    )


def decided(cup):
    return set(cup.tables.filter(struck=False).exclude(ending=""))


def playing(cup):
    return sorted(
        sorted(tournament_play.seeds_at(table)) for table in tournament_play.open_tables(cup)
    )


def champion(cup):
    return cup.entrants.get(place=1).seed


class TestAWrongResultFoundTwoRoundsLater:
    @pytest.fixture
    def cup(self, make_event):
        return tournament_play.play_out(make_event(8))

    def test_the_preview_says_what_would_change_and_changes_nothing(self, cup):
        before = tournament_play.record_of(cup)
        assert preview(cup, upset(table_of(cup, 1, 8))).consequences == [
            "This result is struck: fan1 beat fan8.",
            "This result is struck: fan1 beat fan4.",
            "This result is struck: fan1 beat fan2.",
            "This result counts: fan8 beat fan1.",
            "fan8 and fan4 are to play.",
            "The tournament is no longer over, and has no final places until it is.",
        ]
        assert tournament_play.record_of(cup) == before

    def test_nothing_untouched_by_it_is_lost(self, cup):
        untouched = decided(cup) - {table_of(cup, 1, 4), table_of(cup, 1, 2)}
        make(cup, upset(table_of(cup, 1, 8)))
        assert (decided(cup), playing(cup), cup.status) == (untouched, [[4, 8]], "running")
        assert champion(tournament_play.play_out(cup)) == 2

    def test_it_can_be_undone_and_ratings_follow(self, cup):
        before, rows, rated = tournament_play.record_of(cup), decided(cup), rated_results(cup.game)
        make(cup, upset(table_of(cup, 1, 8)))
        assert len(rated_results(cup.game)) == 5
        undo(cup)
        assert (tournament_play.record_of(cup), decided(cup), champion(cup)) == (before, rows, 1)
        assert rated_results(cup.game) == rated

    def test_it_can_be_undone_after_other_results_have_come_in(self, cup):
        rows = decided(cup)
        make(cup, upset(table_of(cup, 1, 8)))
        tournament_play.play_out(cup)
        told = undo(cup).consequences
        assert "This result is struck: fan4 beat fan8." in told
        assert "This result counts: fan1 beat fan2." in told
        assert (decided(cup), champion(cup)) == (rows, 1)

    def test_an_undo_restores_only_what_still_fits(self, cup):
        make(cup, upset(table_of(cup, 1, 8)))
        first = Correction.objects.get()
        make(cup, upset(table_of(cup, 2, 3)))
        make(cup, UndoCorrection(first.pk))
        assert table_of(cup, 1, 4).ending == "played"
        assert playing(cup) == [[1, 3]]

    def test_only_the_latest_correction_of_a_result_can_be_undone(self, cup):
        final = table_of(cup, 1, 2)
        make(cup, upset(final))
        make(cup, upset(final))
        with pytest.raises(Refusal, match="Undo that first"):
            make(cup, UndoCorrection(Correction.objects.earliest("pk").pk))

    def test_a_new_score_strikes_nothing_else(self, cup):
        table, rows = table_of(cup, 1, 8), decided(cup)
        winner, loser = (entrant.pk for entrant in tournament_play.players_at(table))
        make(cup, CorrectResult(table.pk, [winner], {winner: 5, loser: 2}))
        assert (decided(cup), champion(cup)) == (rows, 1)

    def test_it_is_all_in_the_log(self, cup, owner):
        make(cup, upset(table_of(cup, 1, 8)), by=owner.pk)
        deed = Deed.objects.get(kind="corrected")
        assert (deed.who, deed.about) == ("Olive", cup.log_key)
        assert "struck: fan1 beat fan2" in deed.what


def test_a_preview_that_no_longer_holds_is_not_carried_out(make_event):
    cup = make_event(4)
    for table in tournament_play.open_tables(cup):
        tournament_play.favourite_wins(table)
    correction = upset(table_of(cup, 1, 4))
    seen = preview(cup, correction)
    assert "Table 1, with fan1 and fan2, is called off." in seen.consequences
    tournament_play.play_out(cup)
    with pytest.raises(proposals.StalePreview):
        make(cup, correction, seal=seen.seal)
    assert champion(cup) == 1


@pytest.mark.django_db(transaction=True)
def test_two_organizers_who_confirm_together_make_one_correction_and_one_undo(make_event):
    cup = tournament_play.play_out(make_event(4))

    def race(proposal):
        seal = preview(cup, proposal).seal
        call = partial(proposals.apply, proposal, tournament_id=cup.pk, seal=seal)
        return sum(isinstance(answer, Refusal) for answer in at_once(call, call, call))

    assert race(upset(table_of(cup, 1, 2))) == 2
    assert race(UndoCorrection(Correction.objects.get().pk)) == 2
    assert champion(cup) == 1


def test_a_late_second_tap_does_not_redo_a_correction_that_was_undone(make_event):
    cup = tournament_play.play_out(make_event(2))
    correction = upset(table_of(cup, 1, 2))
    seal = make(cup, correction).seal
    undo(cup)
    with pytest.raises(proposals.StalePreview):
        make(cup, correction, seal=seal)


def test_the_match_at_a_table_that_is_called_off_is_stopped(make_cup):
    cup = make_cup(4)
    for table in tournament_play.open_tables(cup):
        tournament_play.favourite_wins(table)
    [final] = tournament_play.open_tables(cup)
    make(cup, upset(table_of(cup, 1, 4)))
    assert Match.objects.get(pk=final.match_id).ending == "aborted"


def test_games_of_a_series_that_were_played_since_outlive_an_undo(make_event):
    cup = make_event(2, best_of=5)
    [first] = tournament_play.open_tables(cup)
    tournament_play.favourite_wins(first)
    make(cup, upset(first))
    tournament_play.favourite_wins(tournament_play.open_tables(cup)[0])
    undo(cup)
    assert Side.objects.filter(entrant__seed=1, won=True, table__struck=False).count() == 2


@pytest.mark.parametrize("scores", [(1, 2, 3), (3, 3, 3)], ids=["unlike", "alike"])
class TestAGameTakenOutOfASeries:
    """A row holds its game's match, and so its replay. It must never show another game."""

    @pytest.fixture
    def cup(self, make_cup, scores):
        cup = make_cup(2, best_of=5)
        for conceded in scores[:2]:
            self.play(cup, conceded)
        return cup

    def play(self, cup, conceded):
        [table] = tournament_play.open_tables(cup)
        winner, loser = cup.entrants.order_by("seed")
        tournament_play.enter_win(table, winner, scores={winner.pk: 5, loser.pk: conceded})

    def matches(self, cup):
        return [table.match_id for table in cup.tables.filter(struck=False).order_by("meeting")]

    def test_the_others_keep_their_matches_and_an_undo_puts_it_back_in_its_place(self, cup):
        before = self.matches(cup)
        make(cup, CorrectResult(cup.tables.get(meeting=1).pk, replay=True))
        assert self.matches(cup) == before[1:]
        undo(cup)
        assert self.matches(cup) == before

    def test_a_new_game_that_ends_the_same_is_not_taken_for_the_old(self, cup, scores):
        make(cup, CorrectResult(cup.tables.get(meeting=2).pk, replay=True))
        before = self.matches(cup)
        self.play(cup, scores[1])
        assert self.matches(cup)[:2] == before

    def test_an_undo_strikes_the_game_that_was_played_in_its_stead(self, cup, scores):
        self.play(cup, scores[2])
        before = self.matches(cup)
        make(cup, CorrectResult(cup.tables.get(meeting=2).pk, replay=True))
        assert self.matches(cup)[:2] == [before[0], before[2]]
        self.play(cup, 4)
        undo(cup)
        assert self.matches(cup) == before


class TestInASwiss:
    @pytest.fixture
    def cup(self, make_event):
        cup = tournament_play.play_out(make_event(4, system="swiss", planned_rounds=2))
        advance.go_ahead(tournament_id=cup.pk, step="round-2")
        return cup

    def test_later_tables_stay_and_the_places_move(self, cup):
        tables = tournament_play.open_tables(cup)
        assert "fan3 goes from place 3 to place 1." in make(cup, upset(table_of(cup, 1, 3))).places
        assert tournament_play.open_tables(cup) == tables

    def test_after_the_end_the_final_places_are_part_of_the_preview(self, cup):
        told = make(tournament_play.play_out(cup), upset(table_of(cup, 1, 2))).consequences
        assert "fan2 goes from place 2 to place 1." in told
        assert champion(cup) == 2

    def test_a_result_that_is_taken_out_is_played_again_until_that_is_undone(self, cup):
        table = table_of(tournament_play.play_out(cup), 1, 2)
        make(cup, CorrectResult(table.pk, replay=True))
        [replay] = tournament_play.open_tables(cup)
        tournament_play.enter_win(replay, cup.entrants.get(seed=2))
        assert champion(cup) == 2
        undo(cup)
        assert champion(cup) == 1

    def test_the_preview_warns_that_an_earlier_round_is_not_paired_again(self, cup):
        told = preview(cup, CorrectResult(table_of(cup, 1, 3).pk, replay=True)).consequences
        assert told[0].startswith("It is too late for them to be paired again")


class TestAfterACut:
    @pytest.fixture
    def cup(self, make_event):
        cup = tournament_play.play_out(
            make_event(4, system="round-robin", cut="single", cut_size=2)
        )
        advance.go_ahead(tournament_id=cup.pk, step="cut")
        return tournament_play.play_out(cup)

    def test_the_bracket_keeps_its_seeds_unless_the_organizer_says(self, cup):
        done = make(cup, upset(table_of(cup, 2, 3)))
        assert "The bracket keeps its seeds. New ones would be fan1 and fan3." in done.consequences
        assert (list(done.offers), cup.status) == (["reseed"], "finished")

    def test_new_seeds_strike_the_final_and_an_undo_brings_it_back(self, cup):
        rows = decided(cup)
        make(cup, upset(table_of(cup, 2, 3), reseed=True))
        assert playing(cup) == [[1, 3]]
        tournament_play.play_out(cup)
        undo(cup)
        assert (decided(cup), cup.entrants.get(place=2).seed) == (rows, 2)


class TestOfANoShow:
    @pytest.fixture
    def cup(self, make_cup, clock):
        """Seed 3 never came to meet seed 1, and was dropped."""
        cup = make_cup(4, system="swiss")
        missed = table_of(cup, 1, 3)
        arrive(match_id=missed.match_id, user_id=cup.entrants.get(seed=1).user_id)
        tournament_play.favourite_wins(table_of(cup, 2, 4))
        clock.tick(601)
        ticks.advance(match_id=missed.match_id)
        advance.advance(tournament_id=cup.pk)
        return cup

    def test_it_offers_to_take_the_drop_back_and_the_game_is_rated(self, cup):
        assert make(cup, upset(table_of(cup, 1, 3))).offers == {
            "bring_back": "Take back the drop of fan3"
        }
        assert tournament_play.record_of(cup).dropped
        assert not Side.objects.filter(absent=True).exists()
        assert [len(result.seats) for result in rated_results(cup.game)] == [2, 2]

    def test_whoever_is_brought_back_meets_the_player_with_the_bye(self, cup):
        make(cup, upset(table_of(cup, 1, 3), bring_back=True))
        assert (tournament_play.record_of(cup).dropped, playing(cup)) == ((), [[1, 2], [3, 4]])

    def test_an_undo_makes_them_absent_and_dropped_again(self, cup):
        make(cup, upset(table_of(cup, 1, 3), bring_back=True))
        tournament_play.favourite_wins(table_of(cup, 1, 2))
        undo(cup)
        assert [side.entrant.seed for side in Side.objects.filter(absent=True)] == [3]
        assert tournament_play.record_of(cup).dropped == (cup.entrants.get(seed=3).pk,)
