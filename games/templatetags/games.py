from django import template
from django.http import HttpRequest

from games import availability
from games.bots import OFFERED_LEVELS
from games.live.protocol import PHRASES
from games.matches import queries
from games.models import Match
from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.cards.card_text import face
from games.rules.protocol import Json

register = template.Library()

register.filter("is_offered", availability.is_offered)


@register.filter
def game_query(game: str) -> str:
    """Return the query that opens a page at this game's tab, or "" if it is switched off."""
    return f"?game={game}" if availability.is_offered(game) else ""


@register.filter
def is_new_to(request: HttpRequest, game: str) -> bool:
    return not queries.has_finished_a_match(request.user.pk, game)


@register.simple_tag
def bot_levels() -> dict[str, str]:
    return OFFERED_LEVELS


@register.filter
def clock_in_words(match: Match) -> str:
    """Describe the clock, as in "2 min + 3 s"."""
    minutes, seconds = divmod(match.clock, 60)
    time = f"{match.clock} s" if seconds else f"{minutes} min"
    return f"{time} + {match.increment} s" if match.increment else time


@register.simple_tag
def phrases() -> dict[str, str]:
    return PHRASES


@register.inclusion_tag("games/fencing/_card.html")
def base_card(card: str) -> Json:
    """Draw a card of the base set, so that no page has a copy of its text."""
    return {"face": face(BASE_SET[card])}
