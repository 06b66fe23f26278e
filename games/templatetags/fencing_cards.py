from django import template

from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.cards.card_text import face
from games.rules.protocol import Json

register = template.Library()


@register.inclusion_tag("games/fencing/_card.html")
def base_card(card: str) -> Json:
    """Draw a card of the base set, so that no page has a copy of its text."""
    return {"face": face(BASE_SET[card])}
