"""Which games the site offers. The owner can switch fencing off.

That hides the game, and refuses anything new in it. Matches and tournaments that exist go on, and
nothing stored is touched.
"""

from http import HTTPStatus

from binder.models.site_settings import current_site
from fmsf_site.core.errors import NotFound
from games.rules.protocol import AnyEngine
from games.rules.registry import ENGINES

FENCING = "fencing"


class GameSwitchedOff(NotFound):
    """A page that lets this through explains it, with status 404. The API answers 409."""


def is_offered(game: str) -> bool:
    return game != FENCING or current_site().has_fencing


def offered_games() -> dict[str, AnyEngine]:
    return {name: engine for name, engine in ENGINES.items() if is_offered(name)}


def hidden_games() -> list[str]:
    """Return the names to `exclude`. As a rule there are none, and the query is unchanged."""
    return [name for name in ENGINES if not is_offered(name)]


def check_offered(game: str) -> None:
    if not is_offered(game):
        detail = f"{ENGINES[game].title} is switched off on this site."
        raise GameSwitchedOff("game-off", detail, HTTPStatus.CONFLICT)
