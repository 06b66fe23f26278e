"""End a match, and start its sudden death if it needs one."""

from collections.abc import Sequence

from django.utils import timezone

from fmsf_site.core.errors import Refusal
from games.matches import clocks
from games.matches.positions import Position
from games.matches.services.start import start_match
from games.matches.services.transaction import locked, save
from games.models import ABORTED, Match
from games.signals import contest_finished

RESULT_FIELDS = ("status", "ended_at", "ending", "winners", "scores")


def finish(position: Position, *, winners: Sequence[int], ending: str) -> None:
    """End a locked match. If it is tied and needs a winner, sudden death starts at once."""
    match = position.match
    set_result(position, winners=winners, ending=ending)
    if match.press_window:
        match.held_moves.all().delete()
    save(position, *RESULT_FIELDS)
    if _needs_sudden_death(position, winners):
        start_match(
            players=[position.seats[seat] for seat in match.winners],
            settles=match,
            rated=match.rated,
            occasion=match.occasion,
            occasion_path=match.occasion_path,
            **match.inherited_settings(),
        )
    if _is_contest(match):
        contest_finished.send(sender=Match, match=match)


def set_result(position: Position, *, winners: Sequence[int], ending: str) -> None:
    """Set the result in memory only. That is enough for an ending that needs no follow-up."""
    match = position.match
    match.ended_at = timezone.now()
    clocks.charge(position, clocks.running_seats(position), match.ended_at)
    match.status = Match.Status.OVER
    match.ending = ending
    match.winners = sorted(winners)
    match.scores = position.engine.view_for(position.state, None)["scores"]


def needs_follow_up(position: Position, winners: Sequence[int]) -> bool:
    """Return whether `finish` would do more than store the result."""
    return _is_contest(position.match) or _needs_sudden_death(position, winners)


def award(*, match_id: str, seat: int) -> None:
    """End a match, or its sudden death, with the winner that an organizer has named."""
    with locked(match_id) as position:
        if position.is_playing:
            finish(position, winners=[seat], ending="organizer")
        elif position.sudden_death_id and seat in position.match.winners:
            award(match_id=position.sudden_death_id, seat=position.match.winners.index(seat))
        else:
            raise Refusal("over", "That match has already been decided at the table.")


def call_off(*, match_id: str) -> None:
    """Abort a match, or its sudden death, if it is still being played."""
    with locked(match_id) as position:
        if position.is_playing:
            finish(position, winners=[], ending=ABORTED)
        elif position.sudden_death_id:
            call_off(match_id=position.sudden_death_id)


def _needs_sudden_death(position: Position, winners: Sequence[int]) -> bool:
    """Return whether a tie has to be played off. One among bots stands: a table needs a person."""
    is_tied = position.match.needs_winner and len(winners) > 1
    return is_tied and any(not position.seats[seat].bot for seat in winners)


def _is_contest(match: Match) -> bool:
    return match.rated or match.is_arranged
