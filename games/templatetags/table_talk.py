from django import template

from games.matches.phrases import PHRASES

register = template.Library()


@register.simple_tag
def phrases() -> dict[str, str]:
    return PHRASES
