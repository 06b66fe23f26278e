"""End a match from outside, as an organizer or a tournament does."""

from fmsf_site.core.errors import Refusal
from games.matches import positions
from games.matches.decisions.commands import End
from games.matches.positions import Position
from games.matches.services.changes import run_command
from games.models import ABORTED


def award(*, match_id: str, seat: int) -> None:
    """End a match, or its sudden death, with the winner that an organizer has named."""
    if over := _end_unless_over(match_id, End([seat], "organizer")):
        if not (over.sudden_death_id and seat in over.match.winners):
            raise Refusal("over", "That match has already been decided at the table.")
        award(match_id=over.sudden_death_id, seat=over.match.winners.index(seat))


def call_off(*, match_id: str) -> None:
    """Abort a match, or its sudden death, if it is still being played."""
    if (over := _end_unless_over(match_id, End([], ABORTED))) and over.sudden_death_id:
        call_off(match_id=over.sudden_death_id)


def _end_unless_over(match_id: str, command: End) -> Position | None:
    """End a match in play, or else return its position."""
    try:
        run_command(match_id, command)
    except Refusal:
        return positions.load(match_id)
    return None
