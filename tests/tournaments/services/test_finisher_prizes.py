"""Who counts as having finished, for a prize that goes to every finisher."""

import pytest

from binder.models.cards import Character
from tests.support import tournament_play
from tournaments.services import entrant_status, prizes, results
from tournaments.systems.results import Ending


def finishers(cup):
    card = Character.objects.create(name="Crown", slug="crown")
    prize = cup.prizes.create(card=card, to_place=None)
    return sorted(map(str, prizes.winners(cup)[prize]))


def stays_away(table, name):
    winners = [one.pk for one in tournament_play.players_at(table) if str(one) != name]
    results.enter(
        tournament_id=table.tournament_id, table_id=table.pk, winners=winners, ending=Ending.FORFEIT
    )


@pytest.mark.slow
@pytest.mark.parametrize("system", ["swiss", "round-robin", "pool"])
@pytest.mark.parametrize(("missed", "has_finished"), [(1, True), (2, True), (3, False)])
def test_who_misses_a_round_and_plays_on_has_finished(make_paper_cup, system, missed, has_finished):
    cup = make_paper_cup(["Al", "Bo", "Cy", "Di"], system=system, planned_rounds=3)
    di = cup.entrants.get(name="Di")

    def decide(table):
        is_missed = di.pk in table.seats and di.sides.count() == missed
        stays_away(table, "Di") if is_missed else tournament_play.favourite_wins(table)

    assert (
        finishers(tournament_play.play_out(cup, decide))
        == ["Al", "Bo", "Cy", "Di"][: 3 + has_finished]
    )


def test_who_leaves_after_being_knocked_out_has_finished(make_cup, make_user):
    users = [make_user(name) for name in ["Al", "Bo", "Cy", "Di"]]
    cup = make_cup(users, online=False)
    tournament_play.favourite_wins(tournament_play.open_tables(cup)[0])
    entrant_status.leave(tournament_id=cup.pk, user_id=users[3].pk)
    assert finishers(tournament_play.play_out(cup)) == ["Al", "Bo", "Cy", "Di"]
