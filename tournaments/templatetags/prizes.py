from django import template

from tournaments.models.prizes import Prize
from tournaments.models.tournaments import Tournament
from tournaments.presenters.entrants import Named
from tournaments.services import prizes

register = template.Library()


@register.simple_tag
def prize_winners(tournament: Tournament) -> list[tuple[Prize, list[Named]]]:
    return list(prizes.winners(tournament).items())
