"""A round is worked out with no lock held, and stored only if nothing has changed meanwhile."""

from functools import partial

import pytest
from django.db import connection

from fmsf_site.core.errors import Refusal
from games.models import Match, Seat
from tests.support import tournament_play
from tests.support.races import at_once
from tests.support.random_organizer import RandomOrganizer
from tournaments.services import (
    advance,
    entrant_status,
    online_tables,
    precompute,
    roster,
    transaction,
)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def while_pairing(monkeypatch):
    """Have another connection act each time a round is paired outside the lock."""

    def arrange(*calls):
        pair, waiting = transaction.pair, list(calls)

        def interrupted(record):
            if waiting and not connection.in_atomic_block:
                assert at_once(waiting.pop(0)) == [None]
            return pair(record)

        monkeypatch.setattr(transaction, "pair", interrupted)

    return arrange


@pytest.fixture
def last_table(make_cup):
    """The one open table in round 1 of an online Swiss of six."""
    *others, last = tournament_play.open_tables(make_cup(6, system="swiss"))
    for table in others:
        tournament_play.favourite_wins(table)
    return last


def test_pairing_dealing_and_placing_hold_no_lock(make_cup, monkeypatch):
    locked = {"pair": [], "final_places": []}
    dealt, deal = [], online_tables.new_match

    def watched(name, compute, record):
        if not record.playing:
            locked[name].append(connection.in_atomic_block)
        return compute(record)

    def watched_deal(**table):
        dealt.append(connection.in_atomic_block)
        return deal(**table)

    monkeypatch.setattr(online_tables, "new_match", watched_deal)
    for name in locked:
        monkeypatch.setattr(transaction, name, partial(watched, name, getattr(transaction, name)))
    cup = tournament_play.play_out(make_cup(4, system="swiss", seeding="lots"))
    assert cup.status == "finished"
    assert locked == {"pair": [False] * 3, "final_places": [False]}
    assert dealt == [False] * 4
    assert Match.objects.count() == cup.tables.count() == 4


def test_somebody_who_leaves_while_the_round_is_paired_gets_no_table(last_table, while_pairing):
    cup = last_table.tournament
    leaver = cup.entrants.get(seed=1)
    while_pairing(partial(entrant_status.leave, tournament_id=cup.pk, user_id=leaver.user_id))
    tournament_play.favourite_wins(last_table)
    assert sorted(len(table.seats) for table in cup.tables.filter(round=2)) == [1, 2, 2]
    assert not leaver.sides.filter(table__round=2).exists()
    tournament_play.check_rows_agree_with_record(cup)


def test_of_two_results_for_the_last_table_one_counts(last_table, while_pairing):
    first, second = tournament_play.players_at(last_table)
    while_pairing(partial(tournament_play.enter_win, last_table, second))
    with pytest.raises(Refusal, match="already been decided"):
        tournament_play.enter_win(last_table, first)
    assert last_table.sides.get(won=True).entrant == second
    assert Match.objects.filter(status="playing").count() == 3


def test_somebody_who_is_put_on_paper_meanwhile_gets_no_match(last_table, while_pairing, owner):
    cup = last_table.tournament
    one = cup.entrants.get(seed=1)
    where = {"tournament_id": cup.pk, "entrant_id": one.pk}
    while_pairing(partial(roster.edit, **where, by=owner.pk, on_paper=True))
    tournament_play.favourite_wins(last_table)
    assert one.sides.get(table__round=2).table.match is None
    assert Seat.objects.filter(match__status="playing").count() == 4


def test_a_service_whose_inputs_never_settle_still_finishes():
    attempts = []

    @precompute.allows_precompute
    def service():
        attempts.append(1)
        return precompute.precompute(len(attempts), lambda: "done")

    assert (service(), len(attempts)) == ("done", precompute.ROLLBACKS + 1)


@pytest.mark.slow
def test_any_change_can_be_rolled_back_and_run_again(make_cup):
    cup = make_cup(7, started=False, system="swiss", planned_rounds=2, cut="single", cut_size=4)
    advance.start_now(tournament_id=cup.pk)
    organizer = RandomOrganizer(cup, "again")
    for _ in range(30):
        organizer.step()
    organizer.finish()
    assert {"enter_a_result", "correct"} <= set(organizer.done)
