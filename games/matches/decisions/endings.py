"""End a match. Every ending goes through `finish`."""

from collections.abc import Sequence

from fmsf_site.core.errors import Refusal
from games.matches import clocks
from games.matches.decisions.change import Change
from games.matches.positions import Position
from games.models import Match


def finish(change: Change, *, winners: Sequence[int], ending: str) -> None:
    """Set the result. `commit` adds any sudden death, and tells ratings and tournaments."""
    position, match = change.after, change.after.match
    clocks.charge(position, clocks.running_seats(position), change.now)
    match.status, match.ended_at, match.ending = Match.Status.OVER.value, change.now, ending
    match.winners = sorted(winners)
    match.scores = position.engine.view_for(position.state, None)["scores"]
    match.held = []


def check_is_playing(position: Position) -> None:
    if position.match.status == Match.Status.OPEN:
        raise Refusal("not-begun", "This match has not begun.")
    if not position.is_playing:
        raise Refusal("over", "This match is already over.")
