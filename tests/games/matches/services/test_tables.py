from datetime import UTC, date, datetime
from functools import partial

import pytest

from binder.models.cards import Character
from binder.models.events import Event
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem
from fmsf_site.core.errors import Refusal
from games.matches.services import tables
from games.matches.services.changes import Stale, begin_change, save
from games.matches.services.departures import leave
from games.matches.services.tables import open_table, take_seat
from games.models import Match
from tests.support.races import at_once
from tests.support.tables import Table


@pytest.fixture
def table(user):
    return Table(tables.open_table(user_id=user.pk, seats=3).pk)


def test_the_match_starts_when_the_last_seat_is_taken(table, players):
    assert tables.join(match_id=table.id, user_id=players[0].pk) == 1
    assert tables.join(match_id=table.id, user_id=players[0].pk) == 1
    assert table.view(1)["phase"] == "waiting"
    assert tables.join(match_id=table.id, user_id=players[1].pk) == 2
    assert table.view(1)["phase"] == "lead"


@pytest.mark.django_db(transaction=True)
def test_of_several_who_reach_for_the_last_seat_one_sits_and_the_others_are_told(user, players):
    match = tables.open_table(user_id=user.pk)
    outcomes = at_once(*[partial(tables.join, match_id=match.pk, user_id=p.pk) for p in players])
    assert sorted(str(getattr(outcome, "code", outcome)) for outcome in outcomes) == [
        "1",
        "full",
        "full",
    ]


def test_any_empty_seat_takes_a_bot(table, user, players):
    assert tables.add_bots(match_id=table.id, user_id=user.pk, seat=2) == [2]
    with pytest.raises(Refusal, match="not empty"):
        tables.add_bots(match_id=table.id, user_id=user.pk, seat=2)
    with pytest.raises(Refusal, match="no seat"):
        tables.add_bots(match_id=table.id, user_id=players[0].pk)
    assert tables.add_bots(match_id=table.id, user_id=user.pk) == [1]
    assert [player["bot"] for player in table.view()["players"]] == [None, "easy", "easy"]


def test_a_table_closes_when_the_last_person_leaves_it(table, user, players):
    tables.add_bots(match_id=table.id, user_id=user.pk, seat=1)
    leave(match_id=table.id, user_id=user.pk)
    assert table.match.status == Match.Status.CLOSED
    with pytest.raises(Refusal, match="has left"):
        tables.join(match_id=table.id, user_id=players[0].pk)


class TestFirstLead:
    def attend(self, user, day, **kinds):
        slug = f"event-{Event.objects.count()}"
        day = date(2020, 5, day)
        event = Event.objects.create(name=slug, slug=slug, first_day=day, last_day=day, **kinds)
        card = Character.objects.create(name=slug, slug=slug)
        batch = mint_batch(event=event, characters=[card], count=1)
        redeem(user_id=user.pk, typed=batch.codes.get().text)

    def test_goes_to_whoever_was_at_a_faire_last(self, players):
        self.attend(players[0], 1)
        self.attend(players[1], 9, is_faire=False)
        self.attend(players[2], 2, has_show=False)
        table = Table.seating(players)
        assert table.view()["first_lead"] == {"seat": 2, "by": "faire"}
        assert table.match.setup["first"] == 2

    def test_a_faire_that_has_not_begun_does_not_count(self, players, clock):
        clock.now = datetime(2020, 5, 5, tzinfo=UTC)
        self.attend(players[0], 1)
        self.attend(players[1], 9)
        assert Table.seating(players).view()["first_lead"] == {"seat": 0, "by": "faire"}

    def test_then_to_whoever_of_those_saw_a_show_last(self, players):
        self.attend(players[0], 2, has_show=False)
        self.attend(players[1], 2)
        self.attend(players[2], 9, is_faire=False)
        assert Table.seating(players).view()["first_lead"] == {"seat": 1, "by": "show"}

    def test_then_by_throws_among_those_still_level(self, players):
        self.attend(players[0], 2)
        self.attend(players[2], 2)
        leads = [Table.seating(players).match.first_lead for _ in range(30)]
        assert {(lead["seat"], lead["by"]) for lead in leads} == {(0, "throws"), (2, "throws")}


def test_dealing_needs_no_seat_that_its_player_may_have_left_since_it_was_read(players):
    match = open_table(user_id=players[0].pk, game="fencing")
    change = begin_change(match.pk)
    leave(match_id=match.pk, user_id=players[0].pk)
    take_seat(change.after, user_id=players[1].pk)
    with pytest.raises(Stale):
        save(change)
