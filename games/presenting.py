"""The view of a match that goes to a browser or an API client."""

from django.utils import timezone

from games.models import Match, Seat
from games.positions import Position
from games.rules.protocol import Json


def view_of(position: Position, user_id: int | None) -> Json:
    match = position.match
    seat = position.seat_of(user_id)
    view: Json = {
        "type": "view",
        "id": match.pk,
        "game": match.game,
        "status": match.status,
        "version": match.version,
        "seq": match.seq,
        "seat": seat,
        "players": [_player(position.seats.get(number)) for number in range(match.seat_count)],
        "press_window": match.press_window,
        "window_left": round(position.window_left(timezone.now()), 3),
        "first_lead": match.first_lead or None,
        "throws": position.throws,
        "result": None,
    }
    if position.state is None:
        view |= {"phase": "waiting", "scores": [0] * match.seat_count, "hand": [], "moves": []}
    else:
        view |= position.engine.view_for(position.state, seat)
    if match.status == Match.Status.OVER:
        # The engine knows nothing of a resignation or an organizer's ruling.
        view |= {"phase": "over", "moves": [], "awaited": [], "result": _result(position)}
    return view


def _player(seat: Seat | None) -> Json | None:
    return {"name": str(seat), "bot": seat.bot or None} if seat else None


def _result(position: Position) -> Json:
    return {
        "winners": position.match.winners,
        "ending": position.match.ending,
        "sudden_death": position.sudden_death_id,
    }
