from django.db import transaction

from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import invalid
from games.availability import check_offered
from games.bots import DEFAULT_LEVEL
from games.lessons.scripts import LESSONS
from games.matches import queries
from games.matches.services.start import start_match
from games.models import DEFAULT_GAME, Match, Seat


@transaction.atomic
def start_lesson(*, user_id: int, game: str = DEFAULT_GAME) -> Match:
    """Start a game's lesson, or return the one that the user is in the middle of."""
    if game not in LESSONS:
        raise invalid(f"The game has to be one of: {', '.join(LESSONS)}.")
    lock_users(user_id)
    unfinished = queries.unfinished_matches_of(user_id).filter(game=game, guided=True)
    if lesson := unfinished.first():
        return lesson
    check_offered(game)
    return start_match(
        players=[Seat(user_id=user_id), Seat(bot=DEFAULT_LEVEL)],
        stacked=LESSONS[game].setup,
        game=game,
        guided=True,
        private=True,
        press_window=0,
    )
