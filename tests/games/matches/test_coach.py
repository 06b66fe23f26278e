"""Guided matches, played through the services."""

from dataclasses import replace

import pytest

from fmsf_site.accounts.models import User
from games.lessons.scripts import LESSONS
from games.lessons.scripts.lesson import BOT, LEARNER
from games.lessons.services import start_lesson
from games.matches import queries
from games.matches.coach import LEFT_EARLY
from games.matches.services import departures
from games.matches.services.ticks import advance
from games.models import Match
from games.rules import records
from games.rules.protocol import Illegal
from tests.support.tables import Table

each_game = pytest.mark.parametrize("game", LESSONS)


@pytest.fixture(autouse=True)
def quick_bots(settings):
    settings.FMSF_BOT_PACE = 0


def lesson_table(user, game="fmsf"):
    return Table(start_lesson(user_id=user.pk, game=game).pk)


def learners_views(table):
    """Each view in which the learner is to move. Their first move is played after it."""
    while not (view := table.view(LEARNER))["result"]:
        if view["awaited"] == [BOT]:
            advance(match_id=table.id)
        else:
            yield view
            table.send(view["moves"][0])


@each_game
def test_a_lesson_offers_one_move_at_a_time_and_its_record_replays(user, game):
    table, lesson = lesson_table(user, game), LESSONS[game]
    for done, view in enumerate(learners_views(table)):
        step = lesson.steps[view["seq"]]
        assert view["moves"] == [step.move]
        assert view["lesson"]["say"] == step.say.format(bot=view["players"][BOT]["name"])
        assert view["lesson"]["done"] == done

    view = table.view(LEARNER)
    assert table.log == [step.move for step in lesson.steps]
    assert view["result"]["winners"] == [LEARNER]
    assert queries.has_finished_a_match(user.pk, game)
    assert view["lesson"]["say"] == lesson.farewell
    assert view["lesson"]["done"] == view["lesson"]["of"]
    assert records.replay(queries.record_of(table.match))["winners"] == [LEARNER]


@each_game
def test_a_lesson_is_a_private_match_against_a_labelled_bot_with_no_hurry(user, game):
    view = lesson_table(user, game).view(LEARNER)
    assert view["players"][BOT]["bot"]
    assert (view["private"], view["clock"], view["press_window"]) == (True, None, 0)
    assert not queries.running_matches(None).exists()


@each_game
def test_every_other_legal_move_is_refused_kindly_and_changes_nothing(user, game):
    table, refused = lesson_table(user, game), 0
    engine = table.match.engine
    for view in learners_views(table):
        state = engine.start(table.match.setup)
        for record in table.log:
            state = engine.apply(state, engine.read_move(record))
        for move in engine.legal_moves(state, LEARNER):
            if move.record() not in view["moves"]:
                with pytest.raises(Illegal, match="follow the arrow"):
                    table.send(move.record())
                refused += 1
        assert table.match.seq == view["seq"]
    assert refused > 10


def test_a_spectator_is_not_told_the_script(user):
    view = lesson_table(user).view()
    assert (view["lesson"], view["moves"]) == (None, [])


def test_an_ordinary_match_has_no_lesson(players):
    assert Table.seating(players).view(0)["lesson"] is None


def test_starting_again_goes_on_from_the_same_step_until_the_lesson_is_over(user):
    table = lesson_table(user)
    table.send(table.view(LEARNER)["moves"][0])
    assert lesson_table(user).id == table.id
    assert lesson_table(user, "fencing").id != table.id

    departures.leave(match_id=table.id, user_id=user.pk)
    view = table.view(LEARNER)
    assert (view["lesson"]["say"], view["moves"]) == (LEFT_EARLY, [])
    assert not queries.has_finished_a_match(user.pk, "fmsf")
    assert lesson_table(user).match.seq == 0


@each_game
def test_a_match_goes_on_as_a_free_game_if_its_script_is_edited(user, game, monkeypatch):
    table = lesson_table(user, game)
    monkeypatch.setitem(LESSONS, game, replace(LESSONS[game], steps=LESSONS[game].steps[2:]))
    views = list(learners_views(table))
    assert len(views[0]["moves"]) > 1
    assert all(view["lesson"] is None for view in views)
    assert table.match.status == Match.Status.OVER


@each_game
def test_one_click_makes_a_guest_and_seats_them_with_a_coach(client, db, game):
    assert f'action="/learn/?game={game}"' in client.get(f"/rules/?game={game}").text
    assert "Start the lesson" in client.get(f"/learn/?game={game}").text
    assert not User.objects.exists()

    page = client.post(f"/learn/?game={game}", follow=True)
    assert User.objects.get().is_guest
    assert Match.objects.get().game == game
    assert "lessons/coach.js" in page.text

    client.logout()
    assert "lessons/coach.js" not in client.get(Match.objects.get().get_absolute_url()).text


def test_the_api_starts_a_lesson(api):
    answer = api.post("/api/v1/lessons/", {"game": "fencing"}, format="json").json()
    view = api.get(f"/api/v1/matches/{answer['id']}/").json()
    assert view["moves"] == [LESSONS["fencing"].steps[0].move]

    refusal = api.post("/api/v1/lessons/", {"game": "chess"}, format="json")
    assert (refusal.status_code, refusal.json()["error"]) == (400, "invalid")
