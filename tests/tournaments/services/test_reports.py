from functools import partial

import pytest

from fmsf_site.core.errors import Refusal
from tests.support import tournament_play
from tests.support.races import at_once
from tournaments.control.presenters import ControlPanel
from tournaments.services import reports
from tournaments.services.reports import reports_at


class PaperTable:
    """Its players go by their seats."""

    def __init__(self, cup):
        [self.row] = tournament_play.open_tables(cup)
        self.players = tournament_play.players_at(self.row)

    def as_player(self, seat, service, **details):
        ids = {"tournament_id": self.row.tournament_id, "table_id": self.row.pk}
        service(**ids, user_id=self.players[seat].user_id, **details)

    def report(self, seat, *, winner, scores=()):
        by_id = {player.pk: score for player, score in zip(self.players, scores, strict=False)}
        self.as_player(seat, reports.report, winners=[self.players[winner].pk], scores=by_id)

    def confirm(self, seat, seal=None):
        self.as_player(seat, reports.confirm, seal=seal or self.seal)

    @property
    def seal(self):
        self.row.refresh_from_db()
        return reports_at(self.row)[0].seal

    @property
    def winners(self):
        return [side.seat for side in self.row.sides.filter(won=True)]

    @property
    def trouble(self):
        tables = ControlPanel(self.row.tournament).found_tables()
        return [table.trouble for table in tables if table.trouble]


@pytest.fixture
def table(make_event):
    return PaperTable(make_event(2))


def test_a_report_counts_once_the_opponent_confirms_it(table):
    table.report(0, winner=0, scores=(5, 3))
    with pytest.raises(Refusal, match="opponent"):
        table.confirm(0)
    assert table.winners == []
    table.confirm(1)
    assert [(side.won, side.score) for side in table.row.sides.all()] == [(True, 5), (False, 3)]


def test_a_report_that_has_changed_is_not_confirmed_unread(table):
    table.report(0, winner=1)
    read = table.seal
    table.report(0, winner=0)
    with pytest.raises(Refusal, match="has changed"):
        table.confirm(1, read)


@pytest.mark.django_db(transaction=True)
def test_two_reports_that_agree_confirm_each_other_even_at_once(table):
    calls = partial(table.report, 0, winner=1), partial(table.report, 1, winner=1, scores=(2, 5))
    assert at_once(*calls) == [None, None]
    assert [(side.won, side.score) for side in table.row.sides.all()] == [(False, 2), (True, 5)]


@pytest.mark.parametrize("other", [{"winner": 1}, {"winner": 0, "scores": (5, 4)}, None])
def test_a_dispute_or_a_conflicting_report_goes_to_the_organizer(table, other):
    table.report(0, winner=0, scores=(5, 3))
    table.report(1, **other) if other else table.as_player(1, reports.dispute)
    assert table.trouble == ["The result is disputed."]
    with pytest.raises(Refusal, match="organizer"):
        table.confirm(1)
    tournament_play.enter_win(table.row, table.players[1])
    assert (table.winners, table.trouble) == ([1], [])


def test_at_a_larger_table_somebody_who_did_not_win_confirms(make_event):
    table = PaperTable(make_event(3, system="swiss", table_size=3, planned_rounds=1))
    table.report(1, winner=0)
    with pytest.raises(Refusal, match="did not win"):
        table.confirm(0)
    table.report(0, winner=0)
    assert table.winners == []
    table.confirm(2)
    assert table.winners == [0]


def test_the_organizer_confirms_for_an_opponent_with_no_account(table):
    table.row.tournament.entrants.filter(seed=2).update(user=None, name="Tuck")
    table.report(0, winner=0)
    assert table.trouble == ["Only you can confirm this."]


def test_an_impossible_report_is_refused(table):
    with pytest.raises(Refusal, match="only winner"):
        table.report(0, winner=0, scores=(2, 5))
    with pytest.raises(Refusal, match="no draws"):
        table.as_player(0, reports.report, winners=[player.pk for player in table.players])


def test_only_the_players_of_a_paper_table_report(table, make_cup, user):
    table.players[0].user = user
    with pytest.raises(Refusal, match="not playing at that table"):
        table.report(0, winner=0)
    with pytest.raises(Refusal, match="played on the site"):
        PaperTable(make_cup(2)).report(0, winner=0)
