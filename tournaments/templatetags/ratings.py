from typing import Any

from django import template

from tournaments.leaderboards.presenters import chart_of
from tournaments.models.leaderboards import Standing

register = template.Library()


@register.inclusion_tag("tournaments/leaderboards/_profile_rating.html")
def rating(user_id: int, game: str) -> dict[str, Any]:
    """Render a player's rating for their profile, since `games` cannot import this app."""
    standing = Standing.objects.filter(leaderboard__game=game, user_id=user_id).first()
    chart = standing and chart_of(standing.history_points)
    return {"standing": standing, "game": game, "chart": chart}
