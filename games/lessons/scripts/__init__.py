"""Each game's lesson, as data."""

from games.lessons.scripts import fencing, fmsf

LESSONS = {lesson.game: lesson for lesson in (fmsf.LESSON, fencing.LESSON)}
