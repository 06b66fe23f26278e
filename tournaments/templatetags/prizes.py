from django import template

from tournaments.models import Entrant, Prize, Tournament
from tournaments.services import prizes

register = template.Library()


@register.simple_tag
def prize_winners(tournament: Tournament) -> list[tuple[Prize, list[Entrant]]]:
    return list(prizes.winners(tournament).items())
