"""Keep a lesson's match to its script. These functions have no effect on other matches."""

from games.lessons.scripts import LESSONS
from games.lessons.scripts.lesson import BOT, LEARNER, Lesson
from games.matches.positions import Position
from games.rules.protocol import Illegal, Json, Move

OFF_SCRIPT = "Save that for a real game! For now, follow the arrow."
LEFT_EARLY = "This lesson was stopped. Start it again whenever you like."


def lesson_of(position: Position) -> Lesson | None:
    """Return the match's lesson, if any.

    A match that began before its script was edited has none, and goes on as a free game.
    """
    match = position.match
    if match.guided and match.setup.get("lesson") == LESSONS[match.game].setup["lesson"]:
        return LESSONS[match.game]
    return None


def scripted_move(position: Position, seat: int | None) -> Move | None:
    """Return the script's next move, if it is this seat's. The seat None means a chance move."""
    lesson = lesson_of(position)
    if lesson is None or not position.is_playing or position.match.seq == len(lesson.steps):
        return None
    move: Move = position.engine.read_move(lesson.steps[position.match.seq].move)
    return move if move.seat == seat else None


def check_follows_script(position: Position, move: Move) -> None:
    if lesson_of(position) and move != scripted_move(position, move.seat):
        raise Illegal(OFF_SCRIPT)


def lesson_fields(position: Position, seat: int | None) -> Json:
    """Return the fields that a lesson overrides in this seat's view."""
    lesson = lesson_of(position)
    if lesson is None or seat != LEARNER:
        return {"lesson": None}
    seq = position.match.seq
    words = [step.say for step in lesson.steps] + [lesson.farewell]
    if not position.is_playing and seq < len(lesson.steps):
        words[seq] = LEFT_EARLY
    is_learners = [step.move.get("seat") == LEARNER for step in lesson.steps]
    move = scripted_move(position, LEARNER)
    name = str(position.seats[BOT])
    return {
        "moves": [move.record()] if move else [],
        "lesson": {
            "say": words[seq].format(bot=name),
            "said": words[seq - 1].format(bot=name) if seq else "",
            "done": sum(is_learners[:seq]),
            "of": sum(is_learners),
        },
    }
