"""Each system, played through the database: tables open, results come in, places are given."""

from functools import partial
from random import Random

import pytest

from fmsf_site.core.errors import Refusal
from games.matches.services import departures, ticks
from games.models import Match
from tests.support import stacked_decks, tournament_play
from tests.support.races import at_once
from tests.support.tables import Table, arrive
from tests.support.web_process import WebProcess
from tournaments.services import advance
from tournaments.services.transaction import edit_tournament
from tournaments.systems import changes
from tournaments.systems.results import Ending

FORMATS = {
    "single with third place": ({"system": "single", "third_place": True}, 7),
    "double": ({"system": "double"}, 12),
    "best of three": ({"system": "single", "best_of": 3}, 12),
    "round robin": ({"system": "round-robin"}, 21),
    "swiss": ({"system": "swiss"}, 9),
    "swiss at larger tables": ({"system": "swiss", "table_size": 4, "planned_rounds": 3}, 6),
    "swiss and a top 4": ({"system": "swiss", "cut": "single", "cut_size": 4}, 12),
    "pools and a bracket": ({"system": "pool", "pool_size": 4, "cut": "single"}, 15),
}


@pytest.mark.parametrize(("set_up", "tables"), FORMATS.values(), ids=FORMATS)
def test_seven_entrants_play_each_format_out_and_the_favourite_wins(make_cup, set_up, tables):
    cup = tournament_play.play_out(make_cup(7, online=False, **set_up))
    assert (cup.status, cup.entrants.get(seed=1).place) == ("finished", 1)
    assert cup.tables.filter(ending="played").count() == tables
    assert all(table.title and table.why for table in cup.tables.all())
    tournament_play.check_rows_agree_with_record(cup)


@pytest.mark.parametrize("set_up", [s for s, _ in FORMATS.values()], ids=FORMATS)
def test_each_format_suits_itself_to_a_turnout_of_two(make_cup, set_up):
    assert tournament_play.play_out(make_cup(2, online=False, **set_up)).status == "finished"


def test_an_impossible_set_up_is_called_off_with_its_reason(make_cup):
    cup = make_cup(4, system="single", table_size=3)
    assert (cup.status, cup.warnings) == (
        "called-off",
        ["Only a Swiss can have tables of more than two."],
    )


def test_paper_and_online_tables_mix_in_one_round(make_cup, clock):
    cup = make_cup(3, system="swiss", started=False)
    cup.entrants.create(name="A walk-up")
    advance.start_now(tournament_id=cup.pk)
    online, paper = sorted(tournament_play.open_tables(cup), key=lambda table: table.match is None)
    assert (paper.match, "A walk-up" in map(str, tournament_play.players_at(paper))) == (None, True)
    tournament_play.favourite_wins(paper)
    Table(online.match_id).win_for(0)
    advance.advance(tournament_id=cup.pk)
    assert [table.title for table in tournament_play.open_tables(cup)] == ["Round 2"] * 2


def test_a_result_from_the_organizer_ends_the_match_at_its_table(make_cup):
    [table] = tournament_play.open_tables(make_cup(2))
    tournament_play.enter_win(table, tournament_play.players_at(table)[1])
    assert (Match.objects.get().ending, Match.objects.get().winners) == ("organizer", [1])


def test_a_swiss_game_may_be_drawn(make_cup):
    cup = make_cup(2, system="swiss")
    setup, moves = stacked_decks.tied_game()
    Table(cup.tables.get().match_id).stack(setup).play(*moves)
    advance.advance(tournament_id=cup.pk)
    assert [entrant.place for entrant in cup.entrants.all()] == [1, 1]


@pytest.mark.parametrize(
    ("scores", "winner", "complaint"),
    [
        ((6, 2), 0, "from 0 to 5"),
        ((5, -1), 0, "from 0 to 5"),
        ((5, 5), 0, "two cannot"),
        ((3, 5), 0, "only winner"),
        ((5,), 0, "every player"),
    ],
)
def test_an_impossible_score_is_refused_with_its_reason(make_cup, scores, winner, complaint):
    [table] = tournament_play.open_tables(make_cup(2, online=False))
    players = tournament_play.players_at(table)
    with pytest.raises(Refusal, match=complaint):
        tournament_play.enter_win(
            table, players[winner], scores=dict(zip([p.pk for p in players], scores, strict=False))
        )


class TestNoShows:
    @pytest.fixture
    def wait(self, clock):
        def let_pass(cup, seconds):
            clock.tick(seconds)
            for table in tournament_play.open_tables(cup):
                ticks.advance(match_id=table.match_id)
            advance.advance(tournament_id=cup.pk)

        return let_pass

    def come(self, table, *seats):
        for seat in seats:
            arrive(match_id=table.match_id, user_id=tournament_play.players_at(table)[seat].user_id)

    def test_when_both_fail_to_appear_the_bracket_moves_on(self, make_cup, wait):
        cup = make_cup(4)
        empty, attended = tournament_play.open_tables(cup)
        self.come(attended, 1)
        wait(cup, 601)
        assert [table.ending for table in cup.tables.all()] == ["double-forfeit", "forfeit"]
        assert cup.entrants.get(place=1) == tournament_play.players_at(attended)[1]
        assert empty.sides.filter(absent=True).count() == 2

    def test_no_clock_runs_against_anybody_until_all_have_come(self, make_cup, wait):
        cup = make_cup(2, clock=30)
        [table] = tournament_play.open_tables(cup)
        setup, moves = stacked_decks.tied_game()
        match = Table(table.match_id).stack(setup).play(moves[0])
        wait(cup, 590)
        assert match.view()["expected"] == {"seats": [1], "left": 10}
        self.come(table, 1)
        wait(cup, 20)
        assert (match.view()["expected"], match.view()["clock"]["left"]) == (None, [30, 10.5])

    def test_a_no_show_is_dropped_from_a_swiss(self, make_cup, wait):
        cup = make_cup(4, system="swiss")
        first, second = tournament_play.open_tables(cup)
        self.come(first, 0)
        tournament_play.favourite_wins(second)
        wait(cup, 601)
        assert tournament_play.record_of(cup).dropped == (tournament_play.players_at(first)[1].pk,)
        assert cup.tables.filter(title="Round 2", ending=Ending.BYE).exists()

    def test_a_larger_table_goes_on_and_a_bot_cannot_win_for_the_absent(self, make_cup, wait):
        cup = make_cup(3, system="swiss", table_size=3, planned_rounds=1)
        [table] = tournament_play.open_tables(cup)
        self.come(table, 0, 1)
        wait(cup, 601)
        assert Table(table.match_id).view()["players"][2]["departure"] == "no-show"
        advance.award_table(side=table.sides.get(seat=2))
        assert not table.sides.get(seat=2).won

    def test_a_larger_table_that_everybody_has_left_is_a_double_forfeit(self, make_cup, wait):
        cup = make_cup(3, system="swiss", table_size=3, planned_rounds=1)
        [table] = tournament_play.open_tables(cup)
        for entrant in tournament_play.players_at(table):
            departures.leave(match_id=table.match_id, user_id=entrant.user_id)
        while tournament_play.open_tables(cup):
            wait(cup, 5)
        assert cup.tables.get().ending == "double-forfeit"
        tournament_play.check_rows_agree_with_record(cup)

    def test_nobody_is_forfeited_for_the_time_that_the_site_was_down(self, make_cup, wait, clock):
        cup = make_cup(2)
        WebProcess().beat()
        clock.tick(3600)
        WebProcess().beat()
        wait(cup, 1)
        assert Table(cup.tables.get().match_id).view()["expected"]["left"] == 609


class TestDrops:
    def drop(self, cup, entrant):
        with edit_tournament(cup.pk) as editor:
            editor.record = changes.drop(editor.record, entrant.pk)

    def test_the_others_at_a_larger_table_play_on_in_the_same_match(self, make_cup):
        cup = make_cup(3, system="swiss", table_size=3, planned_rounds=1)
        [table] = tournament_play.open_tables(cup)
        first, second, third = tournament_play.players_at(table)
        self.drop(cup, first)
        assert (tournament_play.open_tables(cup), tournament_play.players_at(table)) == (
            [table],
            [second, third],
        )
        assert Table(table.match_id).view()["players"][0]["bot"]
        departures.leave(match_id=table.match_id, user_id=second.user_id)
        advance.award_table(side=table.sides.get(entrant=third))
        assert cup.entrants.get(place=1) == third

    def test_the_wait_for_an_absentee_who_is_dropped_costs_the_others_nothing(
        self, make_cup, clock
    ):
        cup = make_cup(3, system="swiss", table_size=3, planned_rounds=1)
        [table] = tournament_play.open_tables(cup)
        match = Table(table.match_id).stack({**table.match.setup, "first": 0})
        *present, absent = tournament_play.players_at(table)
        for entrant in present:
            arrive(match_id=table.match_id, user_id=entrant.user_id)
        clock.tick(300)
        self.drop(cup, absent)
        ticks.advance(match_id=table.match_id)
        departures = [player["departure"] for player in match.view()["players"]]
        assert departures == [None, None, "resignation"]

    def test_somebody_who_is_dropped_while_idle_cannot_come_back(self, make_cup):
        cup = make_cup(3, system="swiss", table_size=3, planned_rounds=1)
        [table] = tournament_play.open_tables(cup)
        idler = tournament_play.players_at(table)[0]
        table.match.seats.filter(number=0).update(arrived=True, bot="easy", departure="idle")
        self.drop(cup, idler)
        with pytest.raises(Refusal, match="No seat is being kept"):
            departures.come_back(match_id=table.match_id, user_id=idler.user_id)

    @pytest.mark.slow
    @pytest.mark.parametrize("set_up", [s for s, _ in FORMATS.values()], ids=FORMATS)
    def test_any_format_finishes_with_drops_on_the_way(self, make_cup, set_up):
        cup, chance = make_cup(9, **set_up), Random(1)

        def decide(table):
            somebody = chance.choice(tournament_play.players_at(table))
            self.drop(cup, somebody) if chance.random() < 0.25 else tournament_play.enter_win(
                table, somebody
            )
            tournament_play.check_rows_agree_with_record(cup)

        assert tournament_play.play_out(cup, decide).status == "finished"
        assert not Match.objects.filter(status="playing").exists()


class TestWithAnOrganizer:
    def test_the_start_each_round_and_the_cut_wait_for_a_tap(self, make_cup):
        set_up = {"system": "swiss", "planned_rounds": 2, "cut": "single", "cut_size": 4}
        cup = make_cup(4, online=False, unattended=False, **set_up)
        assert cup.status == "registering"
        advance.start_now(tournament_id=cup.pk)
        for step in ("round-2", "cut"):
            assert tournament_play.play_out(cup).status == "running"
            advance.go_ahead(tournament_id=cup.pk, step=step)
        assert tournament_play.play_out(cup).status == "finished"

    @pytest.mark.django_db(transaction=True)
    def test_two_organizers_who_tap_together_get_one_round(self, make_cup):
        cup = make_cup(4, system="swiss", online=False, unattended=False)
        advance.start_now(tournament_id=cup.pk)
        tournament_play.play_out(cup)
        answers = at_once(*[partial(advance.go_ahead, tournament_id=cup.pk, step="round-2")] * 4)
        assert [answer.code for answer in answers if answer] == ["done"] * 3
        assert cup.tables.count() == 4


class TestCheckIn:
    @pytest.fixture
    def cup(self, make_cup, clock):
        cup = make_cup(4, started=False, check_in_minutes=1, cap=3)
        *_, waiting = entrants = list(cup.entrants.all())
        cup.entrants.filter(pk=waiting.pk).update(status="waiting")
        cup.entrants.exclude(pk=entrants[0].pk).update(checked_in_at=clock.now)
        return cup

    def test_the_waiting_list_takes_the_place_of_whoever_did_not_check_in(self, cup, clock):
        clock.tick(60)
        advance.advance(tournament_id=cup.pk)
        entrants = cup.entrants.order_by("pk").values_list("status", "seed")
        assert list(entrants) == [("absent", None), ("entered", 1), ("entered", 2), ("entered", 3)]

    def test_it_stays_open_for_as_long_as_the_site_was_down(self, cup, clock):
        WebProcess().beat()
        clock.tick(3600)
        pulse = WebProcess()
        for _ in range(35):
            pulse.beat()
            advance.advance(tournament_id=cup.pk)
            clock.tick(2)
        assert not cup.tables.exists()
        pulse.beat()
        advance.advance(tournament_id=cup.pk)
        assert cup.tables.exists()


@pytest.mark.slow
@pytest.mark.parametrize("set_up", [s for s, _ in FORMATS.values()], ids=FORMATS)
def test_no_explanation_keeps_a_name_that_has_been_changed(make_cup, set_up):
    cup = tournament_play.play_out(make_cup(5, online=False, **set_up))
    assert "fan1" in " ".join(table.why for table in cup.tables.all())
    for entrant in cup.entrants.all():
        entrant.user.username = f"Renamed {entrant.pk}"
        entrant.user.save()
    sentences = " ".join(table.why for table in cup.tables.all())
    assert ("fan" in sentences, "Renamed" in sentences) == (False, True)
