"""Each script, played through its engine."""

import json

import pytest

from games.lessons.scripts import LESSONS
from games.lessons.scripts.lesson import BOT, LEARNER
from games.rules import records
from games.rules.registry import ENGINES

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def test_every_game_has_a_lesson():
    assert LESSONS.keys() == ENGINES.keys()


@each_lesson
def test_the_script_keeps_to_the_rules_and_the_learner_wins(lesson):
    record = records.write(lesson.game, lesson.setup, [step.move for step in lesson.steps])
    outcome = records.replay(json.loads(json.dumps(record)))
    assert outcome["ok"], outcome
    assert (outcome["winners"], outcome["ended"]) == ([LEARNER], "points")


@each_lesson
def test_each_move_is_awaited_and_written_as_the_engine_writes_it(lesson):
    engine = ENGINES[lesson.game]
    state = engine.start(lesson.setup)
    for step in lesson.steps:
        move = engine.read_move(step.move)
        assert move.record() == step.move
        assert move.seat is None or engine.awaited(state) == (move.seat,)
        state = engine.apply(state, move)


@each_lesson
def test_the_coach_is_brief(lesson):
    for step in lesson.steps:
        words = step.say.format(bot="Rusty")
        assert len(words) <= 90, words
        assert words or step.move.get("seat") not in (LEARNER, BOT)
