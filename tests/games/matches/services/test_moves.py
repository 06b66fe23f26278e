from collections import Counter
from functools import partial

import pytest
from django.db import IntegrityError, transaction

from games.matches import positions, queries
from games.matches.services.endings import award
from games.matches.services.ticks import advance
from games.models import Match, Move
from games.rules.protocol import Refused
from games.signals import contests_finished
from tests.support import stacked_decks
from tests.support.races import at_once
from tests.support.tables import Table, submit_move

HANDS = [
    "high/side wild press-low press-high grapple",
    "low/high side/low press-diagonal wild grapple",
    "press-side side/side side/high low/low high/high",
]
STRIKE = {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1}
YIELD = {"seat": 1, "do": "yield"}
PRESS_1 = {"seat": 1, "do": "press", "card": "press-diagonal", "target": 0}
PRESS_2 = {"seat": 2, "do": "press", "card": "press-side", "target": 0}


def keep(seat):
    return {"seat": seat, "do": "discard", "cards": []}


@pytest.fixture
def table(players, clock):
    return Table.seating(players, stacked_decks.setup(*HANDS))


@pytest.fixture
def windowed(players, clock):
    return Table.seating(players, stacked_decks.setup(*HANDS), press_window=1)


def test_the_seat_comes_from_the_login_and_only_the_move_itself_is_stored(table):
    table.send({key: STRIKE[key] for key in STRIKE if key != "seat"} | {"note": "hi"}, by=0)
    assert table.log == [STRIKE]


@pytest.mark.parametrize(
    ("move", "options", "reason"),
    [
        (YIELD, {"seq": 0}, "moved on"),
        (YIELD, {"seq": 2}, "has not reached"),
        (YIELD, {"by": 2}, "only for your own seat"),
        ({"do": "deal", "cards": [[], [], []]}, {"by": 1}, "Only the server deals"),
        ({"seat": 2, "do": "yield"}, {}, "not aimed at you"),
        ({"seat": 1, "do": "dance"}, {}, '"do" has to be'),
    ],
)
def test_a_refused_move_changes_nothing(table, move, options, reason):
    before = table.play(STRIKE).view(1)
    with pytest.raises(Refused, match=reason):
        table.send(move, **options)
    assert (table.view(1), table.log) == (before, [STRIKE])


def test_neither_a_spectator_nor_a_switched_off_account_can_move(table, players, make_user, clock):
    players[0].is_active = False
    players[0].save()
    for user_id in (None, make_user().pk, players[0].pk):
        with pytest.raises(Refused, match="watching"):
            submit_move(
                match_id=table.id, user_id=user_id, seq=0, data=STRIKE, arrived_at=clock.now
            )


def test_discards_after_one_point_do_not_outdate_each_other(table):
    table.play(STRIKE, YIELD)
    table.send(keep(2), seq=2)
    with pytest.raises(Refused, match="moved on"):
        table.send(keep(1), seq=1)
    table.send(keep(1), seq=2)
    assert table.view()["phase"] == "lead"


def test_a_discard_from_an_earlier_point_is_stale(table):
    wild = STRIKE | {"card": "wild"}
    table.play(STRIKE, YIELD, keep(1), keep(2), wild, YIELD, keep(2))
    with pytest.raises(Refused, match="moved on"):
        table.send(keep(1), seq=2)


def test_the_server_deals_at_once_after_a_grapple(table):
    table.play(STRIKE, {"seat": 1, "do": "grapple"})
    assert [move["do"] for move in table.log] == ["strike", "grapple", "deal"]
    assert table.view()["awaited"] == [1]


def test_the_log_takes_one_move_for_each_number(table):
    table.play(STRIKE)
    with pytest.raises(IntegrityError):
        Move.objects.create(match_id=table.id, seq=0, record=STRIKE)


@pytest.mark.django_db(transaction=True)
def test_the_same_move_sent_many_times_at_once_is_played_once(table):
    outcomes = at_once(*[partial(table.send, STRIKE, seq=0)] * 8)
    assert Counter(type(outcome).__name__ for outcome in outcomes) == {"NoneType": 1, "Illegal": 7}
    assert table.log == [STRIKE]


@pytest.mark.django_db(transaction=True)
def test_a_move_that_was_rolled_back_is_not_remembered(table):
    with transaction.atomic():
        table.play(STRIKE)
        positions.load(table.id)
        transaction.set_rollback(True)
    table.play(PRESS_2)
    assert table.view()["fight_stack"] == ["press-side"]


class TestPressWindow:
    def test_a_move_is_held_and_shows_nowhere_until_the_window_closes(self, windowed, clock):
        before = windowed.view(1)
        assert windowed.send(STRIKE) == (0, STRIKE)
        advance(match_id=windowed.id)
        assert windowed.view(1) == before
        clock.tick(1)
        advance(match_id=windowed.id)
        assert windowed.log == [STRIKE]

    def test_a_press_beats_an_earlier_move_which_goes_back_unseen(self, windowed, clock):
        windowed.send(STRIKE)
        clock.tick(0.8)
        windowed.send(PRESS_2)
        clock.tick(0.2)
        advance(match_id=windowed.id)
        assert windowed.log == [PRESS_2]
        assert "high/side" in windowed.view(0)["hand"]
        assert "high/side" not in str(windowed.view(1))

    def test_throws_decide_between_presses_and_are_shown(self, players, clock):
        winners = set()
        for _ in range(30):  # The later Press loses them all once in a billion runs.
            table = Table.seating(players, stacked_decks.setup(*HANDS), press_window=1)
            table.play(PRESS_1, PRESS_2)
            clock.tick(1)
            advance(match_id=table.id)
            [played] = table.log
            winners.add(played["seat"])
            assert [throw["seat"] for throw in table.view()["throws"]["rounds"][0]] == [1, 2]
        assert winners == {1, 2}

    def test_a_seat_has_one_press_in_a_window(self, windowed):
        windowed.send(PRESS_1)
        with pytest.raises(Refused, match="already waiting"):
            windowed.send(PRESS_1 | {"target": 2})

    def test_an_illegal_move_is_refused_rather_than_held(self, windowed):
        with pytest.raises(Refused, match="not in your hand"):
            windowed.send(PRESS_1 | {"card": "press-low"})

    def test_after_the_window_moves_are_taken_as_they_come(self, windowed, clock):
        clock.tick(1)
        assert windowed.send(STRIKE) is None
        assert (windowed.log, windowed.view()["window_left"]) == ([STRIKE], 1)

    def test_a_late_press_cannot_jump_a_window_that_nobody_has_closed_yet(self, windowed, clock):
        windowed.send(STRIKE)
        clock.tick(1.1)
        with pytest.raises(Refused, match="moved on"):
            windowed.send(PRESS_2)

    def test_presses_that_came_in_time_but_waited_for_the_database_still_meet(
        self, windowed, clock
    ):
        in_time = clock.now
        clock.tick(3)
        for move in (PRESS_1, PRESS_2):
            assert windowed.send(move, arrived_at=in_time)
            advance(match_id=windowed.id)
        clock.tick(1)
        advance(match_id=windowed.id)
        assert windowed.view()["throws"]

    def test_discards_have_no_window(self, windowed, clock):
        for move in (STRIKE, YIELD):
            clock.tick(1)
            windowed.send(move)
        assert windowed.send(keep(1)) is None

    @pytest.mark.django_db(transaction=True)
    def test_exactly_one_of_many_closes_it(self, windowed, clock):
        windowed.play(PRESS_1, PRESS_2)
        clock.tick(1)
        assert at_once(*[partial(advance, match_id=windowed.id)] * 6) == [None] * 6
        assert len(windowed.log) == 1


class TestArmedPress:
    @pytest.fixture
    def table(self, windowed, clock):
        clock.tick(1)
        return windowed

    def close_window(self, table, clock):
        clock.tick(1)
        advance(match_id=table.id)
        return table.log

    def test_arming_it_again_changes_nothing_and_keeps_it_in_its_window(self, table, clock):
        revision = table.arm(2, PRESS_2).play(STRIKE).match.revision
        assert table.arm(2, PRESS_2).arm(1, None).match.revision == revision
        assert self.close_window(table, clock) == [STRIKE, PRESS_2]

    def test_it_joins_a_window_that_opened_while_it_was_on_its_way(self, table, clock):
        table.play(STRIKE).arm(2, PRESS_2, seq=0)
        assert self.close_window(table, clock) == [STRIKE, PRESS_2]

    @pytest.mark.parametrize(("seq", "late_by"), [(1, 0), (0, 1)])
    def test_otherwise_it_waits_for_the_next(self, table, clock, seq, late_by):
        table.play(STRIKE)
        clock.tick(late_by)
        table.arm(2, PRESS_2, seq=seq)
        assert self.close_window(table, clock) == [STRIKE]
        assert table.view(2)["armed"] == PRESS_2


class TestBots:
    def test_a_bot_waits_for_its_pace_and_for_the_window(self, user, clock, settings):
        settings.FMSF_BOT_PACE = 1.5
        table = Table.seating([user], stacked_decks.setup(*HANDS[:2]), bots=1, press_window=2)
        clock.tick(2)
        table.play(STRIKE)
        for seconds, moves in [(1.9, 1), (0.1, 2)]:
            clock.tick(seconds)
            advance(match_id=table.id)
            assert len(table.log) == moves

    def test_a_bot_plays_on_for_somebody_who_leaves_a_larger_table(self, table, clock):
        table.play(STRIKE, YIELD).given_up_by(1)
        clock.tick(60)
        advance(match_id=table.id)
        assert table.log[2]["seat"] == 1
        assert (table.view(1)["seat"], table.view(1)["hand"]) == (None, [])


class TestEndings:
    @pytest.fixture
    def endings(self):
        heard = []

        def listen(matches, **_):
            heard.extend(match.ending for match in matches)

        contests_finished.connect(listen)
        yield heard
        contests_finished.disconnect(listen)

    def test_five_points(self, players, endings):
        table = Table.seating(players[:2], rated=True).win_for(1)
        assert (table.match.winners, table.match.scores, endings) == ([1], [0, 5], ["points"])
        with pytest.raises(Refused, match="is over"):
            table.send(STRIKE)

    def test_a_tie_is_a_shared_draw(self, players, endings):
        setup, moves = stacked_decks.tied_game()
        result = Table.seating(players[:2], setup, rated=True).play(*moves).view()["result"]
        assert result == {"winners": [0, 1], "ending": "deck", "sudden_death": None}
        assert endings == ["deck"]

    def test_sudden_death_follows_a_tie_where_a_winner_is_needed(self, players):
        setup, moves = stacked_decks.tied_game()
        table = Table.seating(players[:2], setup, sudden_death=True).play(*moves)
        assert queries.outcome_of(table.match) is None
        sudden_death = Table(table.view()["result"]["sudden_death"]).win_for(1)
        assert queries.record_of(sudden_death.match)["to"] == 1
        assert sudden_death.match.scores == [0, 1]
        assert queries.outcome_of(table.match) == (table.match.scores, [1])

    def test_giving_up_loses_a_duel(self, players, endings):
        table = Table.seating(players[:2], rated=True).given_up_by(0)
        assert (table.match.winners, endings) == ([1], ["resignation"])
        assert table.view(0)["moves"] == table.view(1)["moves"] == []

    def test_a_held_move_is_dropped_when_the_match_is_ended_for_it(self, windowed, clock, endings):
        Match.objects.filter(pk=windowed.id).update(rated=True)
        windowed.send(STRIKE)
        award(match_id=windowed.id, seat=2)
        clock.tick(1)
        advance(match_id=windowed.id)
        assert (windowed.log, endings) == ([], ["organizer"])
