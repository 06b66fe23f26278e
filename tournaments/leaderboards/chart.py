"""The chart of a player's rating over time."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from tournaments.services.ratings.replay import HistoryPoint
from tournaments.systems.rating_formula import Skill

SIZE = 1000
"""The side of the SVG's square, which the page then stretches."""
_ROUND_TO = 50


class Chart(NamedTuple):
    line: str
    """The points of an SVG polyline. Each match is a step to the right."""
    top: int
    middle: int
    bottom: int
    start: int
    played: int
    rating: int
    first_day: date
    last_day: date


def chart_of(history: Sequence[HistoryPoint]) -> Chart | None:
    if not history:
        return None
    start, last = Skill().rating, history[-1]
    points = [(0, start), *((step.played, step.rating) for step in history)]
    bottom = min(rating for _, rating in points) // _ROUND_TO * _ROUND_TO
    top = (max(rating for _, rating in points) // _ROUND_TO + 1) * _ROUND_TO
    line = " ".join(
        f"{SIZE * played // last.played},{SIZE * (top - rating) // (top - bottom)}"
        for played, rating in points
    )
    return Chart(
        line=line,
        top=top,
        middle=(top + bottom) // 2,
        bottom=bottom,
        start=start,
        played=last.played,
        rating=last.rating,
        first_day=date.fromisoformat(history[0].day),
        last_day=date.fromisoformat(last.day),
    )
